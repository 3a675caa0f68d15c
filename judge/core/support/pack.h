#pragma once

// Serialises values in a compact binary form. The form is not portable: only the same build of the judge can
// read it back.

#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "judge/core/support/error.h"

namespace judge {

// A type that is packed by copying its bytes.
template <typename T>
concept TriviallyPackable = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::is_array_v<T> &&
                            !std::is_same_v<T, std::string_view>;

// Appends values to a string of bytes, as in `Packer()(a, b, c).bytes()`.
class Packer {
 public:
  template <typename... Values>
  Packer& operator()(const Values&... values) {
    (put(values), ...);
    return *this;
  }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  std::string take() { return std::move(bytes_); }

 private:
  template <TriviallyPackable T>
  void put(const T& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void put(const std::string& text) {
    put(text.size());
    bytes_ += text;
  }
  template <typename T>
  void put(const std::vector<T>& items) {
    put(items.size());
    for (const T& item : items) put(item);
  }
  void put(const std::map<std::string, std::string>& entries) {
    put(entries.size());
    for (const auto& [key, value] : entries) (*this)(key, value);
  }

  std::string bytes_;
};

// Reads values back in the order in which a Packer wrote them. Throws JudgeError if the bytes run out.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <typename... Values>
  Unpacker& operator()(Values&... values) {
    (get(values), ...);
    return *this;
  }

 private:
  std::string_view take(size_t count) {
    if (count > rest_.size()) throw JudgeError("an internal message is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  size_t read_size() {
    size_t value = 0;
    get(value);
    return value;
  }
  template <TriviallyPackable T>
  void get(T& value) {
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
  }
  void get(std::string& text) { text = take(read_size()); }
  // The resulting view points into the packed bytes, which must outlive it.
  void get(std::string_view& text) { text = take(read_size()); }
  template <typename T>
  void get(std::vector<T>& items) {
    items.clear();
    for (size_t left = read_size(); left > 0; --left) get(items.emplace_back());
  }
  template <typename Text>
  void get(std::map<std::string, Text>& entries) {
    for (size_t left = read_size(); left > 0; --left) {
      std::string key;
      get(key);
      get(entries[key]);
    }
  }

  std::string_view rest_;
};

// Packs a record whose type lists its members in `static void fields(auto& self, auto&& archive)`.
template <typename Record>
std::string pack(const Record& record) {
  Packer packer;
  Record::fields(record, packer);
  return packer.bytes();
}

// Restores a record from the bytes that pack() returned.
template <typename Record>
Record unpack(std::string_view bytes) {
  Record record;
  Record::fields(record, Unpacker(bytes));
  return record;
}

}  // namespace judge

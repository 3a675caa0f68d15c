#pragma once

#include <atomic>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace judge::input {

// A value of an input: a number, a token, or a list of values. Immutable, and cheap to copy.
//
// A real is its number of smallest decimal units, and a string is a list of one-character tokens. A grid is a
// list of rows, a graph a list of edges, and a whole input a list with one value for each item of its block.
class Value {
 public:
  Value() = default;
  explicit Value(int64_t number) : content_(number) {}
  explicit Value(std::vector<Value> items) : Value(list(items)) {}
  // Moves the items.
  static Value list(std::span<Value> items);
  // An integer of any length, from its text. One that fits 64 bits is a number like any other.
  static Value integer(std::string text);
  static Value character(char c);
  // Tokens are kept for the life of the process: make them from descriptions, not from inputs.
  static Value token(std::string_view text);

  [[nodiscard]] bool is_number() const { return std::holds_alternative<int64_t>(content_); }
  [[nodiscard]] bool is_big() const { return std::holds_alternative<Big>(content_); }
  [[nodiscard]] bool is_token() const { return std::holds_alternative<const std::string*>(content_); }
  [[nodiscard]] bool is_list() const { return std::holds_alternative<List>(content_); }

  [[nodiscard]] int64_t number() const { return std::get<int64_t>(content_); }
  // Of a token or a big number.
  [[nodiscard]] const std::string& text() const {
    return is_big() ? std::get<Big>(content_)->text : *std::get<const std::string*>(content_);
  }
  // Empty unless it is a list.
  [[nodiscard]] std::span<const Value> items() const {
    const List* list = std::get_if<List>(&content_);
    return list != nullptr ? (*list)->items() : std::span<const Value>();
  }
  [[nodiscard]] const Value& operator[](size_t index) const;
  [[nodiscard]] int64_t size() const { return static_cast<int64_t>(items().size()); }

  // The same on every machine.
  [[nodiscard]] uint64_t hash() const;

  // Numbers come before text. Lists compare item by item, and a string equals the token with its letters.
  friend std::strong_ordering operator<=>(const Value& a, const Value& b) {
    return a.is_number() && b.is_number() ? a.number() <=> b.number() : compare(a, b);
  }
  friend bool operator==(const Value& a, const Value& b) { return std::is_eq(a <=> b); }

 private:
  // The items follow it in the same allocation: an input may have millions of short lists.
  struct Header {
    std::atomic<uint32_t> owners;
    uint32_t size;

    std::span<Value> items() { return {reinterpret_cast<Value*>(this + 1), size}; }
    void destroy();
    friend void intrusive_ptr_add_ref(Header* list) { ++list->owners; }
    friend void intrusive_ptr_release(Header* list) {
      if (list->owners == 1 || --list->owners == 0) list->destroy();
    }
  };
  using List = boost::intrusive_ptr<Header>;
  struct Digits : boost::intrusive_ref_counter<Digits> {
    std::string text;
  };
  using Big = boost::intrusive_ptr<const Digits>;

  static std::strong_ordering compare(const Value& a, const Value& b);

  std::variant<int64_t, const std::string*, List, Big> content_;
};

struct ValueHash {
  size_t operator()(const Value& value) const { return value.hash(); }
};

// A number with this many decimals, a token, or a string, as an input writes it.
void append_text(const Value& value, int decimals, std::string& text);
std::string text_of(const Value& value, int decimals = 0);

// Mixes the bits of a word thoroughly (the output function of SplitMix64).
constexpr uint64_t scramble(uint64_t word) {
  word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9U;
  word = (word ^ (word >> 27U)) * 0x94d049bb133111ebU;
  return word ^ (word >> 31U);
}

constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15U;
constexpr uint64_t combine(uint64_t hash, uint64_t word) {
  return scramble(scramble(hash + kGoldenRatio) ^ word);
}
uint64_t hash_text(std::string_view text);

}  // namespace judge::input

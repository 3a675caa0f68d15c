#pragma once

#include <atomic>
#include <compare>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace judge::input {

// A value of an input: a number, a token (a piece of text), a big number or a list of values. It is
// immutable, and cheap to copy.
//
// A real is stored as an integer scaled by 10^decimals, and a string as a list of one-character tokens. A
// grid is a list of rows, a graph is a list of edges, and a whole input is a list with one value for each
// item of the description.
class Value {
 public:
  Value() = default;
  explicit Value(int64_t number) : content_{.number = number} {}
  explicit Value(std::vector<Value> items) : Value(list(items)) {}
  // Returns a list of these items, which are moved from.
  static Value list(std::span<Value> items);
  // Returns the list of make(0), make(1), ..., make(size - 1), called in that order.
  template <typename Make>
  static Value list(size_t size, const Make& make) {
    Value value = allocate(Kind::list, 0, size * sizeof(Value));
    for (Header& header = *value.content_.shared; header.size < size; ++header.size)
      new (header.tail<Value>() + header.size) Value(make(size_t{header.size}));
    return value;
  }
  // Returns the integer with this decimal text. It is a plain number if it fits in 64 bits, and otherwise a
  // big number.
  static Value integer(std::string text);
  static Value character(char c);
  // Returns a token with this text. Tokens are interned for the life of the process, so make them only from
  // the text of descriptions, never from inputs.
  static Value token(std::string_view text);

  Value(const Value& other) : kind_(other.kind_), content_(other.content_) {
    if (is_shared()) ++content_.shared->ref_count;
  }
  Value(Value&& other) noexcept : kind_(std::exchange(other.kind_, Kind::number)), content_(other.content_) {}
  Value& operator=(Value other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(content_, other.content_);
    return *this;
  }
  ~Value() {
    if (is_shared()) release();
  }

  [[nodiscard]] bool is_number() const { return kind_ == Kind::number; }
  [[nodiscard]] bool is_big() const { return kind_ == Kind::big; }
  [[nodiscard]] bool is_token() const { return kind_ == Kind::token; }
  [[nodiscard]] bool is_list() const { return kind_ == Kind::list; }

  // number(), text() and operator[] throw std::logic_error for a value of the wrong kind.
  [[nodiscard]] int64_t number() const {
    return is_number() ? content_.number : throw std::logic_error("a value is not a number");
  }
  // Returns the text of a token, or the decimal text of a big number.
  [[nodiscard]] const std::string& text() const { return is_token() ? *content_.token : digits(); }
  [[nodiscard]] const Value& operator[](size_t index) const {
    return index < items().size() ? items()[index] : throw std::logic_error("a value has no such item");
  }
  // Returns the items of a list, or an empty span for any other value.
  [[nodiscard]] std::span<const Value> items() const {
    return is_list() ? std::span(content_.shared->tail<const Value>(), content_.shared->size)
                     : std::span<const Value>();
  }
  [[nodiscard]] int64_t size() const { return static_cast<int64_t>(items().size()); }

  // Returns a hash that is the same on every machine.
  [[nodiscard]] uint64_t hash() const;

  // Numbers sort before text. Lists compare item by item, and a string equals the token that has the same
  // letters.
  friend std::strong_ordering operator<=>(const Value& a, const Value& b) {
    return a.is_number() && b.is_number() ? a.number() <=> b.number() : compare(a, b);
  }
  friend bool operator==(const Value& a, const Value& b) { return std::is_eq(a <=> b); }

 private:
  // An input has millions of values and short lists, so Value is a hand-written tagged union. A number is
  // stored inline, and a list's items or a big number's text follow a Header in a single allocation.
  enum class Kind : uint64_t { number, token, list, big };
  // The start of a reference-counted allocation. `size` is the number of items, and tail() points just past
  // the header.
  struct Header {
    std::atomic<uint32_t> ref_count;
    uint32_t size;

    template <typename T>
    T* tail() {
      return reinterpret_cast<T*>(this + 1);
    }
  };
  union Content {
    int64_t number;
    const std::string* token;
    Header* shared;
  };

  Value(Kind kind, Content content) : kind_(kind), content_(content) {}
  // Allocates a header followed by `bytes` of uninitialised storage.
  static Value allocate(Kind kind, size_t size, size_t bytes);
  [[nodiscard]] bool is_shared() const { return kind_ >= Kind::list; }
  [[nodiscard]] const std::string& digits() const;
  void release();
  static std::strong_ordering compare(const Value& a, const Value& b);

  Kind kind_ = Kind::number;
  Content content_{};
};

struct ValueHash {
  size_t operator()(const Value& value) const { return value.hash(); }
};

// Appends a number, token or string as it is written in an input. A number gets this many decimals.
void append_text(const Value& value, int decimals, std::string& text);
std::string text_of(const Value& value, int decimals = 0);

// Mixes the bits of a word thoroughly. This is the output function of SplitMix64.
constexpr uint64_t mix64(uint64_t word) {
  word = (word ^ (word >> 30U)) * 0xbf58476d1ce4e5b9U;
  word = (word ^ (word >> 27U)) * 0x94d049bb133111ebU;
  return word ^ (word >> 31U);
}

// 2^64 divided by the golden ratio, which is the increment of SplitMix64.
constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15U;
// Mixes another word into a hash. Seeds are derived with it, so its results must never change.
constexpr uint64_t combine(uint64_t hash, uint64_t word) { return mix64(mix64(hash + kGoldenRatio) ^ word); }
uint64_t hash_text(std::string_view text);

}  // namespace judge::input

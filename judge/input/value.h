#pragma once

#include <compare>
#include <cstdint>
#include <memory>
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
  explicit Value(std::vector<Value> items);
  static Value character(char c);
  // Tokens are kept for the life of the process: make them from descriptions, not from inputs.
  static Value token(std::string_view text);

  [[nodiscard]] bool is_number() const { return std::holds_alternative<int64_t>(content_); }
  [[nodiscard]] bool is_token() const { return std::holds_alternative<const std::string*>(content_); }
  [[nodiscard]] bool is_list() const { return std::holds_alternative<List>(content_); }

  [[nodiscard]] int64_t number() const { return std::get<int64_t>(content_); }
  [[nodiscard]] const std::string& text() const { return *std::get<const std::string*>(content_); }
  // Empty unless it is a list.
  [[nodiscard]] std::span<const Value> items() const;
  [[nodiscard]] const Value& operator[](size_t index) const { return std::get<List>(content_)->at(index); }
  [[nodiscard]] int64_t size() const { return static_cast<int64_t>(items().size()); }

  // The same on every machine.
  [[nodiscard]] uint64_t hash() const;

  // Numbers come before text. Lists compare item by item, and a string equals the token with its letters.
  friend std::strong_ordering operator<=>(const Value& a, const Value& b);
  friend bool operator==(const Value& a, const Value& b) { return std::is_eq(a <=> b); }

 private:
  using List = std::shared_ptr<const std::vector<Value>>;
  std::variant<int64_t, const std::string*, List> content_;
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

#include "judge/core/input/value.h"

#include <array>
#include <charconv>
#include <memory>
#include <mutex>
#include <set>

namespace judge::input {
namespace {

// Returns the text as a string Value: a list of one-character tokens.
Value spelled_out(const std::string& text) {
  std::vector<Value> letters;
  for (const char c : text) letters.push_back(Value::character(c));
  return Value(std::move(letters));
}

}  // namespace

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the analyser loses track of a pointer in a union
Value Value::allocate(Kind kind, size_t size, size_t bytes) {
  return {kind,
          {.shared = new (::operator new(sizeof(Header) + bytes)) Header{1, static_cast<uint32_t>(size)}}};
}

Value Value::list(std::span<Value> items) {
  Value value = allocate(Kind::list, items.size(), items.size_bytes());
  std::uninitialized_move(items.begin(), items.end(), value.content_.shared->tail<Value>());
  return value;
}

void Value::release() {
  Header* header = content_.shared;
  // A sole owner skips the atomic decrement, which is slow.
  if (header->ref_count != 1 && --header->ref_count != 0) return;
  if (is_list()) {
    std::destroy_n(header->tail<Value>(), header->size);
  } else {
    std::destroy_at(header->tail<std::string>());
  }
  ::operator delete(header);
}

Value Value::integer(std::string text) {
  int64_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc()) return Value(number);
  Value value = allocate(Kind::big, 0, sizeof(std::string));
  std::construct_at(value.content_.shared->tail<std::string>(), std::move(text));
  return value;
}

// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

Value Value::character(char c) {
  static const auto all = [] {
    std::array<std::string, 256> texts;
    for (size_t code = 0; code < texts.size(); ++code) texts.at(code).push_back(static_cast<char>(code));
    return texts;
  }();
  return {Kind::token, {.token = &all.at(static_cast<unsigned char>(c))}};
}

Value Value::token(std::string_view text) {
  if (text.size() == 1) return character(text.front());
  static std::mutex mutex;
  static std::set<std::string> known;
  const std::scoped_lock lock(mutex);
  return {Kind::token, {.token = &*known.emplace(text).first}};
}

const std::string& Value::digits() const {
  return is_big() ? *content_.shared->tail<std::string>() : throw std::logic_error("a value is not text");
}

uint64_t Value::hash() const {
  if (is_number()) return mix64(static_cast<uint64_t>(number()));
  if (!is_list()) return hash_text(text());
  uint64_t result = 1;
  for (const Value& item : items()) result = combine(result, item.hash());
  return result;
}

std::strong_ordering Value::compare(const Value& a, const Value& b) {
  const auto is_integer = [](const Value& value) { return value.is_number() || value.is_big(); };
  if (is_integer(a) && is_integer(b)) {
    // The length of the text, negated for a negative number, orders big numbers of different lengths. A
    // 64-bit number lies between the negative and the positive big numbers, so it counts as length 0.
    const auto signed_length = [](const Value& value) -> ptrdiff_t {
      if (!value.is_big()) return 0;
      return value.text()[0] == '-' ? -std::ssize(value.text()) : std::ssize(value.text());
    };
    if (signed_length(a) != signed_length(b)) return signed_length(a) <=> signed_length(b);
    return signed_length(a) < 0 ? b.text() <=> a.text() : a.text() <=> b.text();
  }
  if (is_integer(a) || is_integer(b)) return is_integer(b) <=> is_integer(a);
  if (a.is_token() && b.is_token()) return a.text() <=> b.text();
  if (a.is_token()) return spelled_out(a.text()) <=> b;
  if (b.is_token()) return a <=> spelled_out(b.text());
  return std::lexicographical_compare_three_way(a.items().begin(), a.items().end(), b.items().begin(),
                                                b.items().end());
}

void append_text(const Value& value, int decimals, std::string& text) {
  if (value.is_token() || value.is_big()) {
    text += value.text();
  } else if (value.is_list()) {
    for (const Value& item : value.items()) {
      if (item.is_token() && item.text().size() == 1) {
        text.push_back(item.text()[0]);
      } else {
        append_text(item, 0, text);
      }
    }
  } else {
    std::array<char, 24> digits{};
    const size_t start = text.size() + (value.number() < 0 ? 1 : 0);
    const char* end = std::to_chars(digits.begin(), digits.end(), value.number()).ptr;
    text.append(digits.data(), static_cast<size_t>(end - digits.data()));
    if (decimals == 0) return;
    // Pad with zeros so that at least one digit comes before the point, then insert the point.
    const auto places = static_cast<size_t>(decimals);
    if (text.size() - start <= places) text.insert(start, places + 1 - (text.size() - start), '0');
    text.insert(text.size() - places, 1, '.');
  }
}

std::string text_of(const Value& value, int decimals) {
  std::string text;
  append_text(value, decimals, text);
  return text;
}

uint64_t hash_text(std::string_view text) {
  uint64_t result = 0;
  for (const char c : text) result = combine(result, static_cast<unsigned char>(c));
  return result;
}

}  // namespace judge::input

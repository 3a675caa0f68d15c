#include "judge/input/value.h"

#include <array>
#include <charconv>
#include <mutex>
#include <set>

namespace judge::input {
namespace {

Value spelled_out(const std::string& text) {
  std::vector<Value> letters;
  for (const char c : text) letters.push_back(Value::character(c));
  return Value(std::move(letters));
}

}  // namespace

Value::Value(std::vector<Value> items)
    : content_(std::make_shared<const std::vector<Value>>(std::move(items))) {}

Value Value::character(char c) {
  static const auto all = [] {
    std::array<std::string, 256> texts;
    for (size_t code = 0; code < texts.size(); ++code) texts.at(code).push_back(static_cast<char>(code));
    return texts;
  }();
  Value value;
  value.content_ = &all.at(static_cast<unsigned char>(c));
  return value;
}

Value Value::token(std::string_view text) {
  if (text.size() == 1) return character(text.front());
  static std::mutex mutex;
  static std::set<std::string> known;
  const std::scoped_lock lock(mutex);
  Value value;
  value.content_ = &*known.emplace(text).first;
  return value;
}

std::span<const Value> Value::items() const {
  const List* list = std::get_if<List>(&content_);
  return list != nullptr ? std::span<const Value>(**list) : std::span<const Value>();
}

uint64_t Value::hash() const {
  if (is_number()) return scramble(static_cast<uint64_t>(number()));
  if (is_token()) return hash_text(text());
  uint64_t result = 1;
  for (const Value& item : items()) result = combine(result, item.hash());
  return result;
}

std::strong_ordering operator<=>(const Value& a, const Value& b) {
  if (a.is_number() && b.is_number()) return a.number() <=> b.number();
  if (a.is_number() || b.is_number()) return b.is_number() <=> a.is_number();
  if (a.is_token() && b.is_token()) return a.text() <=> b.text();
  if (a.is_token()) return spelled_out(a.text()) <=> b;
  if (b.is_token()) return a <=> spelled_out(b.text());
  return std::lexicographical_compare_three_way(a.items().begin(), a.items().end(), b.items().begin(),
                                                b.items().end());
}

void append_text(const Value& value, int decimals, std::string& text) {
  if (value.is_token()) {
    text += value.text();
  } else if (value.is_list()) {
    for (const Value& item : value.items()) append_text(item, 0, text);
  } else {
    std::array<char, 24> digits{};
    const size_t start = text.size() + (value.number() < 0 ? 1 : 0);
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value.number()).ptr);
    if (decimals == 0) return;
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

#include "judge/core/json/json.h"

namespace judge {

std::string json_text(const Json& json, JsonStyle style) {
  // Large documents consist mostly of integers and booleans, and dump() takes longer to set up than to write
  // them.
  if (json.is_number_unsigned()) return std::to_string(json.get<uint64_t>());
  if (json.is_number_integer()) return std::to_string(json.get<int64_t>());
  if (json.is_boolean()) return json.get<bool>() ? "true" : "false";
  constexpr int kSingleLine = -1;
  const int indent = style == JsonStyle::indented ? 2 : kSingleLine;
  const bool ensure_ascii = style != JsonStyle::compact;
  return json.dump(indent, ' ', ensure_ascii, Json::error_handler_t::replace);
}

void JsonWriter::break_line() {
  if (style_ == JsonStyle::indented) text_.append("\n").append(2 * closing_brackets_.size(), ' ');
}

// Writes the comma and line break that come before a key or a value. A value that follows its key needs
// neither.
void JsonWriter::begin_item() {
  if (follows_key_) {
    follows_key_ = false;
    return;
  }
  if (needs_comma_) text_ += ',';
  needs_comma_ = true;
  if (!closing_brackets_.empty()) break_line();
}

JsonWriter& JsonWriter::open(char opening, char closing) {
  begin_item();
  text_ += opening;
  closing_brackets_ += closing;
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::close() {
  const char closing = closing_brackets_.back();
  closing_brackets_.pop_back();
  break_line();
  text_ += closing;
  needs_comma_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  begin_item();
  text_.append("\"").append(name).append(style_ == JsonStyle::indented ? "\": " : "\":");
  follows_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::add(const Json& value) {
  begin_item();
  text_ += json_text(value, style_ == JsonStyle::compact ? JsonStyle::compact : JsonStyle::ascii);
  return *this;
}

JsonWriter& JsonWriter::add_members(const Json& object) {
  for (const auto& member : object.items()) add(member.key(), member.value());
  return *this;
}

}  // namespace judge

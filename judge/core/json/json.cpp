#include "judge/core/json/json.h"

namespace judge {

std::string json_text(const Json& json, JsonStyle style) {
  // Large documents consist mostly of these, and the library takes longer to set up than to write them.
  if (json.is_number_unsigned()) return std::to_string(json.get<uint64_t>());
  if (json.is_number_integer()) return std::to_string(json.get<int64_t>());
  if (json.is_boolean()) return json.get<bool>() ? "true" : "false";
  return json.dump(style == JsonStyle::indented ? 2 : -1, ' ', style != JsonStyle::compact,
                   Json::error_handler_t::replace);
}

void JsonWriter::break_line() {
  if (style_ == JsonStyle::indented) text_.append("\n").append(2 * closings_.size(), ' ');
}

void JsonWriter::begin_item() {
  if (std::exchange(follows_key_, false)) return;
  if (std::exchange(needs_comma_, true)) text_ += ',';
  if (!closings_.empty()) break_line();
}

JsonWriter& JsonWriter::open(char opening, char closing) {
  begin_item();
  text_ += opening;
  closings_ += closing;
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::close() {
  const char closing = closings_.back();
  closings_.pop_back();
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

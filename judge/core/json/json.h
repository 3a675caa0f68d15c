#pragma once

// All JSON that the judge writes goes through this file. The library is slow to compile, so include this only
// where it is needed.

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace judge {

// The library's ordered_map copies its members deeply each time it grows, so this one starts with room for a
// typical object.
template <typename Key, typename Value, typename Less, typename Allocator>
struct JsonMembers : nlohmann::ordered_map<Key, Value, Less, Allocator> {
  using nlohmann::ordered_map<Key, Value, Less, Allocator>::ordered_map;
  JsonMembers() { this->reserve(8); }
};

// Objects keep their members in the order of insertion. Adding a member invalidates references to the others.
// Finding a member takes linear time, so a large file from a user is read as nlohmann::json instead.
using Json = nlohmann::basic_json<JsonMembers>;

// How JSON text is laid out. In every style, bytes that are not valid UTF-8 become U+FFFD.
enum class JsonStyle {
  compact,
  ascii,     // compact, with all other characters escaped, which keeps the text harmless on a terminal
  indented,  // ASCII too
};

std::string json_text(const Json& json, JsonStyle style = JsonStyle::compact);

// Writes a document that is too large to build as one value. The text can be taken out piece by piece.
class JsonWriter {
 public:
  // In the indented style, each value that is added stands on one line.
  explicit JsonWriter(JsonStyle style = JsonStyle::compact) : style_(style) {}

  JsonWriter& open_object() { return open('{', '}'); }
  JsonWriter& open_array() { return open('[', ']'); }
  JsonWriter& close();
  // The name of the next value. It must need no escaping.
  JsonWriter& key(std::string_view name);
  JsonWriter& add(const Json& value);
  JsonWriter& add(std::string_view name, const Json& value) { return key(name).add(value); }
  JsonWriter& add_members(const Json& object);

  // The size and the text of what has been written since the last take().
  [[nodiscard]] size_t size() const { return text_.size(); }
  std::string take() { return std::exchange(text_, {}); }

 private:
  JsonWriter& open(char opening, char closing);
  void begin_item();
  void break_line();

  JsonStyle style_;
  std::string text_;
  std::string closings_;  // the brackets that are still to come, innermost last
  bool needs_comma_ = false;
  bool follows_key_ = false;
};

}  // namespace judge

#pragma once

// All JSON that the judge writes goes through this header. nlohmann/json is slow to compile, so include this
// header only where it is needed.

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace judge {

// The container for the members of a Json object. nlohmann::ordered_map copies its members deeply each time
// it grows, so this subclass starts with room for a typical object.
template <typename Key, typename Value, typename Less, typename Allocator>
struct JsonMembers : nlohmann::ordered_map<Key, Value, Less, Allocator> {
  using nlohmann::ordered_map<Key, Value, Less, Allocator>::ordered_map;
  JsonMembers() { this->reserve(8); }
};

// A JSON value whose objects keep their members in the order of insertion. Adding a member invalidates
// references to the other members. Finding a member takes linear time, so read a large file from a user as
// nlohmann::json instead.
using Json = nlohmann::basic_json<JsonMembers>;

// How JSON text is laid out. In every style, bytes that are not valid UTF-8 become U+FFFD.
enum class JsonStyle {
  compact,
  // The text is compact and escapes all non-ASCII characters, which keeps it harmless on a terminal.
  ascii,
  // The text is indented by two spaces a level, and also escapes all non-ASCII characters.
  indented,
};

std::string json_text(const Json& json, JsonStyle style = JsonStyle::compact);

// Writes a JSON document that is too large to build as one value. take() hands out the text piece by piece.
class JsonWriter {
 public:
  // In the indented style, each value that is passed to add() is written on a single line.
  explicit JsonWriter(JsonStyle style = JsonStyle::compact) : style_(style) {}

  JsonWriter& open_object() { return open('{', '}'); }
  JsonWriter& open_array() { return open('[', ']'); }
  // Closes the innermost open object or array.
  JsonWriter& close();
  // Writes the key of the next value. The name must not need escaping.
  JsonWriter& key(std::string_view name);
  JsonWriter& add(const Json& value);
  JsonWriter& add(std::string_view name, const Json& value) { return key(name).add(value); }
  JsonWriter& add_members(const Json& object);

  // Returns the number of bytes written since the last take().
  [[nodiscard]] size_t size() const { return text_.size(); }
  // Returns the text written since the last take(), and forgets it.
  std::string take() { return std::exchange(text_, {}); }

 private:
  JsonWriter& open(char opening, char closing);
  void begin_item();
  void break_line();

  JsonStyle style_;
  std::string text_;
  // The brackets that will close the open objects and arrays, with the innermost last.
  std::string closing_brackets_;
  bool needs_comma_ = false;
  bool follows_key_ = false;
};

}  // namespace judge

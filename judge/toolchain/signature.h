#pragma once

// The method that a class-and-method solution implements, and the form its values travel in.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct MethodType {
  enum class Base { integer, long_integer, real, character, text };

  Base base = Base::integer;
  bool array = false;

  // "int", "long", "double", "char" or "string", optionally with "[]". Java's "String" will do.
  static std::optional<MethodType> parse(std::string_view name);
  static std::vector<std::string> all_names();
  [[nodiscard]] std::string name() const;
  // As drivers call it: "Int", "StringArray".
  [[nodiscard]] std::string driver_name() const;
  [[nodiscard]] bool is_textual() const { return base == Base::character || base == Base::text; }
};

struct Parameter {
  std::string name;
  MethodType type;
};

struct Signature {
  std::string class_name;
  std::string method;
  std::vector<Parameter> parameters;
  MethodType returns;
};

// Appends an argument for a driver to read. `items` are its elements as text; one, unless it is an array.
void encode_argument(MethodType type, const std::vector<std::string>& items, std::string& wire);

// A driver's result as an ordinary program would print it: a value on a line, an array on a line with spaces
// between, and strings one to a line.
struct MethodResult {
  bool returned = false;
  std::string text;
  std::string flaw;  // why `text` cannot stand for the value, if it cannot
};
MethodResult decode_result(MethodType type, std::string_view wire);

}  // namespace judge

#pragma once

// The method that a class-and-method solution implements, and the form its values travel in.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct MethodType {
  // The last two are LeetCode's linked list and binary tree, which hold ints.
  enum class Base { integer, long_integer, real, character, text, boolean, list_node, tree_node };
  static constexpr int kMaxDepth = 3;

  Base base = Base::integer;
  int depth = 0;  // of arrays around it

  // One of base_names() in any case, with a "[]" for each array.
  static std::optional<MethodType> parse(std::string_view name);
  static std::vector<std::string> base_names();
  static std::vector<MethodType> all();

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string in_cpp() const;
  [[nodiscard]] std::string in_java() const;
  [[nodiscard]] bool is_textual() const { return base == Base::character || base == Base::text; }
  [[nodiscard]] bool is_linked() const { return base == Base::list_node || base == Base::tree_node; }
  // How deep its brackets go: a list is written as an array, and so is a tree, level by level with nulls.
  [[nodiscard]] int levels() const { return depth + (is_linked() ? 1 : 0); }
  // What stands between its brackets.
  [[nodiscard]] MethodType item() const { return depth > 0 ? MethodType{base, depth - 1} : MethodType(); }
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
  std::optional<size_t> changes;  // for a void method, the parameter that holds the result
  bool python_lists = false;      // rather than tuples

  // Then it gets that site's imports.
  [[nodiscard]] bool is_leetcode_style() const { return class_name == "Solution"; }
  [[nodiscard]] bool uses(MethodType::Base base) const;
};

// Appends a value of at most one level for a driver to read. `items` are its elements as text; one, if it has
// no level. A deeper value is a line with its size, and then its items.
void encode_argument(MethodType type, const std::vector<std::string>& items, std::string& wire);

// A driver's result as an ordinary program would print it: a value on a line, an array on a line with spaces
// between, and strings one to a line. An array of arrays has a line for each.
struct MethodResult {
  bool returned = false;
  std::string text;
  std::string error;  // why `text` cannot stand for the value, if it cannot
};
MethodResult decode_result(MethodType type, std::string_view wire);

}  // namespace judge

#pragma once

// Describes the method that a class-and-method solution implements, and the wire format in which the judge
// exchanges arguments and results with the solution's driver.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// The type of a method's parameter or result: a base type inside zero or more levels of array.
struct MethodType {
  // list_node and tree_node are LeetCode's linked list and binary tree, which hold ints.
  enum class Base { integer, long_integer, real, character, text, boolean, list_node, tree_node };
  static constexpr int kMaxDepth = 3;

  Base base = Base::integer;
  // The number of array levels around the base type. For int[][] it is 2.
  int depth = 0;

  // Parses a name from base_names(), in any letter case, followed by "[]" for each array level. Returns
  // nullopt for anything else.
  static std::optional<MethodType> parse(std::string_view name);
  static std::vector<std::string> base_names();
  static std::vector<MethodType> all();

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string in_cpp() const;
  [[nodiscard]] std::string in_java() const;
  [[nodiscard]] bool is_textual() const { return base == Base::character || base == Base::text; }
  [[nodiscard]] bool is_linked() const { return base == Base::list_node || base == Base::tree_node; }
  // Returns how deeply brackets nest when a value is written out. A linked list is written as an array, and
  // so is a tree, level by level with nulls.
  [[nodiscard]] int levels() const { return depth + (is_linked() ? 1 : 0); }
  // Returns the type of the items of an array, linked list or tree.
  [[nodiscard]] MethodType item() const { return depth > 0 ? MethodType{base, depth - 1} : MethodType(); }
};

// One parameter of the method that a solution implements.
struct Parameter {
  std::string name;
  MethodType type;
};

// The class and the method that a class-and-method solution has to define.
struct Signature {
  std::string class_name;
  std::string method;
  std::vector<Parameter> parameters;
  MethodType return_type;
  // For a void method, the index of the parameter that the method changes to give its result.
  std::optional<size_t> changed_parameter;
  // Whether a Python solution gets arrays as lists rather than as tuples.
  bool python_lists = false;

  // Returns whether the class has LeetCode's usual name. Such a solution gets the imports that LeetCode
  // provides.
  [[nodiscard]] bool is_leetcode_style() const { return class_name == "Solution"; }
  // Returns whether a parameter or the result has this base type.
  [[nodiscard]] bool uses(MethodType::Base base) const;
};

// Appends a value with at most one level of brackets to `wire`, for a driver to read. `items` are the value's
// elements as text, or just the value itself if it is a scalar. For a deeper value, the caller writes a line
// with its size and then encodes each item.
void encode_argument(MethodType type, const std::vector<std::string>& items, std::string& wire);

// The value that a method returned, as an ordinary program would print it. A scalar takes one line. An array
// takes one line with spaces between its items, but an array of strings or of arrays has a line for each
// item.
struct MethodResult {
  // Whether the driver wrote a complete result.
  bool returned = false;
  std::string text;
  // The reason why `text` cannot represent the value faithfully, or an empty string if it can.
  std::string error;
};

// Converts a result in the driver's wire format to text.
MethodResult decode_result(MethodType type, std::string_view wire);

}  // namespace judge

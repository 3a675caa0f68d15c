#include "judge/core/toolchain/signature.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

// The name of a base type in a problem file, in C++ and in Java.
struct TypeSpelling {
  std::string_view generic;
  std::string_view cpp;
  std::string_view java;
};

// The entries are in the order of MethodType::Base.
constexpr std::array<TypeSpelling, 8> kSpellings{{{"int", "int", "int"},
                                                  {"long", "long long", "long"},
                                                  {"double", "double", "double"},
                                                  {"char", "char", "char"},
                                                  {"string", "string", "String"},
                                                  {"bool", "bool", "boolean"},
                                                  {"ListNode", "ListNode*", "ListNode"},
                                                  {"TreeNode", "TreeNode*", "TreeNode"}}};

const TypeSpelling& spelling_of(MethodType type) { return kSpellings.at(static_cast<size_t>(type.base)); }

std::string with_brackets(std::string_view base, int depth) {
  return depth == 0 ? std::string(base) : with_brackets(base, depth - 1) + "[]";
}

// Each take_ function removes one element from the front of `wire` and returns it, or returns nullopt if
// `wire` is malformed or ends early.
std::optional<std::string_view> take_line(std::string_view& wire) {
  const size_t end = wire.find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view line = wire.substr(0, end);
  wire.remove_prefix(end + 1);
  return line;
}

// Takes a line with a count. Each counted item needs at least one byte, so a count above the remaining size
// is rejected.
std::optional<size_t> take_count(std::string_view& wire) {
  const std::optional<std::string_view> line = take_line(wire);
  size_t count = 0;
  if (!line || std::from_chars(line->begin(), line->end(), count).ec != std::errc() || count > wire.size()) {
    return std::nullopt;
  }
  return count;
}

// Takes a scalar. A string or char is its length on a line followed by its bytes, and any other scalar is one
// line.
std::optional<std::string> take_item(MethodType type, std::string_view& wire) {
  if (type.is_textual()) {
    const std::optional<size_t> length = take_count(wire);
    if (!length) return std::nullopt;
    std::string text(wire.substr(0, *length));
    wire.remove_prefix(*length);
    return text;
  }
  const std::optional<std::string_view> line = take_line(wire);
  if (!line) return std::nullopt;
  const std::optional<double> real =
      type.base == MethodType::Base::real ? parse_decimal(*line) : std::nullopt;
  return real ? fmt::format("{}", *real) : std::string(*line);
}

// Takes a value and formats it as MethodResult describes. `level` is the number of arrays around the value.
// Sets `error` if the text cannot represent the value.
std::optional<std::string> take_value(MethodType type, int level, std::string_view& wire,
                                      std::string& error) {
  if (type.levels() == 0) {
    std::optional<std::string> item = take_item(type, wire);
    if (item && type.base == MethodType::Base::character && item->size() != 1)
      error = "a char must be exactly one ASCII character";
    if (!item || level < 2 || type.base != MethodType::Base::text) return item;
    return '"' + replace_all(replace_all(*item, "\\", "\\\\"), "\"", "\\\"") + '"';
  }
  const std::optional<size_t> count = take_count(wire);
  if (!count) return std::nullopt;
  const bool one_item_per_line = level == 0 && (type.levels() > 1 || type.base == MethodType::Base::text);
  std::string text;
  for (size_t index = 0; index < *count; ++index) {
    const std::optional<std::string> item = take_value(type.item(), level + 1, wire, error);
    if (!item) return std::nullopt;
    if (error.empty() && contains(*item, "\n")) error = fmt::format("item {} holds a line break", index + 1);
    if (index > 0 && !one_item_per_line) text += ' ';
    text += *item;
    if (one_item_per_line) text += '\n';
  }
  while (type.base == MethodType::Base::tree_node && text.ends_with(" null")) text.erase(text.rfind(' '));
  // Deeply nested arrays get brackets. So does an empty row, because a comparison could overlook an empty
  // line.
  return level > 1 || (level == 1 && *count == 0) ? "[" + text + "]" : text;
}

}  // namespace

std::optional<MethodType> MethodType::parse(std::string_view name) {
  const std::string wanted = replace_all(lower_case(replace_all(name, " ", "")), "boolean", "bool");
  for (const MethodType type : all()) {
    if (lower_case(type.name()) == wanted) return type;
  }
  return std::nullopt;
}

std::vector<std::string> MethodType::base_names() {
  std::vector<std::string> names;
  for (const MethodType type : all()) {
    if (type.depth == 0) names.push_back(type.name());
  }
  return names;
}

std::vector<MethodType> MethodType::all() {
  std::vector<MethodType> types;
  for (int depth = 0; depth <= kMaxDepth; ++depth) {
    for (size_t base = 0; base < kSpellings.size(); ++base) types.push_back({static_cast<Base>(base), depth});
  }
  return types;
}

std::string MethodType::name() const { return with_brackets(spelling_of(*this).generic, depth); }

std::string MethodType::in_cpp() const {
  return depth > 0 ? fmt::format("vector<{}>", item().in_cpp()) : std::string(spelling_of(*this).cpp);
}

std::string MethodType::in_java() const { return with_brackets(spelling_of(*this).java, depth); }

bool Signature::uses(MethodType::Base base) const {
  const auto has_base = [&](const Parameter& parameter) { return parameter.type.base == base; };
  return return_type.base == base || std::ranges::any_of(parameters, has_base);
}

void encode_argument(MethodType type, const std::vector<std::string>& items, std::string& wire) {
  if (type.levels() > 0) wire += std::to_string(items.size()) + "\n";
  for (const std::string& item : items) {
    wire += type.is_textual() ? std::to_string(item.size()) + "\n" + item : item + "\n";
  }
}

MethodResult decode_result(MethodType type, std::string_view wire) {
  MethodResult result{.returned = true};
  std::optional<std::string> text = take_value(type, 0, wire, result.error);
  if (!text) return {};
  result.text = std::move(*text);
  if (type.levels() == 0 || (type.levels() == 1 && type.base != MethodType::Base::text)) result.text += '\n';
  return result;
}

}  // namespace judge

#include "judge/toolchain/signature.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "judge/support/text.h"
#include "judge/support/units.h"

namespace judge {
namespace {

constexpr std::array<std::string_view, 5> kDriverNames{"Int", "Long", "Double", "Char", "String"};

std::vector<MethodType> all_types() {
  std::vector<MethodType> types;
  for (const bool array : {false, true}) {
    for (size_t base = 0; base < kDriverNames.size(); ++base) {
      types.push_back({static_cast<MethodType::Base>(base), array});
    }
  }
  return types;
}

std::optional<std::string_view> take_line(std::string_view& wire) {
  const size_t end = wire.find('\n');
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view line = wire.substr(0, end);
  wire.remove_prefix(end + 1);
  return line;
}

// A count of things that each take at least a byte of what follows.
std::optional<size_t> take_count(std::string_view& wire) {
  const std::optional<std::string_view> line = take_line(wire);
  size_t count = 0;
  if (!line || std::from_chars(line->begin(), line->end(), count).ec != std::errc() || count > wire.size()) {
    return std::nullopt;
  }
  return count;
}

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

}  // namespace

std::optional<MethodType> MethodType::parse(std::string_view name) {
  const std::string wanted = lower_case(replace_all(name, " ", ""));
  for (const MethodType type : all_types()) {
    if (type.name() == wanted) return type;
  }
  return std::nullopt;
}

std::vector<std::string> MethodType::all_names() {
  std::vector<std::string> names;
  for (const MethodType type : all_types()) names.push_back(type.name());
  return names;
}

std::string MethodType::name() const { return lower_case(replace_all(driver_name(), "Array", "[]")); }

std::string MethodType::driver_name() const {
  return std::string(kDriverNames.at(static_cast<size_t>(base))) + (array ? "Array" : "");
}

void encode_argument(MethodType type, const std::vector<std::string>& items, std::string& wire) {
  if (type.array) wire += std::to_string(items.size()) + "\n";
  for (const std::string& item : items) {
    wire += type.is_textual() ? std::to_string(item.size()) + "\n" + item : item + "\n";
  }
}

MethodResult decode_result(MethodType type, std::string_view wire) {
  const std::optional<size_t> count = type.array ? take_count(wire) : 1;
  if (!count) return {};
  MethodResult result{.returned = true};
  const bool one_to_a_line = type.base == MethodType::Base::text;
  for (size_t index = 0; index < *count; ++index) {
    const std::optional<std::string> item = take_item(type, wire);
    if (!item) return {};
    if (type.array && contains(*item, "\n"))
      result.flaw = fmt::format("item {} holds a line break", index + 1);
    if (type.base == MethodType::Base::character && item->size() != 1) {
      result.flaw = "a char must be exactly one ASCII character";
    }
    if (index > 0 && !one_to_a_line) result.text += ' ';
    result.text += *item;
    if (one_to_a_line) result.text += '\n';
  }
  if (!one_to_a_line) result.text += '\n';
  return result;
}

}  // namespace judge

#include "judge/core/formats/toml.h"

#include <fmt/format.h>
#if JUDGE_HAS_TOML
#include <toml++/toml.h>
#endif

#include "judge/core/support/unicode.h"

namespace judge {

#if JUDGE_HAS_TOML
namespace {

Location place_in(const fs::path& file, const toml::source_region& region) {
  return {file, static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)};
}

Yaml from_toml(const fs::path& file, const toml::node& node, int depth) {
  constexpr int kMaxDepth = 20;
  Yaml value{.where = place_in(file, node.source())};
  if (depth > kMaxDepth) value.fail(fmt::format("this nests more than {} deep", kMaxDepth));
  if (const toml::table* table = node.as_table()) {
    value.kind = Yaml::Kind::mapping;
    for (const auto& [key, member] : *table)
      value.members.push_back({{.where = place_in(file, key.source()), .scalar = std::string(key.str())},
                               from_toml(file, member, depth + 1)});
  } else if (const toml::array* array = node.as_array()) {
    value.kind = Yaml::Kind::list;
    for (const toml::node& item : *array) value.children.push_back(from_toml(file, item, depth + 1));
  } else if (const auto* text = node.as_string()) {
    value.scalar = text->get();
    value.quoted = true;
  } else if (const auto* integer = node.as_integer()) {
    value.scalar = std::to_string(integer->get());
  } else if (const auto* real = node.as_floating_point()) {
    value.scalar = fmt::format("{:#}", real->get());
  } else if (const auto* boolean = node.as_boolean()) {
    value.scalar = boolean->get() ? "true" : "false";
  }
  return value;
}

}  // namespace

Yaml load_toml(const fs::path& file) try {
  return from_toml(file, toml::parse(decode_text(read_file(file, kib(64)))), 0);
} catch (const toml::parse_error& error) {
  throw UserError(place_in(file, error.source()), error.description());
}
#else
Yaml load_toml(const fs::path& file) {
  throw UserError(
      {file},
      "this judge was built without toml++; install the package libtomlplusplus-dev, and build it again");
}
#endif

}  // namespace judge

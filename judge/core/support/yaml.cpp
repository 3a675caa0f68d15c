#include "judge/core/support/yaml.h"

#include <fmt/core.h>

#include <charconv>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

bool is_blank(const Yaml& node) { return node.is_scalar() && node.scalar.empty() && !node.quoted; }

// Describes a node for the end of an "expected ..., found ..." message.
std::string describe_node(const Yaml& node) {
  if (is_blank(node)) return "nothing";
  if (node.is_scalar()) return quote(node.scalar);
  return node.is_list() ? "a list" : "a mapping";
}

}  // namespace

const std::string& Yaml::text() const {
  if (!is_scalar())
    fail(fmt::format("expected text, found {}; put it in quotes if it is text", describe_node(*this)));
  return scalar;
}

Location Yaml::text_start() const {
  if (block_indent > 0) return {where.file, where.line + 1, block_indent + 1};
  return where.advanced(quoted ? 1 : 0);
}

int64_t Yaml::integer(int64_t min, int64_t max) const {
  int64_t value = 0;
  const char* end = scalar.data() + scalar.size();
  const auto [parsed_end, error] = std::from_chars(scalar.data(), end, value);
  if (error != std::errc() || parsed_end != end || value < min || value > max) {
    fail(fmt::format("expected a whole number from {} to {}, found {}", min, max, describe_node(*this)));
  }
  return value;
}

bool Yaml::boolean() const {
  const Yaml lower{.where = where, .scalar = lower_case(text())};
  return lower.one_of("value", {"true", "false"}) == "true";
}

Duration Yaml::duration(Duration min, Duration max) const {
  const std::optional<Duration> value = parse_duration(scalar);
  if (!value || *value < min || *value > max) {
    fail(fmt::format("expected a time from {} to {}, such as 2s or 500ms, found {}", to_text(min),
                     to_text(max), describe_node(*this)));
  }
  return *value;
}

Size Yaml::size(Size min, Size max) const {
  const std::optional<Size> value = parse_size(scalar);
  if (!value || *value < min || *value > max) {
    fail(fmt::format("expected a size from {} to {}, such as 256MiB, found {}", to_text(min), to_text(max),
                     describe_node(*this)));
  }
  return *value;
}

const std::string& Yaml::one_of(std::string_view what, const std::vector<std::string>& choices) const {
  if (!has_item(choices, text())) {
    fail(fmt::format("unknown {} {}; {}", what, quote(scalar), suggestion(scalar, choices)));
  }
  return scalar;
}

const std::vector<Yaml>& Yaml::items() const {
  if (!is_list() && !is_blank(*this))
    fail("expected a list (items that start with '- '), found " + describe_node(*this));
  return children;
}

const std::vector<YamlEntry>& Yaml::entries() const {
  if (!is_mapping() && !is_blank(*this))
    fail("expected a mapping ('key: value'), found " + describe_node(*this));
  return members;
}

std::vector<std::string> Yaml::texts() const {
  if (is_scalar() && !is_blank(*this)) return {scalar};
  std::vector<std::string> result;
  for (const Yaml& item : items()) result.push_back(item.text());
  return result;
}

void Yaml::allow_keys(const std::vector<std::string>& keys) const {
  for (const YamlEntry& entry : entries()) std::ignore = entry.key.one_of("key", keys);
}

const Yaml* Yaml::find(std::string_view key) const {
  for (const YamlEntry& entry : entries()) {
    if (entry.key.scalar == key) return &entry.value;
  }
  return nullptr;
}

const Yaml& Yaml::at(std::string_view key) const {
  const Yaml* value = find(key);
  if (value == nullptr) fail(fmt::format("the key '{}' is missing", key));
  return *value;
}

void Yaml::fail(std::string_view cause) const { throw UserError(where, cause); }

Yaml load_yaml(const fs::path& path) { return parse_yaml(read_file(path, kMaxYamlFileSize), path.string()); }

}  // namespace judge

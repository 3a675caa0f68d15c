#pragma once

// YAML in which every scalar is text, so that the reader's schema decides types, and every value knows its
// place. All functions throw UserError with that place.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "judge/core/support/error.h"
#include "judge/core/support/files.h"

namespace judge {

constexpr Size kMaxYamlFileSize = mib(8);

struct YamlEntry;

struct Yaml {
  enum class Kind { scalar, list, mapping };

  Kind kind = Kind::scalar;
  Location where;
  std::string scalar;
  bool quoted = false;   // a scalar in quotes
  int block_indent = 0;  // of a scalar introduced by | or >
  std::vector<Yaml> children;
  std::vector<YamlEntry> members;

  [[nodiscard]] bool is_scalar() const { return kind == Kind::scalar; }
  [[nodiscard]] bool is_list() const { return kind == Kind::list; }
  [[nodiscard]] bool is_mapping() const { return kind == Kind::mapping; }

  [[nodiscard]] const std::string& text() const;
  // Where the first character of text() stands.
  [[nodiscard]] Location text_start() const;
  [[nodiscard]] int64_t integer(int64_t least, int64_t most) const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] Duration duration(Duration least, Duration most) const;
  [[nodiscard]] Size size(Size least, Size most) const;
  // The text, which must be one of `choices`. `what` names it in the error.
  [[nodiscard]] const std::string& one_of(std::string_view what,
                                          const std::vector<std::string>& choices) const;

  // A key with nothing after it counts as an empty list or mapping.
  [[nodiscard]] const std::vector<Yaml>& items() const;
  [[nodiscard]] const std::vector<YamlEntry>& entries() const;
  // A list of scalars, or a single one.
  [[nodiscard]] std::vector<std::string> texts() const;

  // Requires a mapping with no keys but these.
  void allow_keys(const std::vector<std::string>& keys) const;
  [[nodiscard]] const Yaml* find(std::string_view key) const;
  [[nodiscard]] const Yaml& at(std::string_view key) const;

  [[noreturn]] void fail(std::string_view cause) const;
};

struct YamlEntry {
  Yaml key;
  Yaml value;
};

// Refuses tags, duplicate keys, several documents, and nesting or aliases that expand beyond a bound.
Yaml parse_yaml(std::string_view bytes, const std::string& file);
Yaml load_yaml(const fs::path& path);

}  // namespace judge

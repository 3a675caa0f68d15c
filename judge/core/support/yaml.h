#pragma once

// Reads YAML into a tree in which every scalar is text, so that the caller's schema decides the types. Every
// node records its location in the file, and all functions throw a UserError with that location.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "judge/core/support/error.h"
#include "judge/core/support/files.h"

namespace judge {

constexpr Size kMaxYamlFileSize = mib(8);

struct YamlEntry;

// A node of a YAML document: a scalar, a list or a mapping. Its accessors throw UserError if the node is not
// of the kind or in the range that they expect.
struct Yaml {
  enum class Kind { scalar, list, mapping };

  Kind kind = Kind::scalar;
  Location where;
  std::string scalar;
  // Whether the scalar was written in quotes.
  bool quoted = false;
  // The indentation of a block scalar, which is introduced by | or >. It is zero for any other node.
  int block_indent = 0;
  // The items of a list.
  std::vector<Yaml> children;
  // The entries of a mapping, in the order of the file.
  std::vector<YamlEntry> members;

  [[nodiscard]] bool is_scalar() const { return kind == Kind::scalar; }
  [[nodiscard]] bool is_list() const { return kind == Kind::list; }
  [[nodiscard]] bool is_mapping() const { return kind == Kind::mapping; }

  [[nodiscard]] const std::string& text() const;
  // Returns the location of the first character of text(), after any opening quote or block header.
  [[nodiscard]] Location text_start() const;
  [[nodiscard]] int64_t integer(int64_t min, int64_t max) const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] Duration duration(Duration min, Duration max) const;
  [[nodiscard]] Size size(Size min, Size max) const;
  // Returns the text, which must be one of `choices`. `what` is the error message's noun for the value.
  [[nodiscard]] const std::string& one_of(std::string_view what,
                                          const std::vector<std::string>& choices) const;

  // items() and entries() treat a key with nothing after it as an empty list or mapping.
  [[nodiscard]] const std::vector<Yaml>& items() const;
  [[nodiscard]] const std::vector<YamlEntry>& entries() const;
  // Returns the texts of a list of scalars. A single scalar counts as a list of one.
  [[nodiscard]] std::vector<std::string> texts() const;

  // Throws UserError unless this node is a mapping whose keys are all among `keys`.
  void allow_keys(const std::vector<std::string>& keys) const;
  // Returns the mapping's value for the key, or null if the key is missing.
  [[nodiscard]] const Yaml* find(std::string_view key) const;
  // Returns the mapping's value for the key. Throws UserError if the key is missing.
  [[nodiscard]] const Yaml& at(std::string_view key) const;

  [[noreturn]] void fail(std::string_view cause) const;
};

// One key of a mapping, with its value.
struct YamlEntry {
  Yaml key;
  Yaml value;
};

// Parses a YAML document. `file` is the name to show in errors. Rejects tags, duplicate keys, several
// documents, nesting that is too deep, and aliases that expand to too much.
Yaml parse_yaml(std::string_view bytes, const std::string& file);
Yaml load_yaml(const fs::path& path);

}  // namespace judge

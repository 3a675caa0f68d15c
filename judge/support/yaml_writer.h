#pragma once

// Writes YAML that parse_yaml() reads back as the same text.

#include "judge/support/yaml.h"

namespace judge {

// On one line, in quotes unless it is plain in every reader's eyes. The text must be UTF-8.
std::string yaml_scalar(std::string_view text);

// What follows "key: " for a key at this indentation, with its final newline: a block where that keeps the
// text exactly.
std::string yaml_text(std::string_view text, size_t indent);

// "key:" and the value, in block style.
std::string yaml_entry(std::string_view key, const Yaml& value, size_t indent = 0);

}  // namespace judge

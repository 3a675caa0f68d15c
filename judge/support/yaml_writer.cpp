#include "judge/support/yaml_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

bool is_plain(std::string_view text) {
  const auto harmless = [](char c) { return is_word_character(c) || c == ' ' || c == '-' || c == '.'; };
  constexpr std::string_view kKeywords = " true false yes no on off null ";
  return !text.empty() && is_letter(text.front()) && text.back() != ' ' &&
         std::all_of(text.begin(), text.end(), harmless) &&
         !contains(kKeywords, " " + lower_case(text) + " ");
}

// What follows "key:" or "-".
std::string value_text(const Yaml& value, size_t indent) {
  if (value.is_scalar()) return " " + yaml_scalar(value.scalar) + "\n";
  if (value.children.empty() && value.members.empty()) return value.is_list() ? " []\n" : " {}\n";
  std::string text = "\n";
  for (const YamlEntry& entry : value.members) text += yaml_entry(entry.key.scalar, entry.value, indent + 2);
  for (const Yaml& item : value.children) {
    const std::string inner = value_text(item, indent + 2);
    text.append(indent + 2, ' ').append("- ").append(inner, inner.find_first_not_of(" \n"));
  }
  return text;
}

}  // namespace

std::string yaml_scalar(std::string_view text) {
  if (is_plain(text)) return std::string(text);
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '\n') {
      quoted += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
      quoted += fmt::format("\\x{:02x}", c);
    } else {
      quoted.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
    }
  }
  return quoted + "\"";
}

std::string yaml_text(std::string_view text, size_t indent) {
  const bool fits = text.ends_with('\n') && !is_space(text.front()) && !text.ends_with("\n\n") &&
                    !contains(text, " \n") && !contains(text, "\t") && printable(text) == text;
  if (!fits) return yaml_scalar(text) + "\n";
  std::string block = "|\n";
  for (const std::string_view line : split_lines(text))
    block.append(line.empty() ? 0 : indent + 2, ' ').append(line).push_back('\n');
  return block;
}

std::string yaml_entry(std::string_view key, const Yaml& value, size_t indent) {
  return std::string(indent, ' ') + yaml_scalar(key) + ":" + value_text(value, indent);
}

}  // namespace judge

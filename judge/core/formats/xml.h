#pragma once

#include <map>

#include "judge/core/support/yaml.h"

namespace judge {

// An XML element with its location in the file. Its functions throw UserError with that location.
struct Xml {
  std::string name;
  // The element's trimmed text, as a Yaml scalar that has the element's location.
  Yaml text;
  std::map<std::string, std::string> attributes;
  std::vector<Xml> children;

  // These functions find descendants by a path of element names, such as "assets/checker". all() returns
  // every match. find() returns the first match or null, and at() returns the first match or throws.
  [[nodiscard]] std::vector<const Xml*> all(std::string_view path) const;
  [[nodiscard]] const Xml* find(std::string_view path) const;
  [[nodiscard]] const Xml& at(std::string_view path) const;
  // Returns the attribute's value, or an empty string if the element does not have it.
  [[nodiscard]] std::string operator[](const std::string& attribute) const;
  [[noreturn]] void fail(std::string_view cause) const { text.fail(cause); }
};

// Parses a file and returns its root element. Only XML's five built-in entities are expanded, and the file's
// size and nesting are limited.
Xml load_xml(const fs::path& file);

}  // namespace judge

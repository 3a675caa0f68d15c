#pragma once

#include <map>

#include "judge/core/support/yaml.h"

namespace judge {

// An element whose values know their place. Functions throw UserError with that place.
struct Xml {
  std::string name;
  Yaml text;  // trimmed; its place is the element's
  std::map<std::string, std::string> attributes;
  std::vector<Xml> children;

  // Paths are names separated by slashes.
  [[nodiscard]] std::vector<const Xml*> all(std::string_view path) const;
  [[nodiscard]] const Xml* find(std::string_view path) const;
  [[nodiscard]] const Xml& at(std::string_view path) const;
  // Empty if it is not there.
  [[nodiscard]] std::string operator[](const std::string& attribute) const;
  [[noreturn]] void fail(std::string_view cause) const { text.fail(cause); }
};

// The root element. No entity is expanded but XML's own five. Nesting and size are bounded.
Xml load_xml(const fs::path& file);

}  // namespace judge

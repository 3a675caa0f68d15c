#pragma once

#include "judge/core/support/yaml.h"

namespace judge {

// A pattern of submissions.yaml: `*` within a name, and {a,b}.
class Glob {
 public:
  // Throws UserError.
  explicit Glob(const Yaml& pattern);

  [[nodiscard]] bool matches(const std::string& path) const;
  [[nodiscard]] bool matches_it_or_a_parent(const std::string& path) const;
  // How many patterns its braces stand for.
  [[nodiscard]] size_t size() const { return alternatives_.size(); }

 private:
  [[nodiscard]] bool any_matches(const std::string& path, int flags) const;

  std::vector<std::string> alternatives_;
};

}  // namespace judge

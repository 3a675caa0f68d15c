#pragma once

#include "judge/core/support/yaml.h"

namespace judge {

// A path pattern in an ICPC package's submissions.yaml. `*` matches any characters within one name, and {a,b}
// matches either alternative.
class Glob {
 public:
  // Throws UserError if the pattern is malformed or too large.
  explicit Glob(const Yaml& pattern);

  [[nodiscard]] bool matches(const std::string& path) const;
  [[nodiscard]] bool matches_it_or_a_parent(const std::string& path) const;
  // Returns the number of patterns that the braces expand to.
  [[nodiscard]] size_t size() const { return alternatives_.size(); }

 private:
  [[nodiscard]] bool any_matches(const std::string& path, int flags) const;

  std::vector<std::string> alternatives_;
};

}  // namespace judge

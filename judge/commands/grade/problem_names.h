#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/core/problem/problem.h"

namespace judge {

// Finds the problem that a file or folder is named after. Case, spaces and punctuation do not matter, so
// ScoreDifference.java is for the problem score-difference.
class ProblemNames {
 public:
  // Each alias has the form NAME=PROBLEM. Throws UserError if an alias is invalid, or if two problems have
  // the same name.
  ProblemNames(const std::vector<const Problem*>& problems, const std::vector<std::string>& aliases);

  // Returns the index of the problem whose name or alias is `stem`, ignoring a suffix such as " (1)". A
  // problem's title, and the name of the class that it asks for, match too, unless another problem shares
  // them.
  [[nodiscard]] std::optional<size_t> find(std::string_view stem) const;

  // Returns whether a file's stem looks like another version of a solution to the problem, such as "sum_v2"
  // or "Copy of sum".
  [[nodiscard]] bool is_variant(std::string_view stem, size_t problem) const;

  [[nodiscard]] size_t size() const { return problems_.size(); }
  [[nodiscard]] const Problem& problem(size_t index) const { return *problems_.at(index); }

 private:
  std::vector<const Problem*> problems_;
  // The problem for each normalised name. The value is not set for a title or a class name that several
  // problems share.
  std::map<std::string, std::optional<size_t>> by_name_;
};

}  // namespace judge

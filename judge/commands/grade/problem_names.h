#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/core/problem/problem.h"

namespace judge {

// Which problem a file or folder is named after. Case, spaces and punctuation do not matter, so
// ScoreDifference.java is for score-difference.
class ProblemNames {
 public:
  // An alias is NAME=PROBLEM. Throws UserError for a bad one, and for problems that have the same name.
  ProblemNames(const std::vector<const Problem*>& problems, const std::vector<std::string>& aliases);

  // By the problem's name or an alias, or else by its title or class, if no other has that.
  [[nodiscard]] std::optional<size_t> find(std::string_view stem) const;

  // Whether it looks like another version of a file for the problem: sum_v2, Copy of sum.
  [[nodiscard]] bool is_variant(std::string_view stem, size_t problem) const;

  [[nodiscard]] size_t size() const { return problems_.size(); }
  [[nodiscard]] const Problem& problem(size_t index) const { return *problems_.at(index); }

 private:
  std::vector<const Problem*> problems_;
  std::map<std::string, std::optional<size_t>> by_name_;  // empty for a name that several have
};

}  // namespace judge

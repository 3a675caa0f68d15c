#pragma once

// A teacher's policy file: docs/grading-policy.md describes each key.

#include "judge/commands/grade/problem_names.h"
#include "judge/core/support/yaml.h"
#include "judge/service/store/date_time.h"

namespace judge {

struct Deduction {
  double amount = 1;
  bool is_share = true;  // or else points

  [[nodiscard]] double of(double whole) const { return is_share ? amount * whole : amount; }
  [[nodiscard]] std::string text() const;
};

struct LateRule {
  Deduction penalty;
  Deduction max_penalty;
  std::optional<Minutes> per;
  Minutes grace{};
  bool is_of_maximum = false;  // rather than of the score
};

struct Prohibition {
  Strings patterns;
  Deduction penalty;
};

// With what the file says for all problems filled in, but for the deadline.
struct ProblemPolicy {
  double weight = 1;
  std::optional<DateTime> deadline;
  std::vector<Prohibition> prohibitions;
  std::optional<Yaml> column;
  std::vector<fs::path> starter;

  [[nodiscard]] Strings forbidden_patterns() const;
};

struct StudentPolicy {
  struct Score {
    double points = 0;
    Location where;
  };

  Yaml name;
  Strings aliases;
  std::optional<DateTime> deadline;
  // By problem.
  std::map<size_t, DateTime> deadlines;
  std::map<size_t, Score> scores;
  std::string note;
};

struct GradingPolicy {
  fs::path file;  // empty if there is none
  std::optional<DateTime> deadline;
  std::optional<LateRule> late;
  bool takes_best = false;  // attempt
  std::optional<Yaml> column;
  std::optional<double> out_of;
  bool missing_is_zero = true;
  bool shows_counterexamples = false;
  std::vector<ProblemPolicy> problems;
  std::vector<StudentPolicy> students;
  std::vector<YamlEntry> groups;  // each with its members
  fs::path groups_file;

  [[nodiscard]] bool has_deadline() const;
};

// The defaults, if `file` is empty. Throws UserError.
GradingPolicy load_grading_policy(const fs::path& file, const ProblemNames& problems);

}  // namespace judge

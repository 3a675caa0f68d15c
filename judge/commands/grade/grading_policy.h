#pragma once

// The grading policy: a YAML file in which a teacher sets deadlines, penalties, weights and exceptions for
// single students. docs/teacher/policy.md describes each key.

#include "judge/commands/grade/problem_names.h"
#include "judge/core/support/yaml.h"
#include "judge/service/store/date_time.h"

namespace judge {

// A penalty, either as a share of some score or as a number of points. The default is 100%.
struct Deduction {
  double amount = 1;
  // If true, `amount` is a fraction from 0 to 1. Otherwise it is a number of points.
  bool is_share = true;

  // Returns the penalty in points. A share is taken of `base_points`.
  [[nodiscard]] double of(double base_points) const { return is_share ? amount * base_points : amount; }
  // Returns the penalty as a teacher writes it, such as "10%" or "5 points".
  [[nodiscard]] std::string text() const;
};

// The policy's `late` rule, which says what late work costs.
struct LateRule {
  Deduction penalty;
  // The limit on the total penalty, from the key `most`.
  Deduction max_penalty;
  // The penalty is charged for each period of this length that has begun. Without a period, it is charged
  // once.
  std::optional<Minutes> per;
  // Work that is at most this late counts as on time.
  Minutes grace{};
  // Whether a share is taken of the problem's full points, rather than of the student's score.
  bool is_of_maximum = false;
};

// One `forbid` list: pieces of code that students may not use, and the penalty for using any of them.
struct Prohibition {
  Strings patterns;
  Deduction penalty;
};

// The policy for one problem. `prohibitions` and `starter` include the entries that the file gives for all
// problems, but `deadline` and `column` are set only if the problem has its own.
struct ProblemPolicy {
  // The factor by which the problem's score is multiplied in the total.
  double weight = 1;
  std::optional<DateTime> deadline;
  std::vector<Prohibition> prohibitions;
  // The title of the roster's column for this problem's grades.
  std::optional<Yaml> column;
  // The files and folders of starter code, which the search for copies ignores.
  std::vector<fs::path> starter;

  // Returns the patterns of all the problem's prohibitions.
  [[nodiscard]] Strings forbidden_patterns() const;
};

// The policy's entry for one student.
struct StudentPolicy {
  // A score that the teacher has set by hand, with its position in the policy file for error messages.
  struct Score {
    double points = 0;
    Location where;
  };

  // The name, id or login under which the policy lists the student.
  Yaml name;
  // Other names that the student's work has in downloads.
  Strings aliases;
  // The student's deadline for all problems. A problem with a later deadline keeps that later deadline.
  std::optional<DateTime> deadline;
  // The student's deadlines for single problems, by the problem's index. They override every other deadline.
  std::map<size_t, DateTime> deadlines;
  // The scores that are set by hand, by the problem's index.
  std::map<size_t, Score> scores;
  // A remark that both the teacher and the student see.
  std::string note;
};

// The contents of a policy file.
struct GradingPolicy {
  // The path of the policy file, or empty if the class is graded without a policy.
  fs::path file;
  std::optional<DateTime> deadline;
  std::optional<LateRule> late;
  // Whether a student's best attempt counts, rather than the latest.
  bool best_attempt_counts = false;
  // The title of the roster's column for the grades, unless a problem names another column.
  std::optional<Yaml> column;
  // The maximum to which uploaded grades are scaled, in place of the roster's maximum.
  std::optional<double> out_of;
  // Whether upload.csv gives 0 to a student who handed in nothing, rather than leaving the grade unchanged.
  bool missing_is_zero = true;
  // Whether feedback pages show a small input on which the submission fails.
  bool shows_counterexamples = false;
  // One entry for each problem that is graded, whether or not the file mentions it.
  std::vector<ProblemPolicy> problems;
  std::vector<StudentPolicy> students;
  // The groups that the policy lists. Each key is a group's name, and its value is the list of members.
  std::vector<YamlEntry> groups;
  // The CSV file that lists the groups, if the policy names such a file instead.
  fs::path groups_file;

  // Returns whether the policy sets any deadline, for the class, a problem or a student.
  [[nodiscard]] bool has_deadline() const;
};

// Reads a policy file, or returns the default policy if `file` is empty. Throws UserError.
GradingPolicy load_grading_policy(const fs::path& file, const ProblemNames& problems);

}  // namespace judge

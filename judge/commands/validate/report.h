#pragma once

// What `judge validate` finds out about one problem.

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

enum class Severity { warning, error };

struct Finding {
  Severity severity = Severity::error;
  std::string message;
  std::string advice;
  std::optional<std::string> input;  // all of it, unless it is one of the tests
  std::shared_ptr<const Evidence> evidence;
  std::string
      mismatched_solution;  // the name of the solution, if the finding is that it gets an unexpected verdict
};

struct Check {
  enum class Status { ok, skipped, warning, error };

  std::string name;
  std::string summary;  // what was established, or why nothing was
  bool skipped = false;
  bool reused = false;  // from an earlier validation of the same problem
  std::vector<Finding> findings;

  [[nodiscard]] Status status() const;
  void error(std::string message, std::string advice);
  void warn(std::string message, std::string advice);
  void skip(std::string reason);
};

// A solution on one group: its first failure, its longest time and its points.
struct GroupOutcome {
  std::string group;
  Verdict verdict = Verdict::skipped;
  Duration cpu{};
  double score = 0;
  double max_score = 0;
};

struct SolutionOutcome {
  enum class Status { ok, mismatch, skipped };

  const KnownSolution* known = nullptr;
  Status status = Status::skipped;
  std::string remark;                        // why it is a mismatch, or was skipped
  std::shared_ptr<const Evidence> evidence;  // of the test that a mismatch is about; or null
  Judgement result{.verdict = Verdict::skipped};
  std::vector<GroupOutcome> groups;
};

// A mutant that passes the tests.
struct Survivor {
  fs::path file;
  int line = 0;
  int column = 0;
  std::string change;  // "'<' to '<='"
  std::string source_line;
  int indent = 0;                    // that was taken off it
  bool same_program = false;         // it compiles to the very bytes of the reference
  std::optional<std::string> input;  // that catches it, which makes it a gap
  fs::path saved;
};

struct MutationScore {
  size_t killed = 0;
  size_t not_compiled = 0;
  size_t untried = 0;  // when the time ran out
  std::vector<Survivor> survivors;

  [[nodiscard]] size_t total() const { return killed + survivors.size(); }
  [[nodiscard]] size_t gaps() const;
  [[nodiscard]] size_t undistinguished() const { return survivors.size() - gaps(); }
};

// It points into the problem.
struct ValidationReport {
  std::vector<Check> checks;
  std::vector<SolutionOutcome> solutions;
  std::optional<size_t> enumerated;  // inputs, if the brute force was tried on all of its range
  std::optional<Duration> suggested_time_limit;
  std::optional<double> growth;  // the exponent
  std::optional<MutationScore> mutants;
  std::vector<uint64_t> input_sizes;  // by test
  Strings bounds_reached;             // the others are findings

  [[nodiscard]] size_t count(Severity severity) const;
};

std::string_view name_of(Check::Status status);
std::string_view name_of(SolutionOutcome::Status status);

}  // namespace judge

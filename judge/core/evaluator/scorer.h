#pragma once

#include <span>
#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// A solution's score as its results come in, in any order. The groups are a tree; those that stand side by
// side get a root that adds them up.
class Scorer {
 public:
  // `tests` are those being run, in order. Groups with none of them do not count. Both arguments must outlive
  // it.
  Scorer(const Problem& problem, const std::vector<TestCase>& tests, const ProblemProgram* grader = nullptr);
  explicit Scorer(const PreparedProblem& problem);

  void record(size_t test, const TestResult& result);
  // Whether the test can still change the verdict or the score, going only by the tests before it.
  [[nodiscard]] bool matters(size_t test) const;

  // Gives the judgement its scores. It is rejected if a grader says so. Throws JudgeError if a grader fails,
  // or a score is above its stated maximum.
  void score(Judgement& judgement) const;
  [[nodiscard]] double max_score() const { return best_scores()[root_]; }
  // By group, for a perfect solution.
  [[nodiscard]] std::vector<double> best_scores() const;

 private:
  struct Member {
    bool is_group;
    size_t index;
  };
  // The counts cover all tests below it.
  struct Node {
    GroupNesting rules;
    double points = 0;
    std::vector<size_t> needs;
    bool multiplies = false;
    std::optional<double> threshold;
    std::vector<Member> members;
    size_t tests = 0;
    size_t passed = 0;
    size_t passed_in_full = 0;
    size_t last_test = 0;
    size_t first_failure = SIZE_MAX;
    size_t first_rejection = SIZE_MAX;  // the first test by which one of its members surely does not pass
  };
  struct Result {
    Verdict verdict = Verdict::skipped;
    double credit = 0;
    std::optional<double> score;  // of a test: only if the checker gave one

    [[nodiscard]] bool passed() const { return verdict == Verdict::accepted; }
  };

  // A test that is over the threshold of one group can still pass for another.
  [[nodiscard]] static Result seen_by(const Node& node, const Result& result);
  [[nodiscard]] bool is_open(size_t own, size_t before) const;
  [[nodiscard]] bool is_settled(size_t group, size_t before) const;
  [[nodiscard]] Result of_test(size_t test, const Node& node, bool perfect) const;
  Result of_group(size_t group, bool perfect, std::vector<double>& scores) const;

  // Of the results in a group.
  [[nodiscard]] static Result combine(const Node& node, const std::vector<Result>& parts);
  [[nodiscard]] std::vector<GroupScore> subtasks_of(const Judgement& judgement) const;
  [[nodiscard]] Result ask_grader(size_t group, const std::vector<Result>& parts) const;

  const Problem& problem_;
  const std::vector<TestCase>& tests_;
  const ProblemProgram* grader_;
  size_t root_;
  std::vector<Node> nodes_;
  std::vector<Result> results_;
};

// A judgement in which no test has been run.
Judgement blank_judgement(const PreparedProblem& problem, std::string solution, std::string language);

// Fills in what follows from the results of the tests.
void summarize(const PreparedProblem& problem, Judgement& judgement);

}  // namespace judge

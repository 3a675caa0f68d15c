#pragma once

// A class being graded: who handed in what, which results still hold, and what they add up to.

#include <deque>

#include "judge/grade/assignment.h"

namespace judge {

// How one submission stands. It is small; Gradebook::judgement() has the rest.
struct Grade {
  Verdict verdict = Verdict::judge_error;
  std::optional<double> score;
  std::string message;
  std::string worker;
  bool reused = false;
  bool has_judge_error = false;  // perhaps on a test that does not count
  bool is_stored = false;        // otherwise it could not be judged at all
};

// One cell of the gradebook.
struct Cell {
  std::optional<size_t> submission;
  Store::ReportedGrade grade;
};

struct Change {
  Store::Key key;
  Store::ReportedGrade before;
  Store::ReportedGrade after;
};

// The keys of the toolchains that could judge now, by language. A result from another is judged again. It
// stands where there are none, as nothing then says that its toolchain has changed.
using ToolchainKeys = std::map<std::string, std::set<std::string>>;

// Calls that are about different submissions may come from several threads. All pass on the store's errors.
class Gradebook {
 public:
  // With `afresh`, no stored result holds.
  Gradebook(const std::deque<Assignment>& assignments, Intake intake, Store& store, bool afresh);

  // Grades what the store answers for, and returns the submissions that are left to judge, problem by
  // problem. Call it once, first.
  std::vector<size_t> plan(Evaluator& evaluator, ToolchainKeys toolchains);

  // Each of those is then read into a task, and settled by accept() or give_up(). There is no task if the
  // submission can no longer be read, which settles it too.
  std::optional<JudgeTask> task(size_t submission);
  void accept(size_t submission, Judgement fresh);
  // The verdict is JE, and an earlier result stays in the store.
  void give_up(size_t submission, std::string reason);

  [[nodiscard]] const std::deque<Assignment>& assignments() const { return assignments_; }
  [[nodiscard]] const Assignment& assignment_of(size_t submission) const;
  [[nodiscard]] const Intake& intake() const { return intake_; }
  [[nodiscard]] Store::Key key_of(size_t submission) const;
  [[nodiscard]] const std::vector<Grade>& grades() const { return grades_; }
  [[nodiscard]] size_t reused() const;
  [[nodiscard]] Judgement judgement(size_t submission) const;

  // A cell for each problem.
  [[nodiscard]] std::vector<Cell> row(size_t contestant) const;
  // Empty while a submission is ungraded or unclear.
  [[nodiscard]] std::optional<double> total(size_t contestant) const;

  // Since the reports were last written. They leave out what was not reported before.
  [[nodiscard]] std::vector<Change> changes() const;
  [[nodiscard]] bool was_reported() const { return !reported_.empty(); }
  void mark_reported();

 private:
  [[nodiscard]] std::vector<size_t> stale_tests(size_t submission, const Judgement& wanted,
                                                const std::optional<Judgement>& stored) const;
  [[nodiscard]] Judgement summarized(size_t submission, Judgement stored) const;
  void grade(size_t submission, Judgement stored, bool reused);
  [[nodiscard]] std::map<Store::Key, Store::ReportedGrade> to_report() const;

  const std::deque<Assignment>& assignments_;
  Intake intake_;
  Store& store_;
  std::map<Store::Key, Store::ReportedGrade> reported_;
  bool afresh_;
  ToolchainKeys toolchains_;
  std::vector<Grade> grades_;
};

// Settles every submission on this machine, one on each core while there are enough.
void judge_here(Evaluator& evaluator, Gradebook& gradebook);

}  // namespace judge

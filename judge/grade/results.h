#pragma once

// A class being judged: which stored results still hold, and what is left to run.

#include <deque>

#include "judge/grade/assignment.h"

namespace judge {

// How one submission stands. It is small; Results::judgement() has the rest.
struct Grade {
  Verdict verdict = Verdict::judge_error;
  std::optional<double> score;
  std::string message;
  std::string worker;
  bool reused = false;
  bool has_judge_error = false;  // perhaps on a test that does not count
  std::string stored;            // its judgement's id; empty if it could not be judged at all
};

// The keys of the toolchains that could judge now, by language. A result from another is judged again. It
// stands where there are none, as nothing then says that its toolchain has changed.
using ToolchainKeys = std::map<std::string, std::set<std::string>>;

// Calls that are about different submissions may come from several threads. All pass on the store's errors.
class Results {
 public:
  // No stored result holds for the hand-ins in `afresh`. The store notes `command` as that of this run.
  Results(const std::deque<Assignment>& assignments, Intake intake, Store& store, std::set<size_t> afresh,
          std::string command)
      : assignments_(assignments),
        intake_(std::move(intake)),
        store_(store),
        afresh_(std::move(afresh)),
        command_(std::move(command)) {}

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
  [[nodiscard]] const Grade& grade(size_t submission) const { return grades_[first_like_[submission]]; }
  [[nodiscard]] size_t count(const std::function<bool(const Grade&)>& holds) const;
  [[nodiscard]] Judgement judgement(size_t submission) const;

 private:
  struct Stored {
    std::string id;
    Judgement judgement;
  };

  [[nodiscard]] bool is_current(size_t submission, const Judgement& judgement) const;
  [[nodiscard]] std::optional<Stored> recall(size_t submission, const std::string& id = "") const;
  [[nodiscard]] std::vector<size_t> stale_tests(size_t submission, const std::optional<Stored>& stored) const;
  [[nodiscard]] Judgement summarized(size_t submission, Judgement stored) const;
  void settle(size_t submission, Stored stored, bool reused);

  const std::deque<Assignment>& assignments_;
  Intake intake_;
  Store& store_;
  std::set<size_t> afresh_;
  std::string command_;
  ToolchainKeys toolchains_;
  // By submission.
  Words sources_keys_;
  std::vector<size_t> first_like_;  // the first with the same keys, which is judged for all of them
  std::vector<Grade> grades_;
};

// Settles every submission on this machine, one on each core while there are enough.
void judge_here(Evaluator& evaluator, Results& results);

}  // namespace judge

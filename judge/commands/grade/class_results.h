#pragma once

// A class being judged: which stored results still hold, and what is left to run.

#include <deque>

#include "judge/commands/grade/intake.h"
#include "judge/service/service.h"
#include "judge/service/store/assignment.h"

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

// Calls that are about different submissions may come from several threads. All pass on the store's errors.
class ClassResults {
 public:
  // No stored result holds for the hand-ins in `afresh`. The store notes `command` as that of this run.
  ClassResults(const std::deque<Assignment>& assignments, Intake intake, Store& store,
               std::set<size_t> afresh, std::string command)
      : assignments_(assignments),
        intake_(std::move(intake)),
        store_(store),
        afresh_(std::move(afresh)),
        command_(std::move(command)) {}

  // Grades what the store answers for, and returns the submissions that are left to judge, problem by
  // problem. Call it once, first.
  // A result from a toolchain that is not among `toolchains` is judged again, unless its language has none
  // there.
  std::vector<size_t> plan(Evaluator& evaluator, ToolchainKeys toolchains);

  // Each of those then becomes a job, and is settled by accept() or give_up().
  [[nodiscard]] Job job(size_t submission) const;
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
  Strings sources_keys_;
  std::vector<size_t> first_like_;  // the first with the same keys, which is judged for all of them
  std::vector<Grade> grades_;
};

// Settles every submission. One that cannot be judged becomes JE. Throws ShortageError, ServiceUnavailable
// and the store's errors; the results so far are stored.
void judge_class(Evaluator& evaluator, Service& service, ClassResults& results, const Requester& claim = {});

}  // namespace judge

#pragma once

// Judges the submissions of a class, and reuses the results in the result store that are still valid.

#include <deque>

#include "judge/commands/grade/intake.h"
#include "judge/service/service.h"
#include "judge/service/store/assignment.h"

namespace judge {

// A summary of one submission's result, small enough to keep in memory for a whole class.
// ClassResults::judgement() returns the full result.
struct Grade {
  Verdict verdict = Verdict::judge_error;
  std::optional<double> score;
  std::string message;
  std::string worker;
  // Whether the whole result came from the result store, so that nothing was run.
  bool reused = false;
  // Whether the submission or any of its tests got a judge error, even a test that does not affect the score.
  bool has_judge_error = false;
  // The id of the judgement in the result store. It is empty if the submission could not be judged at all.
  std::string judgement_id;
};

// The results of all submissions in a class, each identified by its index in intake().submissions. Calls
// about different submissions may come from several threads. Every method lets the result store's exceptions
// through.
class ClassResults {
 public:
  // The hand-ins in `hand_ins_to_rejudge` are judged again even if they have valid stored results. `command`
  // is the command line that the store records for this run.
  ClassResults(const std::deque<Assignment>& assignments, Intake intake, Store& store,
               std::set<size_t> hand_ins_to_rejudge, std::string command)
      : assignments_(assignments),
        intake_(std::move(intake)),
        store_(store),
        hand_ins_to_rejudge_(std::move(hand_ins_to_rejudge)),
        command_(std::move(command)) {}

  // Grades the submissions that have valid stored results, and returns the remaining submissions, sorted by
  // problem. Submissions that the problem does not accept are moved to the intake's skipped files, which
  // renumbers the others. Call plan() once, before any other method that takes a submission.
  //
  // A stored result from a toolchain that is not in `toolchains` is judged again, unless `toolchains` has no
  // entry for its language.
  std::vector<size_t> plan(Evaluator& evaluator, ToolchainKeys toolchains);

  // Returns the job that runs a submission's missing tests. For each submission that plan() returned, run its
  // job and then call record_judgement() or record_judge_error().
  [[nodiscard]] Job job(size_t submission) const;
  // Merges the judgement from a submission's job with its stored results, stores the merged judgement, and
  // sets the grade.
  void record_judgement(size_t submission, Judgement fresh);
  // Gives the submission the verdict JE. An earlier result stays in the store.
  void record_judge_error(size_t submission, std::string reason);

  [[nodiscard]] const std::deque<Assignment>& assignments() const { return assignments_; }
  [[nodiscard]] const Assignment& assignment_of(size_t submission) const;
  [[nodiscard]] const Intake& intake() const { return intake_; }
  // Returns the key under which the store keeps a submission's results: the names of its hand-in and its
  // problem.
  [[nodiscard]] Store::Key key_of(size_t submission) const;
  [[nodiscard]] const Grade& grade(size_t submission) const { return grades_[representatives_[submission]]; }
  // Returns the number of submissions whose grade satisfies the predicate.
  [[nodiscard]] size_t count(const std::function<bool(const Grade&)>& predicate) const;
  // Loads a submission's full result from the store. If the submission could not be judged, returns a blank
  // judgement with the error message.
  [[nodiscard]] Judgement judgement(size_t submission) const;

 private:
  // A judgement together with its id in the result store.
  struct StoredJudgement {
    std::string id;
    Judgement judgement;
  };
  // Whether a grade was taken from the result store, or needed a job in this run.
  enum class Origin { reused, judged };

  [[nodiscard]] bool has_current_toolchain(size_t submission, const Judgement& judgement) const;
  [[nodiscard]] std::optional<StoredJudgement> load_stored(size_t submission,
                                                           const std::string& id = "") const;
  [[nodiscard]] std::vector<size_t> tests_to_run(size_t submission,
                                                 const std::optional<StoredJudgement>& stored) const;
  [[nodiscard]] Judgement summarized(size_t submission, Judgement stored) const;
  void set_grade(size_t submission, StoredJudgement stored, Origin origin);

  const std::deque<Assignment>& assignments_;
  Intake intake_;
  Store& store_;
  std::set<size_t> hand_ins_to_rejudge_;
  std::string command_;
  ToolchainKeys toolchains_;
  // The hash of each submission's sources, under which the store finds its judgements.
  Strings sources_keys_;
  // For each submission, the first submission with the same owner, problem and sources. Only that
  // representative is judged, and its duplicates share its grade.
  std::vector<size_t> representatives_;
  // The grade of each submission. Only the entries of representatives are read.
  std::vector<Grade> grades_;
};

// Gives every submission a grade, by reusing a stored result or by running it on `service`. A submission that
// cannot be judged gets JE. Throws ShortageError, ServiceUnavailable or an error of the result store; the
// results that were finished by then stay stored.
void judge_class(Evaluator& evaluator, Service& service, ClassResults& results,
                 const Requester& requester = {});

}  // namespace judge

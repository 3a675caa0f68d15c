#pragma once

// Course mode: presents a site's teams and submissions as a class, so that the code of `judge grade` can
// apply deadlines and penalties and write the reports.

#include "judge/commands/grade/gradebook.h"
#include "judge/commands/serve/contest/contest.h"
#include "judge/commands/serve/served_problem.h"

namespace judge::serve {

struct Site;

// A snapshot of a course's grading policy, its roster, and which student each team is. The Site replaces it
// when a team is added or a problem is reloaded.
class Course : boost::noncopyable {
 public:
  // Reads the package's policy and roster. Throws UserError.
  explicit Course(const Site& site);

  [[nodiscard]] const GradingPolicy& policy() const { return policy_; }
  [[nodiscard]] const Strings& notices() const { return notices_; }
  // Returns whether the site's teams and problems are still those that this snapshot was made from.
  [[nodiscard]] bool is_current(const Site& site) const;

  // Returns a team's deadline for a problem, or the general deadline if `team` is null. Call deadline(),
  // attempt() and score() only on the server's thread.
  [[nodiscard]] std::optional<DateTime> deadline(const contest::Team* team, size_t problem) const;
  // Returns a submission's score after the policy's adjustments, such as a penalty for lateness.
  [[nodiscard]] GradedAttempt attempt(const Site& site, const contest::SubmissionEntry& submission) const;
  // Returns the score that the gradebook would give a team for a problem. It is empty if nothing has been
  // submitted, or judged yet.
  [[nodiscard]] std::optional<double> score(const Site& site, const contest::TeamEntry& team,
                                            size_t problem) const;

  // Writes the reports of `judge grade` into the store's folder. This is slow, and may run on any thread.
  // Throws UserError or JudgeError.
  void write_gradebook(Site& site, const std::vector<contest::SubmissionEntry>& submissions) const;

 private:
  [[nodiscard]] const Contestant& contestant(const contest::Team* team) const;

  void match_accounts(const contest::Contest& contest);
  void add_unlisted_accounts(const contest::Contest& contest);

  // The number of teams that the contest had when this snapshot was made.
  size_t team_count_;
  std::vector<ProblemPointer> problems_;
  ProblemNames names_;
  GradingPolicy policy_;
  std::optional<Roster> roster_;
  // The students, without their hand-ins.
  Contestants contestants_;
  // The index in `contestants_.all` for each team id.
  std::map<std::string, size_t> contestant_by_team_;
  // The contestant that stands in for a team that is not a student.
  Contestant nobody_;
  Strings notices_;
  // A cache of the forbidden code that each submission uses, keyed by submission id.
  mutable std::map<size_t, std::vector<ForbiddenUse>> forbidden_uses_;
};

}  // namespace judge::serve

#pragma once

// A contest's teams and submissions as the class that `grade` knows.

#include "judge/commands/grade/gradebook.h"
#include "judge/commands/serve/contest/contest.h"
#include "judge/commands/serve/served_problem.h"

namespace judge::serve {

struct Site;

// The policy, the roster and the students at one moment.
class Course : boost::noncopyable {
 public:
  // Reads the package's files. Throws UserError.
  explicit Course(const Site& site);

  [[nodiscard]] const GradingPolicy& policy() const { return policy_; }
  [[nodiscard]] const Strings& notices() const { return notices_; }
  // Whether it has all the teams, and the problems as they are now.
  [[nodiscard]] bool is_current(const Site& site) const;

  // The team may be null. These three are for the server's thread.
  [[nodiscard]] std::optional<DateTime> deadline(const contest::Team* team, size_t problem) const;
  [[nodiscard]] GradedAttempt attempt(const Site& site, const contest::SubmissionEntry& submission) const;
  // As the gradebook would have it. Empty if nothing is handed in, or judged yet.
  [[nodiscard]] std::optional<double> score(const Site& site, const contest::TeamEntry& team,
                                            size_t problem) const;

  // Writes grade's reports into the store's folder. It is slow, and for any thread. Throws UserError or
  // JudgeError.
  void write_gradebook(Site& site, const std::vector<contest::SubmissionEntry>& submissions) const;

 private:
  [[nodiscard]] const Contestant& contestant(const contest::Team* team) const;

  void match_accounts(const contest::Contest& contest);
  void list_accounts(const contest::Contest& contest);

  size_t teams_;
  std::vector<ProblemPointer> problems_;
  ProblemNames names_;
  GradingPolicy policy_;
  std::optional<Roster> roster_;
  Contestants contestants_;                // with no hand-ins
  std::map<std::string, size_t> by_team_;  // which of them each is
  Contestant nobody_;
  Strings notices_;
  mutable std::map<size_t, std::vector<ForbiddenUse>> breaches_;  // by submission, once they are known
};

}  // namespace judge::serve

#pragma once

// A contest's teams and submissions as the class that `grade` knows.

#include "judge/contest/contest.h"
#include "judge/grade/gradebook.h"
#include "judge/serve/served_problem.h"

namespace judge::serve {

struct Site;

// The policy, the roster and the students at one moment. It does not change.
class Course : boost::noncopyable {
 public:
  // Reads the package's files. Throws UserError.
  explicit Course(const Site& site);

  [[nodiscard]] const GradingPolicy& policy() const { return policy_; }
  [[nodiscard]] const Words& notices() const { return notices_; }
  [[nodiscard]] bool knows_all(const contest::Contest& contest) const {
    return contest.teams.size() == teams_;
  }

  // The team may be null.
  [[nodiscard]] std::optional<Moment> deadline(const contest::Team* team, size_t problem) const;
  [[nodiscard]] Attempt attempt(const Site& site, const contest::SubmissionEntry& submission) const;
  // As the gradebook would have it. Empty if nothing is handed in, or judged yet.
  [[nodiscard]] std::optional<double> score(const Site& site, const contest::TeamEntry& team,
                                            size_t problem) const;

  // Writes grade's reports into the store's folder. It is slow, and for any thread. Throws UserError or
  // JudgeError.
  void write_gradebook(Site& site, const std::vector<contest::SubmissionEntry>& submissions) const;

 private:
  [[nodiscard]] const Contestant& contestant(const contest::Team* team) const;

  size_t teams_;
  std::vector<ProblemPointer> problems_;
  ProblemNames names_;
  GradingPolicy policy_;
  Roster roster_;  // the package's, or else one of the accounts
  bool has_own_roster_;
  std::map<std::string, HandIn> hand_ins_;  // by team: what all of its hand-ins have in common
  Contestants contestants_;
  std::map<std::string, const Contestant*> by_team_;
  Contestant nobody_;
  Words notices_;
};

}  // namespace judge::serve

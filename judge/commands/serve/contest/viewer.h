#pragma once

#include "judge/commands/serve/contest/contest.h"

namespace judge::contest {

// Who may see what. Pages, the API and the feed all ask here, and nowhere else.
class Viewer {
 public:
  // The account is null for someone who has not signed in.
  Viewer(const Contest& contest, const Account* its_account)
      : account(its_account),
        team(account != nullptr ? contest.team(account->team) : nullptr),
        contest_(contest) {}

  [[nodiscard]] bool is_at_least(Role role) const { return account != nullptr && account->role >= role; }
  // And so everything.
  [[nodiscard]] bool sees_hidden_tests() const { return is_at_least(Role::analyst); }
  [[nodiscard]] bool owns(const SubmissionEvent& submission) const {
    return team != nullptr && submission.team == team->id;
  }

  [[nodiscard]] bool sees_problems() const;
  [[nodiscard]] bool sees_scoreboard() const;
  [[nodiscard]] const Scoreboard& scoreboard() const;
  [[nodiscard]] bool sees(const Team& other) const;
  // That it was made.
  [[nodiscard]] bool sees(const SubmissionEntry& submission) const;
  [[nodiscard]] bool sees_result(const SubmissionEntry& submission) const;
  // With its source, its messages and the evidence on the examples.
  [[nodiscard]] bool sees_details(const SubmissionEntry& submission) const;
  // How the verdict of that submission is reported to them.
  [[nodiscard]] const JudgementType& judgement_type(const SubmissionEntry& submission, Verdict verdict) const;
  // A run's time can carry a hidden test's data out.
  [[nodiscard]] int64_t shown_milliseconds(Duration cpu) const;
  [[nodiscard]] bool sees(const Clarification& clarification) const;
  // Whether a submission of theirs would be practice, so that they may be shown an input that it fails on.
  [[nodiscard]] bool is_practising() const;

  // Grows whenever their pages may change, the scoreboard apart, and never for what is hidden from them.
  [[nodiscard]] uint64_t changes() const;

  const Account* account;
  const TeamEntry* team;  // or null

 private:
  // Whether they have signed in, or need not.
  [[nodiscard]] bool is_admitted() const;

  const Contest& contest_;
};

}  // namespace judge::contest

#pragma once

#include "judge/commands/serve/contest/contest.h"

namespace judge::contest {

// Someone who is looking at the contest, with the rules for what they may see. The pages, the API and the
// event feed all ask this class, so that the rules are in one place.
class Viewer {
 public:
  // `viewer_account` is null for a visitor who has not signed in.
  Viewer(const Contest& contest, const Account* viewer_account)
      : account(viewer_account),
        team(account != nullptr ? contest.team(account->team) : nullptr),
        contest_(contest) {}

  [[nodiscard]] bool is_at_least(Role role) const { return account != nullptr && account->role >= role; }
  // Returns whether the viewer is an analyst, a judge or an admin. The jury sees everything, including hidden
  // tests and frozen results.
  [[nodiscard]] bool is_jury() const { return is_at_least(Role::analyst); }
  [[nodiscard]] bool owns(const SubmissionEvent& submission) const {
    return team != nullptr && submission.team == team->id;
  }

  [[nodiscard]] bool sees_problems() const;
  [[nodiscard]] bool sees_scoreboard() const;
  // Returns the jury's live scoreboard or the public one, whichever the viewer may see.
  [[nodiscard]] const Scoreboard& scoreboard() const;
  [[nodiscard]] bool sees(const Team& other) const;
  // Returns whether the viewer may know that the submission exists, though perhaps not its result.
  [[nodiscard]] bool sees(const SubmissionEntry& submission) const;
  [[nodiscard]] bool sees_result(const SubmissionEntry& submission) const;
  // Returns whether the viewer may see the submission's source, its messages and its output on the examples.
  [[nodiscard]] bool sees_details(const SubmissionEntry& submission) const;
  // Returns the type under which a verdict of this submission is shown. Other teams get the simplified type.
  [[nodiscard]] const JudgementType& judgement_type(const SubmissionEntry& submission, Verdict verdict) const;
  // Returns a CPU time as the viewer is shown it. Outside the jury it is rounded up to 10 ms, because a
  // program could leak a hidden test's data through its running time.
  [[nodiscard]] int64_t shown_milliseconds(Duration cpu) const;
  [[nodiscard]] bool sees(const Clarification& clarification) const;
  // Returns whether a submission by the viewer would only be practice, so that they may be shown an input on
  // which it fails.
  [[nodiscard]] bool is_practising() const;

  // Returns a counter that grows whenever the viewer's pages, other than the scoreboard, may have changed. It
  // never grows for a change that is hidden from the viewer.
  [[nodiscard]] uint64_t changes() const;

  // The viewer's account, or null if they have not signed in.
  const Account* account;
  // The team that the account submits for, or null.
  const TeamEntry* team;

 private:
  // Returns whether the viewer has signed in, or the contest is public and so does not require that.
  [[nodiscard]] bool is_admitted() const;

  const Contest& contest_;
};

}  // namespace judge::contest

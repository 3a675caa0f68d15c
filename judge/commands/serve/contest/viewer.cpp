#include "judge/commands/serve/contest/viewer.h"

namespace judge::contest {

bool Viewer::is_admitted() const {
  return account != nullptr || (!contest_.is_course && contest_.rules.is_public);
}

bool Viewer::sees_problems() const { return is_jury() || (contest_.state.started && is_admitted()); }

bool Viewer::sees_scoreboard() const { return is_jury() || (!contest_.is_course && is_admitted()); }

const Scoreboard& Viewer::scoreboard() const {
  return is_jury() ? contest_.jury_board : contest_.public_board;
}

bool Viewer::sees(const Team& other) const {
  return is_jury() || (team != nullptr && team->id == other.id) || (sees_scoreboard() && !other.is_hidden);
}

bool Viewer::sees(const SubmissionEntry& submission) const {
  return sees_details(submission) ||
         (sees_problems() && contest_.counts(submission) && sees(contest_.teams[submission.team_index]));
}

bool Viewer::sees_result(const SubmissionEntry& submission) const {
  return sees_details(submission) || (sees(submission) && !contest_.is_frozen(submission));
}

bool Viewer::sees_details(const SubmissionEntry& submission) const {
  return submission.problem_index != SIZE_MAX && (is_jury() || (owns(submission) && sees_problems()));
}

const JudgementType& Viewer::judgement_type(const SubmissionEntry& submission, Verdict verdict) const {
  const JudgementTypes& types = contest_.rules.judgement_types;
  return sees_details(submission) ? types.of(verdict) : types.simplified(verdict);
}

int64_t Viewer::shown_milliseconds(Duration cpu) const {
  const int64_t milliseconds = std::chrono::ceil<Milliseconds>(cpu).count();
  return is_jury() ? milliseconds : (milliseconds + 9) / 10 * 10;
}

bool Viewer::sees(const Clarification& clarification) const {
  if (is_jury()) return true;
  if (!clarification.problem.empty() && !sees_problems()) return false;
  const std::string& concerned_team = clarification.from.empty() ? clarification.to : clarification.from;
  return concerned_team.empty() ? is_admitted() : team != nullptr && concerned_team == team->id;
}

bool Viewer::is_practising() const {
  return is_jury() || (!contest_.is_course && (!contest_.settings.duration || contest_.state.ended));
}

uint64_t Viewer::changes() const {
  if (is_jury()) return contest_.changes;
  return contest_.public_changes + (team != nullptr ? team->changes : 0);
}

}  // namespace judge::contest

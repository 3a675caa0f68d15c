#pragma once

// The rules of the ICPC and the IOI, as functions of what has been submitted.

#include "judge/commands/serve/contest/events.h"
#include "judge/commands/serve/contest/rules.h"

namespace judge::contest {

struct ContestAttempt {
  size_t submission = 0;
  Milliseconds time{};                  // since the start
  const ResultEvent* result = nullptr;  // null while it is not known
};

// One team on one problem.
struct ScoreboardCell {
  uint32_t judged = 0;
  uint32_t pending = 0;
  uint32_t rejected = 0;  // with a penalty
  bool is_solved = false;
  double score = 0;
  // Of the attempt that solved it, or last raised its score.
  Milliseconds time{};
  // Of the earliest that is pending.
  Milliseconds pending_since = Milliseconds::max();

  friend bool operator==(const ScoreboardCell&, const ScoreboardCell&) = default;
};

// Without scores, nothing counts after the first accepted attempt. With them, each subtask counts with its
// best. A judge error is pending.
ScoreboardCell cell_of(const Settings& settings, std::vector<ContestAttempt> attempts,
                       const JudgementTypes& types = JudgementTypes::standard());

struct TeamTotal {
  size_t solved = 0;
  int64_t penalty = 0;  // in minutes, as is the next
  int64_t last = 0;     // the time of the latest cell that counts
  double score = 0;
};

TeamTotal total_of(const Settings& settings, const std::vector<ScoreboardCell>& cells);

struct RankedTeam {
  size_t team = 0;
  size_t rank = 0;
  TeamTotal total;
};

// Sorts them, and gives them their ranks. Those that tie share one, and keep their order.
void rank(const Settings& settings, std::vector<RankedTeam>& places);

int64_t whole_minutes(Milliseconds time);

}  // namespace judge::contest

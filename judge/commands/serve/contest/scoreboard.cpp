#include "judge/commands/serve/contest/scoreboard.h"

#include <algorithm>
#include <numeric>

#include "judge/core/support/unicode.h"

namespace judge::contest {

void Scoreboard::set_team(size_t team, const std::string& name, bool is_listed) {
  if (team == rows_.size()) rows_.push_back({.cells = std::vector<ScoreboardCell>(problems_)});
  rows_[team].name = normalized_words(name);
  if (rows_[team].is_listed || is_listed) ++version_;
  rows_[team].is_listed = is_listed;
  by_name_.clear();
  ranking_.reset();
}

void Scoreboard::set_cell(size_t team, size_t problem, const ScoreboardCell& cell) {
  if (rows_[team].cells[problem] == cell) return;
  rows_[team].cells[problem] = cell;
  if (!rows_[team].is_listed) return;
  invalidate();
  rows_[team].version = version_;
}

void Scoreboard::invalidate() {
  ++version_;
  ranking_.reset();
}

const Scoreboard::Ranking& Scoreboard::ranking() const {
  if (ranking_) return *ranking_;
  if (by_name_.empty()) {
    by_name_.resize(rows_.size());
    std::iota(by_name_.begin(), by_name_.end(), 0);
    std::ranges::stable_sort(by_name_, [&](size_t a, size_t b) { return rows_[a].name < rows_[b].name; });
  }
  Ranking& ranking = ranking_.emplace();
  for (const size_t team : by_name_) {
    if (rows_[team].is_listed) ranking.places.push_back({team, 0, total_of(settings_, cells(team))});
  }
  rank(settings_, ranking.places);
  ranking.place_of.assign(rows_.size(), SIZE_MAX);
  for (size_t index = 0; const RankedTeam& place : ranking.places) ranking.place_of[place.team] = index++;
  for (size_t problem = 0; problem < problems_; ++problem) find_first_solvers(ranking, problem);
  return ranking;
}

// Appends a problem's entries to `ranking.solvers` and `ranking.first_solvers`.
void Scoreboard::find_first_solvers(Ranking& ranking, size_t problem) const {
  size_t& solvers = ranking.solvers.emplace_back();
  std::vector<size_t>& first = ranking.first_solvers.emplace_back();
  Milliseconds earliest = Milliseconds::max();
  Milliseconds earliest_pending = Milliseconds::max();
  for (size_t team = 0; team < rows_.size(); ++team) {
    const ScoreboardCell& cell = rows_[team].cells[problem];
    if (!rows_[team].is_listed) continue;
    earliest_pending = std::min(earliest_pending, cell.pending_since);
    if (cell.is_solved) ++solvers;
    if (!cell.is_solved || cell.time > earliest) continue;
    if (cell.time < earliest) first.clear();
    earliest = cell.time;
    first.push_back(team);
  }
  // A pending submission may still turn out to be the first solution.
  if (earliest_pending < earliest) first.clear();
}

}  // namespace judge::contest

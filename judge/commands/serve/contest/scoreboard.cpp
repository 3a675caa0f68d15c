#include "judge/commands/serve/contest/scoreboard.h"

#include <algorithm>
#include <numeric>

#include "judge/core/support/unicode.h"

namespace judge::contest {

void Scoreboard::set_team(size_t team, const std::string& name, bool is_listed) {
  if (team == rows_.size()) rows_.push_back({.cells = std::vector<ScoreboardCell>(problems_)});
  rows_[team].name = normalized_words(name);
  if (std::exchange(rows_[team].is_listed, is_listed) || is_listed) ++version_;
  by_name_.clear();
  ranking_.reset();
}

void Scoreboard::set_cell(size_t team, size_t problem, const ScoreboardCell& cell) {
  if (std::exchange(rows_[team].cells[problem], cell) == cell || !rows_[team].is_listed) return;
  forget();
  rows_[team].version = version_;
}

void Scoreboard::forget() {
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

void Scoreboard::find_first_solvers(Ranking& ranking, size_t problem) const {
  size_t& solvers = ranking.solvers.emplace_back();
  std::vector<size_t>& first = ranking.first_solvers.emplace_back();
  Milliseconds earliest = Milliseconds::max();
  Milliseconds pending = Milliseconds::max();
  for (size_t team = 0; team < rows_.size(); ++team) {
    const ScoreboardCell& cell = rows_[team].cells[problem];
    if (!rows_[team].is_listed) continue;
    pending = std::min(pending, cell.pending_since);
    solvers += cell.is_solved ? 1 : 0;
    if (!cell.is_solved || cell.time > earliest) continue;
    if (std::exchange(earliest, cell.time) != cell.time) first.clear();
    first.push_back(team);
  }
  if (pending < earliest) first.clear();
}

}  // namespace judge::contest

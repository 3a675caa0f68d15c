#pragma once

#include "judge/commands/serve/contest/standings.h"

namespace judge::contest {

// The scoreboard as one audience, the public or the jury, sees it. It stores a cell for each team and
// problem. The ranking is computed from the cells when it is first needed, and is cached until they change.
class Scoreboard {
 public:
  // The order of the listed teams, and who has solved each problem.
  struct Ranking {
    // The listed teams, best first.
    std::vector<RankedTeam> places;
    // For each team, its index in `places`, or SIZE_MAX if the team is not listed.
    std::vector<size_t> place_of;
    // For each problem, the number of listed teams that have solved it.
    std::vector<size_t> solvers;
    // For each problem, the teams that solved it first. There are none while an earlier submission is
    // pending.
    std::vector<std::vector<size_t>> first_solvers;
  };

  Scoreboard(const Settings& settings, size_t problems) : settings_(settings), problems_(problems) {}

  // Adds or updates a team. Teams are numbered from 0 in the order in which they are added. A team that is
  // not listed has cells, but no rank.
  void set_team(size_t team, const std::string& name, bool is_listed);
  void set_cell(size_t team, size_t problem, const ScoreboardCell& cell);
  // Discards the cached ranking and increases the version. Call it after the settings have changed.
  void invalidate();

  [[nodiscard]] const std::vector<ScoreboardCell>& cells(size_t team) const { return rows_[team].cells; }
  [[nodiscard]] const Ranking& ranking() const;
  // Returns a number that grows when something about the listed teams changes, and never for an unlisted
  // team.
  [[nodiscard]] uint64_t version() const { return version_; }
  // Returns the version that the scoreboard had when this team's cells last changed.
  [[nodiscard]] uint64_t version(size_t team) const { return rows_[team].version; }

 private:
  struct Row {
    // The normalized words of the team's name. Teams that tie are listed in this order.
    std::vector<std::string> name;
    bool is_listed = false;
    std::vector<ScoreboardCell> cells;
    uint64_t version = 0;
  };

  void find_first_solvers(Ranking& ranking, size_t problem) const;

  const Settings& settings_;
  size_t problems_;
  std::vector<Row> rows_;
  uint64_t version_ = 0;
  // The teams' numbers in order of name. It is empty when it has to be recomputed.
  mutable std::vector<size_t> by_name_;
  mutable std::optional<Ranking> ranking_;
};

}  // namespace judge::contest

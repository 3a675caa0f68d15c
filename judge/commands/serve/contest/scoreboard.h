#pragma once

#include "judge/commands/serve/contest/standings.h"

namespace judge::contest {

// The cells as one audience sees them. What follows from them is worked out when it is first asked for.
class Scoreboard {
 public:
  struct Ranking {
    std::vector<RankedTeam> places;
    std::vector<size_t> place_of;  // by team; SIZE_MAX for one that is not listed
    // By problem.
    std::vector<size_t> solvers;
    std::vector<std::vector<size_t>> first_solvers;  // none while an earlier submission is pending
  };

  Scoreboard(const Settings& settings, size_t problems) : settings_(settings), problems_(problems) {}

  // Teams are numbered in the order in which they first come.
  void set_team(size_t team, const std::string& name, bool is_listed);
  void set_cell(size_t team, size_t problem, const ScoreboardCell& cell);
  // After the settings have changed.
  void forget();

  [[nodiscard]] const std::vector<ScoreboardCell>& cells(size_t team) const { return rows_[team].cells; }
  [[nodiscard]] const Ranking& ranking() const;
  // Grows whenever something that it lists changes, and only then.
  [[nodiscard]] uint64_t version() const { return version_; }
  // As it was after the team's cells last changed.
  [[nodiscard]] uint64_t version(size_t team) const { return rows_[team].version; }

 private:
  struct Row {
    std::vector<std::string> name;  // to sort by
    bool is_listed = false;
    std::vector<ScoreboardCell> cells;
    uint64_t version = 0;
  };

  void find_first_solvers(Ranking& ranking, size_t problem) const;

  const Settings& settings_;
  size_t problems_;
  std::vector<Row> rows_;
  uint64_t version_ = 0;
  mutable std::vector<size_t> by_name_;  // empty if it is not known
  mutable std::optional<Ranking> ranking_;
};

}  // namespace judge::contest

#include "judge/commands/serve/contest/standings.h"

#include <algorithm>

#include "judge/commands/grade/adjustments.h"
#include "judge/core/support/text.h"

namespace judge::contest {

int64_t whole_minutes(Milliseconds time) { return std::chrono::floor<Minutes>(time).count(); }

ScoreboardCell cell_of(const Settings& settings, std::vector<ContestAttempt> attempts,
                       const JudgementTypes& types) {
  std::ranges::sort(attempts, {},
                    [](const ContestAttempt& each) { return std::pair(each.time, each.submission); });
  ScoreboardCell cell;
  // Those of a problem that has been divided anew do not add up with the old.
  std::map<std::vector<std::string>, std::map<std::string, double>> divisions;
  for (const auto& [submission, time, result] : attempts) {
    if (cell.is_solved && !settings.is_scored) break;
    if (result == nullptr || result->verdict == Verdict::judge_error) {
      ++cell.pending;
      cell.pending_since = std::min(cell.pending_since, time);
      continue;
    }
    ++cell.judged;
    const bool solves = result->verdict == Verdict::accepted;
    if (types.of(result->verdict).has_penalty && !cell.is_solved) ++cell.rejected;
    cell.is_solved = cell.is_solved || solves;
    if (!settings.is_scored) {
      if (solves) cell.time = time;
      continue;
    }
    std::map<std::string, double>& best = divisions[keys_of(result->subtasks)];
    for (const auto& [name, points] : result->subtasks) best[name] = std::max(best[name], points);
    double sum = 0;
    for (const auto& entry : best) sum += entry.second;
    if (const double score = rounded_points(std::max(sum, result->score)); score > cell.score) {
      cell.score = score;
      cell.time = time;
    }
  }
  return cell;
}

TeamTotal total_of(const Settings& settings, const std::vector<ScoreboardCell>& cells) {
  TeamTotal total;
  for (const ScoreboardCell& cell : cells) {
    total.score += cell.score;
    total.last = std::max(total.last, whole_minutes(cell.time));
    if (!cell.is_solved) continue;
    ++total.solved;
    total.penalty += whole_minutes(cell.time) + settings.penalty * cell.rejected;
  }
  total.score = rounded_points(total.score);
  return total;
}

void rank(const Settings& settings, std::vector<RankedTeam>& places) {
  // In practice there is no clock to race.
  const auto key = [&](const RankedTeam& place) {
    const TeamTotal& total = place.total;
    const bool is_timed = !settings.is_scored && settings.duration;
    return std::tuple(settings.is_scored ? -total.score : -static_cast<double>(total.solved),
                      is_timed ? total.penalty : 0, is_timed ? total.last : 0);
  };
  std::ranges::stable_sort(places, {}, key);
  for (size_t index = 0; index < places.size(); ++index) {
    const bool ties = index > 0 && key(places[index]) == key(places[index - 1]);
    places[index].rank = ties ? places[index - 1].rank : index + 1;
  }
}

}  // namespace judge::contest

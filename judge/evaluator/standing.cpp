#include "judge/evaluator/standing.h"

#include <algorithm>
#include <cmath>

namespace judge {
namespace {

constexpr double kDefaultPoints = 100;

}  // namespace

double Scorer::rounded(double points) { return std::round(points * 1e6) / 1e6; }

Standing::Standing(const std::vector<Group>& groups, std::vector<size_t> group_of_test)
    : groups_(groups),
      group_of_test_(std::move(group_of_test)),
      tallies_(groups.size()),
      has_points_(has_points(groups)) {
  for (const size_t group : group_of_test_) ++tallies_[group].tests;
}

void Standing::record(size_t test, const Mark& mark) {
  Tally& tally = tallies_[group_of_test_[test]];
  tally.credit += mark.credit;
  tally.least_credit = std::min(tally.least_credit, mark.credit);
  if (mark.passed) {
    ++tally.passed;
  } else {
    tally.first_failure = std::min(tally.first_failure, test);
    first_failure_ = std::min(first_failure_, test);
  }
}

bool Standing::can_score(size_t group, size_t before) const {
  const auto failed = [&](size_t index) { return tallies_[index].first_failure < before; };
  const Group& rules = groups_[group];
  return rules.points > 0 && tallies_[group].tests > 0 && (rules.each || !failed(group)) &&
         std::none_of(rules.needs.begin(), rules.needs.end(), failed);
}

bool Standing::matters(size_t test) const {
  if (first_failure_ >= test) return true;
  const size_t own = group_of_test_[test];
  for (size_t group = 0; group < groups_.size(); ++group) {
    const std::vector<size_t>& needs = groups_[group].needs;
    if ((group == own || std::count(needs.begin(), needs.end(), own) > 0) && can_score(group, test))
      return true;
  }
  return false;
}

std::vector<GroupScore> Standing::group_scores() const {
  const auto complete = [&](size_t group) { return tallies_[group].passed == tallies_[group].tests; };
  std::vector<GroupScore> scores;
  for (size_t index = 0; index < groups_.size(); ++index) {
    const Group& group = groups_[index];
    const Tally& tally = tallies_[index];
    if (tally.tests == 0) continue;
    const bool earns =
        (group.each || complete(index)) && std::all_of(group.needs.begin(), group.needs.end(), complete);
    const double share = !earns       ? 0
                         : group.each ? tally.credit / static_cast<double>(tally.tests)
                                      : tally.least_credit;
    scores.push_back({group.name, tally.tests, tally.passed, rounded(share * group.points), group.points});
  }
  return scores;
}

double Standing::score() const {
  double total = 0;
  size_t passed = 0;
  for (const GroupScore& group : group_scores()) {
    total += group.score;
    passed += group.passed;
  }
  if (has_points_) return rounded(total);
  double least = passed == group_of_test_.size() ? 1 : 0;
  for (const Tally& tally : tallies_) least = std::min(least, tally.least_credit);
  return rounded(least * kDefaultPoints);
}

double Standing::max_score() const {
  double total = 0;
  for (const GroupScore& group : group_scores()) total += group.max_score;
  return has_points_ ? rounded(total) : kDefaultPoints;
}

}  // namespace judge

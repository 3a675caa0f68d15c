#pragma once

#include <vector>

#include "judge/problem/problem.h"

namespace judge {

struct GroupScore {
  std::string name;
  size_t tests = 0;
  size_t passed = 0;
  double score = 0;
  double max_score = 0;
};

// A solution's score as its results come in, in any order.
class Standing {
 public:
  // `group_of_test` covers the tests being run, in order. Groups with none of them do not count.
  Standing(const std::vector<Group>& groups, std::vector<size_t> group_of_test);

  // A test passes with any credit above zero.
  void record(size_t test, double credit);

  // Whether the test can still change the verdict or the score, going only by the tests before it.
  [[nodiscard]] bool matters(size_t test) const;

  [[nodiscard]] std::vector<GroupScore> group_scores() const;
  [[nodiscard]] double score() const;
  [[nodiscard]] double max_score() const;

 private:
  struct Tally {
    size_t tests = 0;
    size_t passed = 0;
    double credit = 0;
    double least_credit = 1;
    size_t first_failure = SIZE_MAX;
  };

  [[nodiscard]] bool can_score(size_t group, size_t before) const;

  const std::vector<Group>& groups_;
  std::vector<size_t> group_of_test_;
  std::vector<Tally> tallies_;
  size_t first_failure_ = SIZE_MAX;
  bool has_points_ = false;
};

}  // namespace judge

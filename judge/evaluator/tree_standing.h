#pragma once

#include "judge/evaluator/standing.h"

namespace judge {

// For groups that nest, as those of ICPC and Polygon packages do.
class TreeStanding : public Scorer {
 public:
  // `tests` are those being run, in order. Groups with none of them do not count.
  TreeStanding(const Problem& problem, std::vector<const PlannedTest*> tests);

  void record(size_t test, const Mark& mark) override;
  [[nodiscard]] bool matters(size_t test) const override;
  [[nodiscard]] std::vector<GroupScore> group_scores() const override;
  [[nodiscard]] double score() const override;
  [[nodiscard]] double max_score() const override;
  // By group: as recorded, or for a perfect solution.
  [[nodiscard]] std::vector<double> scores(bool perfect) const;

 private:
  struct Member {
    bool is_group;
    size_t index;
  };
  // The counts cover all tests below it.
  struct Node {
    std::vector<Member> members;
    size_t tests = 0;
    size_t passed = 0;
    size_t first_failure = SIZE_MAX;
    size_t first_rejection = SIZE_MAX;  // the first test by which one of its members surely does not pass
  };
  struct Result {
    bool passed = false;
    double score = 0;
    double credit = 0;
  };

  [[nodiscard]] const Nesting& nesting(size_t group) const { return groups_[group].nesting.value(); }
  [[nodiscard]] std::vector<size_t> line_of(size_t test) const;
  [[nodiscard]] Result of_test(size_t test, bool perfect) const;
  Result of_group(size_t group, bool perfect, std::vector<double>& scores) const;

  const std::vector<Group>& groups_;
  std::vector<const PlannedTest*> tests_;
  bool all_tests_;
  std::vector<Node> nodes_;
  std::vector<Mark> marks_;
};

}  // namespace judge

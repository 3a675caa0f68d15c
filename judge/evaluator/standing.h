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

// What a test's result means for the score.
struct Mark {
  double credit = 0;
  bool passed = credit > 0;
  std::optional<double> points;  // from the checker, where tests have their own
};

// A solution's score as its results come in, in any order.
class Scorer {
 public:
  virtual ~Scorer() = default;

  virtual void record(size_t test, const Mark& mark) = 0;
  // Whether the test can still change the verdict or the score, going only by the tests before it.
  [[nodiscard]] virtual bool matters(size_t test) const = 0;

  [[nodiscard]] virtual std::vector<GroupScore> group_scores() const = 0;
  [[nodiscard]] virtual double score() const = 0;
  [[nodiscard]] virtual double max_score() const = 0;

 protected:
  static double rounded(double points);
};

// For groups that stand side by side.
class Standing : public Scorer {
 public:
  // `group_of_test` covers the tests being run, in order. Groups with none of them do not count.
  Standing(const std::vector<Group>& groups, std::vector<size_t> group_of_test);

  void record(size_t test, const Mark& mark) override;
  [[nodiscard]] bool matters(size_t test) const override;
  [[nodiscard]] std::vector<GroupScore> group_scores() const override;
  [[nodiscard]] double score() const override;
  [[nodiscard]] double max_score() const override;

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

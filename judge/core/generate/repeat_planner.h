#pragma once

#include <unordered_set>

#include "judge/core/generate/free_value_finder.h"
#include "judge/core/generate/type_generator.h"

namespace judge::input {

// What the rounds of one repeat owe each other while they are generated: shares of the sum budgets, distinct
// keys, and not looking like the closing line.
class RepeatPlanner {
 public:
  RepeatPlanner(const Repeat& repeat, const Location& where, ConstraintSolver& solver, TypeGenerator& types,
                Distribution& distribution, Random& random);

  // The most rounds that the budgets can pay for.
  [[nodiscard]] int64_t max_iterations() const;
  // Plans a layout for this many rounds, and returns how many it has room for.
  int64_t plan(int64_t count, bool has_failed);
  // Whether the rounds so far meet the layout.
  bool meet_layout();
  // Shares out the budgets for the next round, which has `later` more after it.
  void begin(int64_t later);
  // Checks a finished round, and if it will do, charges it.
  bool accept(std::span<const Value> round);
  // Whether every distinct key has been used.
  [[nodiscard]] bool exhausted() const { return exhausted_; }

  // As in Steering.
  [[nodiscard]] const ItemHistory& history() const { return history_; }
  Bounds restrict_bounds(Slot slot, Bounds bounds);
  [[nodiscard]] std::optional<int64_t> total_allowed(Slot slot) const;
  std::optional<int64_t> available(Slot slot, Bounds bounds, int64_t wish);

 private:
  struct Account {
    const SumLimit* budget;
    std::vector<Slot> slots;  // those of the cost that are drawn in the round
    Int128 min_cost = 0;
    Int128 left = 0;
    Int128 spendable = 0;  // this round, leaving the least for each later one
    Int128 share = 0;      // what this round should keep to
  };

  void assume_least(const Account& account, size_t from);
  [[nodiscard]] uint64_t row_of(size_t key) const;
  bool meets_where();

  const Repeat& repeat_;
  const Location& where_;
  ConstraintSolver& solver_;
  TypeGenerator& types_;
  Random& random_;
  std::vector<Account> accounts_;
  SumSharing sharing_ = SumSharing::even;
  FreeValueFinder vacancies_;
  std::vector<std::optional<int64_t>> positions_;  // of the keys in this round; none for a string
  std::unordered_set<Value, ValueHash> keys_;
  bool exhausted_ = false;
  ItemHistory history_;
  std::vector<Figure> planned_;
  std::vector<Figure> figures_;
};

}  // namespace judge::input

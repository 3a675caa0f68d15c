#pragma once

#include <unordered_set>

#include "judge/core/generate/free_value_finder.h"
#include "judge/core/generate/layouts.h"
#include "judge/core/generate/type_generator.h"

namespace judge::input {

// Coordinates the iterations of one repeat while they are generated. It shares out the sum limits, keeps
// `distinct` values apart, follows a planned layout, checks `where`, and keeps an iteration from looking like
// the `until` line.
//
// The generator calls plan() once. For each iteration it calls begin(), draws the fields, and calls accept().
// At the end it calls meet_layout(). A method that returns false or nothing has recorded the failure in the
// solver.
class RepeatPlanner {
 public:
  RepeatPlanner(const Repeat& repeat, const Location& where, ConstraintSolver& solver, TypeGenerator& types,
                Distribution& distribution, Random& random);

  // Returns the maximum number of iterations that the sum limits allow, if each is as small as possible.
  [[nodiscard]] int64_t max_iterations() const;
  // Plans the figures of the layout, and returns how many of the `count` iterations it has room for. After a
  // failure, it plans figures that are as large as possible. Without a layout it returns `count`.
  int64_t plan(int64_t count, bool has_failed);
  // Returns whether the accepted iterations satisfy the layout, if there is one.
  bool meet_layout();
  // Sets the next iteration's share of each sum limit. `later_iterations` is the number that will follow it.
  void begin(int64_t later_iterations);
  // Checks a finished iteration, whose text is given. If it is valid, records it and subtracts its terms from
  // the sum limits.
  bool accept(std::string_view iteration);
  // Returns whether the repeat has no rule that accept() would check.
  [[nodiscard]] bool accepts_anything() const { return accepts_anything_; }
  // Returns whether every combination of the `distinct` values has been used.
  [[nodiscard]] bool exhausted() const { return exhausted_; }

  // The next four methods implement those of RepeatContext for this repeat.
  [[nodiscard]] const ItemHistory& history() const { return history_; }
  Bounds restrict_bounds(Slot slot, Bounds bounds);
  [[nodiscard]] std::optional<int64_t> max_list_sum(Slot slot) const;
  std::optional<int64_t> nearest_unused(Slot slot, Bounds bounds, int64_t preferred);

 private:
  // Tracks how much of one sum limit has been used.
  struct Account {
    const SumLimit* sum_limit;
    // The fields of the repeat's body that the limit's term uses.
    std::vector<Slot> slots;
    // The value of the term when every field is at its minimum.
    Int128 min_term = 0;
    // The part of the limit that the accepted iterations have not used.
    Int128 remaining = 0;
    // The maximum that the current iteration may use, which leaves the minimum for each later iteration.
    Int128 spendable = 0;
    // The amount that the current iteration aims to stay within. It is at most `spendable`.
    Int128 share = 0;
  };

  // Sets the ranges that the numbers of the layout can have, each of which is a field.
  void measure(LayoutArea& area);
  // Sets the account's fields, from index `from` onward, to their minimums in the environment.
  void assume_minimums(const Account& account, size_t from);
  // Returns the row of `free_values_` for the `distinct` name at index `key`. Each combination of values of
  // the names before it has a separate row.
  [[nodiscard]] uint64_t row_of(size_t key) const;
  bool meets_where();

  const Repeat& repeat_;
  const Location& where_;
  ConstraintSolver& solver_;
  TypeGenerator& types_;
  Random& random_;
  std::vector<Account> accounts_;
  SumSharing sharing_ = SumSharing::even;
  FreeValueFinder free_values_;
  // For each `distinct` name, its number or option index in the current iteration. It is empty for a name
  // that is not a scalar, such as a string.
  std::vector<std::optional<int64_t>> positions_;
  // The combinations of `distinct` values in the accepted iterations.
  std::unordered_set<Value, ValueHash> keys_;
  bool exhausted_ = false;
  bool accepts_anything_ = repeat_.sum_limits.empty() && repeat_.condition.empty() &&
                           repeat_.distinct.empty() && !repeat_.until && !repeat_.layout;
  ItemHistory history_;
  // The figures that plan() made, and the figures of the accepted iterations. They can differ, because a
  // field's bounds take priority over the plan.
  std::vector<Figure> planned_;
  std::vector<Figure> figures_;
};

// Returns how many iterations fit within a repeat's sum limits if each has the largest size, or 1 if that
// cannot be told from the bounds. It overwrites the slots of the repeat's fields.
int64_t count_full_iterations(const Repeat& repeat, TypeGenerator& types, Environment& environment);

}  // namespace judge::input

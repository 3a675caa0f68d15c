#pragma once

// A `where` condition applies to each item of a list, or to each iteration of a repeat, and may compare it
// with earlier ones. In this file, "item" covers both.

#include <optional>

#include "judge/core/input/expression.h"

namespace judge::input {

// The maximum number of items for a condition on every pair, since checking one takes quadratic time.
constexpr int64_t kMaxPairwiseItems = 5000;

// A use of `prev(x)` or, if `is_other` is true, `other(x)`. `name` is the slot of x, and `slot` is an extra
// slot that holds the value that x had in an earlier item.
struct Alias {
  Slot name = 0;
  Slot slot = 0;
  bool is_other = false;
};

// One of the parts that `and` joins in a `where` condition.
struct Clause {
  Expression condition;
  // Whether the clause uses prev(), in which case it does not apply to the first item.
  bool uses_prev = false;
  // Whether the clause uses other(), in which case it must hold against every earlier item.
  bool uses_other = false;
  // The slot of x if the clause is exactly `x != other(x)`, which a set look-up checks without a loop.
  std::optional<Slot> unique;
};

// A compiled `where` condition.
struct WhereCondition {
  // The clauses, all of which must hold. There are none if no condition was given.
  std::vector<Clause> clauses;
  std::vector<Alias> aliases;
  // The slot of the name `it`. A repeat's condition has none.
  std::optional<Slot> item;
  std::string source;

  [[nodiscard]] bool empty() const { return clauses.empty(); }
  [[nodiscard]] bool uses_other() const;
};

// Remembers the items accepted so far, in order to check a `where` condition on the current item. The current
// item's values are read from the environment.
class ItemHistory {
 public:
  ItemHistory(const WhereCondition& where, Environment& environment)
      : where_(where), environment_(environment) {}

  // Returns whether the current item satisfies the clause. Throws EvaluationError if the clause cannot be
  // evaluated, or if it uses other() on more than kMaxPairwiseItems items.
  [[nodiscard]] bool holds(const Clause& clause) const;
  // Returns the first clause that the current item violates, or null.
  [[nodiscard]] const Clause* first_violated() const;
  // Stores `item` in the slot of `it`, and then returns first_violated().
  [[nodiscard]] const Clause* first_violated_by(const Value& item) const;
  // Accepts the current item, so that prev() and other() can refer to it.
  void advance();

  [[nodiscard]] int64_t count() const { return count_; }
  // The number of evaluations so far, which the generator counts toward its work limit.
  mutable int64_t work = 0;

 private:
  const WhereCondition& where_;
  Environment& environment_;
  int64_t count_ = 0;
  // The values for other(): for each earlier item in turn, one value for each alias of that kind.
  std::vector<Value> others_;
  // The values in `others_` paired with their name's slot, for checking Clause::unique.
  std::set<std::pair<Slot, Value>> taken_;
};

}  // namespace judge::input

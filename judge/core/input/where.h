#pragma once

// A condition on each item of a list or round of a repeat, which may compare it with those before it.

#include <optional>

#include "judge/core/input/expression.h"

namespace judge::input {

// Checking every pair takes quadratic time.
constexpr int64_t kMaxPairwiseItems = 5000;

// prev(name), or other(name).
struct Alias {
  Slot name = 0;
  Slot slot = 0;
  bool is_other = false;
};

struct Clause {
  Expression condition;
  bool uses_prev = false;      // so the first item is free of it
  bool uses_other = false;     // so it holds with each earlier item
  std::optional<Slot> unique;  // x, if it is `x != other(x)`, which a look-up can check
};

struct WhereCondition {
  std::vector<Clause> clauses;  // all hold; none if there is no condition
  std::vector<Alias> aliases;
  std::optional<Slot> item;  // of `it`
  std::string source;

  [[nodiscard]] bool empty() const { return clauses.empty(); }
  [[nodiscard]] bool uses_other() const;
};

// The items so far. The one in question is in the environment.
class ItemHistory {
 public:
  ItemHistory(const WhereCondition& where, Environment& environment)
      : where_(where), environment_(environment) {}

  // Throws EvaluationError, also past kMaxPairwiseItems.
  [[nodiscard]] bool holds(const Clause& clause) const;
  // The first that does not hold, or null.
  [[nodiscard]] const Clause* first_violated() const;
  // The same for a list's item, which it puts in the environment.
  [[nodiscard]] const Clause* first_violated_by(const Value& item) const;
  // Adds the item in question to the earlier ones.
  void advance();

  [[nodiscard]] int64_t count() const { return count_; }
  // How many conditions have been evaluated.
  mutable int64_t work = 0;

 private:
  const WhereCondition& where_;
  Environment& environment_;
  int64_t count_ = 0;
  std::vector<Value> others_;               // for each item, the value of each alias of any
  std::set<std::pair<Slot, Value>> taken_;  // the same, by name
};

}  // namespace judge::input

#pragma once

// A condition on each item of a list or round of a repeat, which may compare it with those before it.

#include <optional>

#include "judge/core/input/expression.h"

namespace judge::input {

// Checking every pair takes quadratic time.
constexpr int64_t kMaxInPairs = 5000;

// prev(name), or other(name).
struct Alias {
  Slot name = 0;
  Slot slot = 0;
  bool of_any = false;
};

struct Clause {
  Expression condition;
  bool looks_back = false;     // so the first item is free of it
  bool pairs = false;          // so it holds with each earlier item
  std::optional<Slot> unique;  // x, if it is `x != other(x)`, which a look-up can check
};

struct Where {
  std::vector<Clause> clauses;  // all hold; none if there is no condition
  std::vector<Alias> aliases;
  std::optional<Slot> item;  // of `it`
  std::string source;

  [[nodiscard]] bool empty() const { return clauses.empty(); }
  [[nodiscard]] bool has_pairs() const;
};

// The items so far. The one in question is in the environment.
class History {
 public:
  History(const Where& where, Environment& environment) : where_(where), environment_(environment) {}

  // Throws EvaluationError, also past kMaxInPairs.
  [[nodiscard]] bool holds(const Clause& clause) const;
  // The first that does not hold, or null.
  [[nodiscard]] const Clause* broken() const;
  // The same for a list's item, which it puts in the environment.
  [[nodiscard]] const Clause* broken_by(const Value& item) const;
  // Adds the item in question to the earlier ones.
  void advance();

  [[nodiscard]] int64_t count() const { return count_; }
  // How many conditions have been evaluated.
  mutable int64_t work = 0;

 private:
  const Where& where_;
  Environment& environment_;
  int64_t count_ = 0;
  std::vector<Value> others_;               // for each item, the value of each alias of any
  std::set<std::pair<Slot, Value>> taken_;  // the same, by name
};

}  // namespace judge::input

#include "judge/core/input/where.h"

#include <fmt/core.h>

#include <algorithm>

namespace judge::input {

bool WhereCondition::uses_other() const { return std::ranges::any_of(aliases, &Alias::is_other); }

bool ItemHistory::holds(const Clause& clause) const {
  if (clause.uses_prev && count_ == 0) return true;
  ++work;
  if (!clause.uses_other) return evaluate_int128(clause.condition, environment_) != 0;
  if (count_ >= kMaxPairwiseItems)
    throw EvaluationError(
        clause.condition,
        fmt::format("compares every pair of items, so it allows at most {} items", kMaxPairwiseItems));
  if (clause.unique) return !taken_.contains({*clause.unique, environment_[*clause.unique]});
  // The most recent items are tried first, as they are the likeliest to conflict with the current item.
  for (auto value = others_.rbegin(); value != others_.rend(); ++work) {
    // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile the views of GCC 12.
    for (auto alias = where_.aliases.rbegin(); alias != where_.aliases.rend(); ++alias) {
      if (alias->is_other) environment_[alias->slot] = *value++;
    }
    if (evaluate_int128(clause.condition, environment_) == 0) return false;
  }
  return true;
}

const Clause* ItemHistory::first_violated() const {
  const auto found =
      std::ranges::find_if(where_.clauses, [&](const Clause& clause) { return !holds(clause); });
  return found == where_.clauses.end() ? nullptr : &*found;
}

const Clause* ItemHistory::first_violated_by(const Value& item) const {
  if (where_.item) environment_[*where_.item] = item;
  return first_violated();
}

void ItemHistory::advance() {
  ++count_;
  for (const Alias& alias : where_.aliases) {
    if (alias.is_other) {
      others_.push_back(environment_[alias.name]);
      taken_.emplace(alias.name, others_.back());
    } else {
      environment_[alias.slot] = environment_[alias.name];
    }
  }
}

}  // namespace judge::input

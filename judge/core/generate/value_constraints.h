#pragma once

// Meets conditions on a number as it is drawn, instead of finding out afterwards that they fail.

#include <functional>
#include <map>

#include "judge/core/input/description.h"
#include "judge/core/input/random.h"

namespace judge::input {

struct DrawContext {
  Environment& environment;
  const ItemHistory* history;  // if any demand is a clause
  int64_t left;                // items or rounds, with this one
  Random& random;
  Int128& work;
};

// Numbers that rise or fall from round to round, as with `l > prev(r)`.
struct Chain {
  int direction = 0;  // none until it has been seen
  int fields = 1;
  Int128 gap = 0;  // the least step from one round to the next
};

// Those on one name. They are wishes: whoever states a condition still checks it.
class ValueConstraints {
 public:
  explicit ValueConstraints(Slot slot) : slot_(slot) {}

  // Every other name in the condition must have its value by the time that this one is drawn.
  // A strict comparison that `may_tie` is only a guide: later names decide whether a tie will do.
  void add(const Expression& condition, const Clause* clause, bool may_tie = false) {
    conditions_.push_back({&condition, clause, may_tie});
  }
  // The name is a part of what `has(...)` asks for.
  void add_membership(const Expression& call) { membership_ = &call; }

  // A condition on a later name compares this one with `previous`, its value in the round before.
  void add_previous(Slot previous) { previous_ = previous; }

  // What `has(...)` could find for this name, from the least to the greatest as `offset` goes up to `span`.
  [[nodiscard]] std::optional<Value> member_at(uint64_t offset, uint64_t span,
                                               const Environment& environment) const;
  // What linear conditions leave of the bounds, with room for the rest of a chain. May be empty.
  Bounds tighten(Bounds bounds, const DrawContext& moment) const;
  // The wish if it will do, or else a position that does, if one is found. `value_at` is empty for a
  // position that stands for no value.
  std::optional<int64_t> nearest_satisfying(int64_t wish, Bounds bounds,
                                            const std::function<std::optional<Value>(int64_t)>& value_at,
                                            const DrawContext& moment) const;

  std::shared_ptr<Chain> chain = std::make_shared<Chain>();
  // How often no number would do. Names that are in one condition share it.
  std::shared_ptr<int> misses = std::make_shared<int>();
  // Of a word that a comparison with prev(...) puts in order: 1 if it rises, and -1 if it falls.
  int order = 0;
  bool is_strict = false;

 private:
  struct Constraint {
    const Expression* condition;
    const Clause* clause;  // null for a `require`
    bool may_tie;
  };

  Bounds solve(const Constraint& demand, const DrawContext& moment) const;
  std::vector<Int128> aimed(int64_t wish, const DrawContext& moment, Int128& step) const;

  Slot slot_;
  std::vector<Constraint> conditions_;
  const Expression* membership_ = nullptr;
  std::optional<Slot> previous_;
  mutable uint64_t futile_scans_ = 0;
  mutable std::optional<std::pair<int64_t, int64_t>> last_scan_;  // a wish, and the number found near it
};

// By the slot of a field, or of a list's `it`. Generation 1 has none for the conditions that it always had.
std::map<Slot, ValueConstraints> value_constraints_in(const Description& description, int generation);

}  // namespace judge::input

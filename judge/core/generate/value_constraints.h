#pragma once

// Meets `require` and `where` conditions while a value is drawn, instead of finding out afterwards that they
// fail. Retrying cannot produce 10^5 primes or a strictly increasing list in reasonable time.
//
// Each condition is attached to the last name in it to be drawn, because all its other values are known by
// then. Drawing that name takes two steps. First, tighten() solves the conditions that are linear in the
// name, which narrows its bounds. Then the distribution draws a preferred value within those bounds, and
// nearest_satisfying() searches from there for a value that meets all the conditions.
//
// Both steps are heuristics. The generator still checks every condition afterwards, so a miss costs only a
// retry. To handle a new form of condition, make solve() return its range or targeted_candidates() propose
// values for it.

#include <functional>
#include <map>

#include "judge/core/input/description.h"
#include "judge/core/input/random.h"

namespace judge::input {

// The state of the generator that ValueConstraints needs in order to draw one value.
struct DrawContext {
  Environment& environment;
  // The earlier items or iterations. It may be null only if no constraint comes from a `where`.
  const ItemHistory* history;
  // The number of items or iterations still to draw, including the current one.
  int64_t remaining;
  Random& random;
  // The generator's work counter, which grows by one for each value tested.
  Int128& work;
};

// Describes numbers that must rise or fall from one iteration to the next, as with `l > prev(r)`. Each of
// them must leave room for all those that follow.
struct Chain {
  // 1 if the numbers rise, -1 if they fall, and 0 until tighten() has found a condition that says which.
  int direction = 0;
  // How many numbers of each iteration are in the chain: 2 for `l > prev(r)`, and 1 for `x > prev(x)`.
  int fields = 1;
  // The minimum step from one iteration to the next.
  Int128 gap = 0;
};

// The conditions that guide the drawing of one name. They are only a guide: the code that owns a condition
// still checks it.
class ValueConstraints {
 public:
  explicit ValueConstraints(Slot slot) : slot_(slot) {}

  // Adds a condition, in which every other name must have its value by the time that this name is drawn.
  // `clause` is the `where` clause that it comes from, or null for a `require`.
  void add(const Expression& condition, const Clause* clause) {
    conditions_.push_back({.condition = &condition, .clause = clause, .may_tie = false});
  }
  // Adds the comparison of the first key in a sort by two keys, such as `a > prev(a)`. A tie is allowed,
  // since the second key can break it.
  void add_first_sort_key(const Expression& comparison, const Clause* clause) {
    conditions_.push_back({.condition = &comparison, .clause = clause, .may_tie = true});
  }
  // Notes that this name is an argument of the has(...) call, so that its value should come from the bag.
  void add_membership(const Expression& call) { membership_ = &call; }
  // Notes that this name is a vertex in the edge(...) or path(...) call, which must hold.
  void add_connection(const Expression& call) { connection_ = &call; }

  // Notes that a condition on a later name compares this name with its value in the previous iteration, which
  // is in the slot `previous`.
  void add_previous(Slot previous) { previous_ = previous; }

  // Returns a value of this name for which has(...) can succeed, or nothing if there is none. As `offset`
  // goes from 0 to `span`, the result goes from the smallest such value to the largest.
  [[nodiscard]] std::optional<Value> member_at(uint64_t offset, uint64_t span,
                                               const Environment& environment) const;
  // Narrows the bounds to what the linear conditions allow, leaving room for the rest of a chain. The result
  // may be empty.
  Bounds tighten(Bounds bounds, const DrawContext& context) const;
  // Returns `preferred` if it satisfies the conditions, or else a position that does, close to it if
  // possible. Returns nothing if the search finds none. `value_at` gives the value at a position, or nothing
  // for a position in a gap between pieces.
  std::optional<int64_t> nearest_satisfying(int64_t preferred, Bounds bounds,
                                            const std::function<std::optional<Value>(int64_t)>& value_at,
                                            const DrawContext& context) const;

  // The chain that this name is in. The names of one chain share the object.
  std::shared_ptr<Chain> chain = std::make_shared<Chain>();
  // How often nearest_satisfying() has found no value. Names in the same condition share the counter.
  std::shared_ptr<int> misses = std::make_shared<int>();
  // For a name that is compared directly with its prev(): 1 if it must rise, and -1 if it must fall.
  // Otherwise 0. Strings and tokens are sorted accordingly.
  int order = 0;
  // Whether the comparison that sets `order` forbids equal values.
  bool is_strict = false;

 private:
  struct Constraint {
    const Expression* condition;
    // The `where` clause that the condition comes from, or null for a `require`.
    const Clause* clause;
    // Whether a strict comparison is treated as non-strict, and only used to narrow the bounds.
    bool may_tie;
  };

  // Returns the range of this name in which a linear comparison holds, including one of the form
  // `abs(linear) <= linear`. For any other condition it returns kAnyNumber.
  Bounds solve(const Constraint& constraint, const DrawContext& context) const;
  // Returns `preferred` if the edge or path can have that vertex, and otherwise a vertex that it can have.
  [[nodiscard]] int64_t connected_vertex(int64_t preferred, const DrawContext& context) const;
  // Returns numbers that are likely to satisfy conditions with sqrt(), `%` or gcd(). If solutions recur at a
  // fixed interval, it sets `step` to that interval and makes the first candidate such a solution.
  std::vector<Int128> targeted_candidates(int64_t preferred, const DrawContext& context, Int128& step) const;

  Slot slot_;
  std::vector<Constraint> conditions_;
  const Expression* membership_ = nullptr;
  const Expression* connection_ = nullptr;
  std::optional<Slot> previous_;
  // A measure of how often long scans have failed recently. The higher it is, the more rarely one is tried.
  mutable uint64_t futile_scans_ = 0;
  // The preferred number of the last successful scan, and the number that it found. A shape that keeps
  // preferring one number then needs only one scan.
  mutable std::optional<std::pair<int64_t, int64_t>> last_scan_;
};

// Collects the constraints of a description, keyed by the slot of a field or of a list's `it`. In generation
// 1, a `require` is included only if it uses prime(), gcd(), sqrt(), has() or a function of a graph, because
// the draws for all other conditions must not change.
std::map<Slot, ValueConstraints> value_constraints_in(const Description& description, int generation);

}  // namespace judge::input

#pragma once

#include "judge/input/generate.h"
#include "judge/input/picker.h"
#include "judge/input/solver.h"

namespace judge::input {

// What the repeats around a field have to say about its number, length or option.
class Steering {
 public:
  virtual ~Steering() = default;
  // Lowers the top of the bounds to what the sum budgets allow.
  virtual Bounds affordable(Slot slot, Bounds bounds) = 0;
  // The most that all the numbers of this list may add up to, if a budget is on just that.
  virtual std::optional<int64_t> total_allowed(Slot slot) = 0;
  // The wish or, if a `distinct` rules it out, a value near it. Empty if there is none.
  virtual std::optional<int64_t> available(Slot slot, Bounds bounds, int64_t wish) = 0;
  // Whether the slot counts the rounds that share a sum budget.
  [[nodiscard]] virtual bool counts_cases(Slot slot) const = 0;
};

// Draws the value of one field. An empty result means that a constraint failed; the solver has it.
class TypeGenerator {
 public:
  TypeGenerator(const Description& description, const Narrowing& narrowing, const Style& style,
                Solver& solver, Random& random, Steering& steering);

  std::optional<Value> field(const Field& field);
  // A size of at least `least`.
  std::optional<int64_t> size(const Count& count, int64_t least = 0, bool counts_cases = false);
  // The least number or length that a slot can have now; zero if that cannot be told.
  int64_t least_of(Slot slot);

  // Turns the failure of a condition on a list's total into a hint, if the list is one that can be adjusted.
  void ask_for(const Total& total, const Expression& condition);

  // Counts values toward the limit. Throws TooLarge.
  void charge(Wide count, const Location& where);

  int looseness = 0;
  Wide values = 0;  // in the input so far
  Wide work = 0;    // values drawn, including those thrown away

 private:
  // A field's own type is drawn with its slot; the types inside it are drawn without.
  using Own = std::optional<Slot>;

  [[nodiscard]] Bounds current_bounds(const Type& type) const;
  std::optional<Bounds> bounds(const Type& type, int64_t least = INT64_MIN);
  std::optional<int64_t> steered(const Type& type, Slot slot, Bounds range);
  int64_t draw_size(Bounds range, bool counts_cases);
  [[nodiscard]] Value scalar_at(const Type& type, int64_t position) const;
  std::optional<Value> word(const Type& type);
  std::optional<Value> sequence(const Type& type, Own own, int64_t least);
  std::optional<std::vector<Value>> items(const Type& type, int64_t count, Own own);
  std::optional<std::vector<Value>> distinct_scalars(const Type& type, int64_t count, Bounds range);
  std::optional<std::vector<Value>> positional_scalars(const Type& type, int64_t count);
  std::optional<std::vector<Value>> words(const Type& type, int64_t count);
  std::optional<std::vector<Value>> alike(const Type& element, int64_t count, int64_t most = INT64_MAX);
  std::optional<std::vector<Value>> shuffled(const Type& type, int64_t cells);
  void adjust(std::vector<Value>& items, const Type& element, const Total& total);
  std::optional<Value> grid(const Type& type);
  std::optional<Value> graph(const Type& type);

  const Description& description_;
  const Narrowing& narrowing_;
  Style style_;
  Solver& solver_;
  Environment& environment_;
  Random& random_;
  Steering& steering_;
  std::vector<std::optional<Picker>> pickers_;
};

}  // namespace judge::input

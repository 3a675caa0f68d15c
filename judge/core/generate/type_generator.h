#pragma once

#include "judge/core/generate/constraint_solver.h"
#include "judge/core/generate/distribution.h"
#include "judge/core/generate/generate.h"
#include "judge/core/generate/value_constraints.h"

namespace judge::input {

// What the repeats around a field have to say about its number, length or option.
class RepeatContext {
 public:
  virtual ~RepeatContext() = default;

  // Lowers the top of the bounds to what the sum budgets allow, or closes them on what a layout has planned.
  virtual Bounds restrict_bounds(Slot slot, Bounds bounds) = 0;
  // The most that all the numbers of this list may add up to, if a budget is on just that.
  virtual std::optional<int64_t> total_allowed(Slot slot) = 0;
  // The wish or, if a `distinct` rules it out, a value near it. Empty if there is none.
  virtual std::optional<int64_t> available(Slot slot, Bounds bounds, int64_t wish) = 0;
  // Whether the slot counts the rounds that share a sum budget.
  [[nodiscard]] virtual bool counts_cases(Slot slot) const = 0;
  // Of the innermost repeat; null outside any.
  [[nodiscard]] virtual const ItemHistory* history() const = 0;
};

// Draws the value of one field. An empty result means that a constraint failed; the solver has it.
//
// Single words are in type_generator.cpp, what is on one line in list_generator.cpp, and grids and graphs in
// table_generator.cpp.
class TypeGenerator {
 public:
  TypeGenerator(const Description& description, const Narrowing& narrowing, int generation,
                Distribution& distribution, ConstraintSolver& solver, Random& random,
                RepeatContext& steering);

  std::optional<Value> field(const Field& field);
  // A size of at least `least`.
  std::optional<int64_t> size(const Count& count, int64_t least = 0, bool counts_cases = false);
  // The numbers or lengths that a slot can have now; zero if that cannot be told.
  Bounds bounds_of_slot(Slot slot);
  // Turns the failure of a condition on a list's total into a hint, if the list is one that can be adjusted.
  void ask_for(const ListTotal& total, const Expression& condition);
  // Counts values toward the limit. Throws InputTooLarge.
  void count_values(Int128 count, const Location& where) {
    work += count;
    if ((values += count) > kMaxValues) throw InputTooLarge(where);
  }

  Int128 values = 0;  // in the input so far
  Int128 work = 0;    // values drawn, including those thrown away

 private:
  // A field's own type is drawn with its slot; the types inside it are drawn without.
  using Own = std::optional<Slot>;
  using Values = std::optional<std::vector<Value>>;

  // A choice's options in ascending order, and where each went.
  struct Ranking {
    std::vector<Value> sorted;
    SortKeys ranks;
  };

  void find_free(const Block& block, const Repeat* around);
  [[nodiscard]] Bounds current_bounds(const Type& type) const;
  [[nodiscard]] Slots slots_in_bounds(const Type& type) const;
  std::optional<Bounds> bounds(const Type& type, int64_t least = INT64_MIN);
  std::optional<int64_t> steered(const Type& type, Slot slot, Bounds range);
  [[nodiscard]] Value scalar_at(const Type& type, int64_t position) const;
  // The wish, or if it is not in a union, a number that is.
  std::optional<int64_t> in_union(const Type& type, Bounds range, int64_t wish, bool may_stray = true);
  // Draws a position that meets the demands if it can.
  std::optional<int64_t> demanded(const Type& type, const ValueConstraints& demands, Bounds range,
                                  const Picker& pick, const DrawContext& moment);
  int64_t steady_pick(const Type& type, Bounds range);
  std::optional<Value> word(const Type& type);
  // A word that the demands point to, if it is one of the field's.
  std::optional<Value> demanded_word(const Field& field, const ValueConstraints& demands);
  std::optional<Value> big_number(const Type& type);
  std::optional<Value> compound(const Compound& compound);

  std::optional<Value> sequence(const Type& type, Own own, int64_t least);
  std::optional<Value> items(const Type& type, int64_t count, Own own);
  std::optional<SortKeys> positions(const Type& element, int64_t count, int64_t most = INT64_MAX);
  std::optional<SortKeys> distinct_positions(const Type& type, int64_t count, Bounds range);
  std::optional<SortKeys> one_by_one(const Type& type, int64_t count);
  Values some_words(const Sequence& sequence, int64_t count);
  Values words(const Type& type, int64_t count);
  const Ranking& ranking(const Type& element);
  std::vector<Value> values_at(const Type& element, const SortKeys& positions);
  Value arranged(const Sequence& sequence, SortKeys positions);
  void adjust(std::vector<Value>& items, const Type& element, const ListTotal& total);
  Values shuffle_parts(const Type& type, int64_t cells);
  std::optional<Value> shuffle(const Type& type);

  Values alike(const Type& element, int64_t count);
  bool has_room(const Type& type, int64_t rows, int64_t columns);
  Values cells(const Grid& grid, int64_t rows, int64_t columns);
  std::pair<Value, Value> open_and_wall(const Grid& grid, const Type& cell);
  std::optional<Value> grid(const Type& type);
  std::optional<int64_t> edge_count(const Type& type, int64_t vertices);
  GraphRequest request_for(const Graph& graph, int64_t vertices, int64_t edges);
  std::optional<Value> graph(const Type& type);

  const Description& description_;
  const Narrowing& narrowing_;
  Distribution& distribution_;
  ConstraintSolver& solver_;
  Environment& environment_;
  Random& random_;
  RepeatContext& steering_;
  std::map<Slot, ValueConstraints> demands_;
  std::vector<bool> is_free_;  // by slot: a number that answers to nothing but its bounds, as most do
  std::map<const Type*, Picker> pickers_;
  std::map<const Type*, Ranking> rankings_;
  std::map<Slot, std::vector<Value>> ordered_words_;  // for all the rounds of a repeat
};

}  // namespace judge::input

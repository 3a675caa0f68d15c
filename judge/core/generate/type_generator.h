#pragma once

#include "judge/core/generate/constraint_solver.h"
#include "judge/core/generate/distribution.h"
#include "judge/core/generate/generate.h"
#include "judge/core/generate/value_constraints.h"
#include "judge/core/input/write.h"

namespace judge::input {

// The restrictions that the enclosing repeats put on a field's number, length or option.
class RepeatContext {
 public:
  virtual ~RepeatContext() = default;

  // Lowers the upper bound to what the sum limits allow. For a number of a layout, returns just the planned
  // value.
  virtual Bounds restrict_bounds(Slot slot, Bounds bounds) = 0;
  // Returns the maximum sum of the list in this slot, if the repeat has a sum limit on sum(list).
  virtual std::optional<int64_t> max_list_sum(Slot slot) = 0;
  // Returns `preferred` or, if the repeat's `distinct` rules it out, the next value that is free. Returns
  // nothing if no value is free.
  virtual std::optional<int64_t> nearest_unused(Slot slot, Bounds bounds, int64_t preferred) = 0;
  // Returns whether the size in this slot is an ordinary one, or the count of a repeat that has a sum limit.
  [[nodiscard]] virtual SizeKind size_kind(Slot slot) const = 0;
  // Returns the earlier iterations of the innermost repeat, or null outside any repeat.
  [[nodiscard]] virtual const ItemHistory* history() const = 0;
};

// Draws the value of one field. An empty result means that a constraint failed, and that the failure is
// recorded in the solver.
//
// Scalars are drawn as positions, so that numbers and choices share the same code. The position of a number
// is the number itself, and the position of a choice's option is its index.
//
// Single words are in type_generator.cpp, lists, strings and shuffles in list_generator.cpp, and grids and
// graphs in table_generator.cpp.
class TypeGenerator {
 public:
  TypeGenerator(const Description& description, const Narrowing& narrowing, int generation,
                Distribution& distribution, ConstraintSolver& solver, Random& random, RepeatContext& repeats,
                Writer& writer);

  // Draws a field's value. A long value that nothing refers to is written at once instead of being stored,
  // and the result is then an empty list.
  std::optional<Value> field(const Field& field) {
    distribution_.slot = field.slot;
    if (!is_unconstrained_[field.slot] || solver_.is_hinted(field.slot)) return any_field(field);
    const Type& type = *field.type;
    const Bounds range =
        narrowing_.empty() ? bounds_of(*type.as<Number>(), environment_) : current_bounds(type);
    if (range.empty()) return any_field(field);
    count_values(1, type.where);
    solver_.record_range(field.slot, range);
    return Value(distribution_.scalar(range));
  }
  // Evaluates a size, or draws it if it is chosen. Fails if it cannot be at least `min_size`.
  std::optional<int64_t> size(const Count& count, int64_t min_size = 0, SizeKind kind = SizeKind::ordinary);
  // Returns the current bounds of a slot's number or length, or {0, 0} if it has none or they cannot be
  // evaluated.
  Bounds bounds_of_slot(Slot slot);
  // Improves the solver's hint after a condition on a list's sum or count has failed. If the list can be
  // adjusted to meet the total, the hint says so. If the total is impossible, the hint is for a number that
  // makes it possible.
  void hint_list_total(const ListTotal& total, const Expression& condition);
  // Adds to the number of values in the input. Throws InputTooLarge if that exceeds kMaxValues.
  void count_values(Int128 count, const Location& where) {
    work += count;
    values += count;
    if (values > kMaxValues) throw InputTooLarge(where);
  }

  // The number of values in the input so far.
  Int128 values = 0;
  // The work done so far, in values drawn, including values that were discarded.
  Int128 work = 0;

 private:
  // The slot of a field if the type being drawn is that field's whole type, and empty for a type nested in
  // another.
  using FieldSlot = std::optional<Slot>;
  using Values = std::optional<std::vector<Value>>;

  // How into_pieces() picks among the ranges of a number such as `choice(-1, 1..n)`.
  enum class PieceChoice { nearest, sometimes_random };

  // A choice's options in ascending order, and the index in that order of each option as it was declared.
  struct Ranking {
    std::vector<Value> sorted;
    SortKeys ranks;
  };

  // Does what field() does, without its fast path.
  std::optional<Value> any_field(const Field& field);
  // Returns whether this is the type of the field being drawn, and nothing refers to that field's value.
  [[nodiscard]] bool is_only_written(const Type& type) const {
    return !is_needed_[distribution_.slot] && description_.types[distribution_.slot].get() == &type;
  }
  // Returns the list of make(0) to make(count - 1) as the value of a list, string or shuffle. See field().
  template <typename Make>
  Value list_of(const Type& type, size_t count, const Make& make) {
    if (!is_only_written(type)) return Value::list(count, make);
    writer_.reserve(count / 4);
    for (size_t index = 0; index < count; ++index) writer_.item(type, index, make(index));
    return Value::list({});
  }
  // Fills in `is_unconstrained_` for a block. `enclosing` is the innermost repeat around it, or null.
  void find_unconstrained(const Block& block, const Repeat* enclosing);
  // Returns the range of a scalar's positions, or of a sequence's length, with the narrowing applied. It may
  // be empty.
  [[nodiscard]] Bounds current_bounds(const Type& type) const;
  // Returns the slots that current_bounds() depends on.
  [[nodiscard]] Slots slots_in_bounds(const Type& type) const;
  // Returns the part of current_bounds() from `min` upward, and fails if that is empty.
  std::optional<Bounds> nonempty_bounds(const Type& type, int64_t min = INT64_MIN);
  // Draws a field's position or length within `range`, subject to the solver's hints, the enclosing repeat
  // and the conditions on the field.
  std::optional<int64_t> draw_for_slot(const Type& type, Slot slot, Bounds range);
  [[nodiscard]] Value scalar_at(const Type& type, int64_t position) const;
  // Moves `preferred` into one of the type's ranges (Number::pieces), within `range`. For a type without
  // pieces, it returns `preferred`.
  std::optional<int64_t> into_pieces(const Type& type, Bounds range, int64_t preferred,
                                     PieceChoice choice = PieceChoice::sometimes_random);
  // Returns whether the position is in one of the type's pieces, if it has any, and records a failure if not.
  bool check_in_pieces(const Type& type, int64_t position);
  // Draws a position that satisfies the constraints if it can find one, and otherwise any position.
  std::optional<int64_t> draw_constrained(const Type& type, const ValueConstraints& constraints, Bounds range,
                                          const Picker& pick, const DrawContext& context);
  // Draws a position for a part of a word. The part keeps the same shape from one word to the next.
  int64_t pick_for_part(const Type& type, Bounds range);
  // Draws a value that is not a scalar, a grid or a graph, without regard to any field's hints or
  // constraints.
  std::optional<Value> word(const Type& type);
  // Returns the word that the constraints call for: the next in a sorted series, or a member of a bag.
  // Returns nothing, without recording a failure, if there is no such word or it is not valid for the field.
  std::optional<Value> constrained_word(const Field& field, const ValueConstraints& constraints);
  std::optional<Value> big_number(const Type& type);
  std::optional<Value> compound(const Compound& compound);
  std::optional<Value> compound_part(const Type& part);

  // Draws a list or string: first its length, which is at least `min_length`, and then its items.
  std::optional<Value> sequence(const Type& type, FieldSlot field_slot, int64_t min_length);
  // Returns the part of `lengths` that a sequence with `like=` can have, and fails if that is empty.
  std::optional<Bounds> lengths_alike(const Type& type, Bounds lengths);
  // Turns a drawn list into a copy of its `like=`, in which a few of the drawn items are left as the changes.
  // Throws GenerationError if the list named by `like=` has an item that `type` does not allow.
  Value copied(const Type& type, const Value& drawn);
  // Returns a string or the cells of a grid made of the style's words, or nothing if they are to be drawn as
  // usual.
  Values spelled(const Type& element, Bounds lengths, int64_t preferred_length);
  std::optional<Value> items(const Type& type, int64_t count, FieldSlot field_slot);
  // Draws `count` positions as one series. Numbers are kept to at most `max`, as far as their bounds allow.
  std::optional<SortKeys> positions(const Type& element, int64_t count, int64_t max = INT64_MAX);
  // Draws the positions of a `distinct` list. If its length is chosen, there may be fewer than `count`.
  std::optional<SortKeys> distinct_positions(const Type& type, int64_t count, Bounds range);
  // Draws the positions of a list in order, for items that have a condition or whose bounds depend on their
  // index.
  std::optional<SortKeys> positions_one_by_one(const Type& type, int64_t count);
  // Draws up to `count` items that are not scalars, and redraws any that breaks the list's options. Returns
  // fewer if it keeps failing to find another.
  Values draw_words(const Sequence& sequence, int64_t count);
  // Draws and arranges the items of a list whose items are not scalars.
  Values words(const Type& type, int64_t count);
  const Ranking& ranking(const Type& element);
  std::vector<Value> values_at(const Type& element, const SortKeys& positions);
  // Returns the list of the values at these positions: sorted, balanced or in an order shape, as the type
  // requires.
  Value arranged(const Type& type, SortKeys positions);
  // Changes the items so that they have the required sum or count, as far as the element type allows.
  void adjust(std::vector<Value>& items, const Type& element, const ListTotal& total);
  // Returns the list of the values of a shuffle's parts. They are permuted, unless the shuffle has a fill, in
  // which case the grid places them. `cells` is the size of that grid, or 0.
  std::optional<Value> shuffle_parts(const Type& type, int64_t cells);
  std::optional<Value> shuffle(const Type& type);

  // Draws `count` cells of one type.
  Values draw_cells(const Type& element, int64_t count);
  // Returns whether the values of a grid's shuffle fit its cells, and records a failure if not.
  bool shuffle_fits(const Type& type, int64_t rows, int64_t columns);
  // Draws all the cells of a grid, row by row, including its pattern of walls and the paths that it requires.
  Values cells(const Grid& grid, int64_t rows, int64_t columns);
  // Returns the values to use for an open cell and for a wall. The wall is the grid's `wall=`, or else '#',
  // or else the cell type's last value. The open cell is the type's first value, or its last if the first is
  // the wall.
  std::pair<Value, Value> open_and_wall(const Grid& grid, const Type& cell);
  std::optional<Value> grid(const Type& type);
  // Evaluates or draws the number of edges, and fails if no graph with the type's flags can have that many.
  std::optional<int64_t> edge_count(const Type& type, int64_t vertices);
  // Builds the request for a graph. Unless `from=` and `to=` name them, the source and the sink are the
  // earlier numbers that range over the vertices, such as s and t, or else the first and the last vertex.
  GraphRequest request_for(const Graph& graph, int64_t vertices, int64_t edges);
  std::optional<Value> graph(const Type& type);

  const Description& description_;
  const Narrowing& narrowing_;
  Distribution& distribution_;
  ConstraintSolver& solver_;
  Environment& environment_;
  Random& random_;
  RepeatContext& repeats_;
  Writer& writer_;
  // For each slot, whether its value has to be stored, because something refers to it or works on it further.
  std::vector<bool> is_needed_;
  std::map<Slot, ValueConstraints> constraints_;
  // For each slot, whether it is a number that is subject only to its bounds. Most are, and field() draws
  // them by a fast path.
  std::vector<bool> is_unconstrained_;
  // The pickers that pick_for_part() keeps.
  std::map<const Type*, Picker> pickers_;
  std::map<const Type*, Ranking> rankings_;
  // For a word that must rise or fall across the iterations of a repeat, its sorted values for all the
  // iterations.
  std::map<Slot, std::vector<Value>> ordered_words_;
};

}  // namespace judge::input

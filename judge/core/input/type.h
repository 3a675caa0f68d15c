#pragma once

// The types of the input language. docs/setter/input-language.md says what each means.

#include <memory>
#include <optional>
#include <variant>

#include "judge/core/input/where.h"

namespace judge::input {

struct Type;

// A range of integers, with both ends included. It is empty if `low` is greater than `high`.
struct Bounds {
  int64_t low = 0;
  int64_t high = 0;

  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool contains(int64_t value) const { return low <= value && value <= high; }
  // Returns high - low. The result is unsigned, so that it cannot overflow.
  [[nodiscard]] uint64_t span() const { return static_cast<uint64_t>(high) - static_cast<uint64_t>(low); }
  // Returns low + offset.
  [[nodiscard]] int64_t at(uint64_t offset) const {
    return static_cast<int64_t>(static_cast<uint64_t>(low) + offset);
  }
  // Returns the number within the bounds that is closest to `value`. The bounds must not be empty.
  [[nodiscard]] int64_t clamp(int64_t value) const { return value < low ? low : std::min(value, high); }
  [[nodiscard]] Bounds intersect(Bounds other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
};
constexpr Bounds kAnyNumber{INT64_MIN, INT64_MAX};

// A size, such as the length of a list. It is usually one expression, which both `low` and `high` hold. If
// `chosen` is true, the size was written as `int(low, high)`: it is anywhere in that range, and the input
// does not state it.
struct Count {
  Expression low;
  Expression high;
  bool chosen = false;
};

// The types `int` and `real`, and a `choice` among ranges of integers. A real and its bounds are stored as
// integers scaled by 10^decimals.
struct Number {
  Expression low;
  Expression high;
  int decimals = 0;
  // The minimum number of digits. A shorter number is padded with leading zeros.
  int width = 0;
  // The ranges of a choice such as `choice(-1, 1..n)`; empty for other numbers. A value must lie in one of
  // these pieces, and `low` and `high` are their overall minimum and maximum.
  std::vector<Number> pieces;
  // How many of the last decimals may be left out. It is 2 for `real(0, 1, 1..3)`.
  int optional_decimals = 0;

  [[nodiscard]] int min_decimals() const { return decimals - optional_decimals; }
};

// An `int` whose bounds exceed 64 bits.
struct BigNumber {
  Expression low;
  Expression high;
};

// The type `token`: one word made of several parts with fixed text between them, such as a time `09:30`. Its
// Value is the list of the parts' Values.
struct Compound {
  std::vector<std::shared_ptr<const Type>> parts;
  // The fixed text before each part, followed by the text after the last part. Any of them may be empty.
  std::vector<std::string> texts;
};

// The types `const`, `choice` and `char`: one of a list of options.
struct Choice {
  std::vector<Expression> options;
  // The set of characters as the user wrote it, such as "a-z". It is empty for `const` and `choice`.
  std::string set;
};

// The options `like=`, `changes=` and `shuffled` of a list or string. See likeness.h.
struct Likeness {
  Expression source;
  // The maximum number of changes.
  Expression changes;
  bool shuffled = false;
};

// The types `list`, `string` (Form::word) and `line`: items of one type, all on one line.
struct Sequence {
  enum class Form { list, word, line };

  Form form = Form::list;
  Count size;
  std::shared_ptr<const Type> element;
  bool distinct = false;
  bool sorted = false;
  // Whether the string is a balanced bracket sequence. The element's characters are then listed in pairs,
  // each opening bracket followed by its closing bracket.
  bool balanced = false;
  // The slot that holds the position of the current item, from 1, if `index=` names one.
  std::optional<Slot> index;
  WhereCondition condition;
  std::optional<Likeness> like;
};

// One argument of a `shuffle`: the single value `first`, `count` copies of it, or the numbers from `first` to
// `last`.
struct ShufflePart {
  Expression first;
  std::optional<Expression> last;
  std::optional<Expression> count;
};

// The type `shuffle`: exactly the values of its parts, in any order.
struct Shuffle {
  std::vector<ShufflePart> parts;
  // In a grid, the type of the cells that the parts leave over. It is null without `fill=`.
  std::shared_ptr<const Type> fill;
  // Whether the values are written without spaces, as in `string(shuffle(...))`.
  bool joined = false;
  std::optional<Slot> index;
  WhereCondition condition;
};

// The type `grid`: a table with one line for each row.
struct Grid {
  Count rows;
  Count columns;
  // The type of each cell, or a Shuffle that fills the whole grid.
  std::shared_ptr<const Type> element;
  // Whether the cells are characters, which are written without spaces.
  bool joined = false;
  bool symmetric = false;
  // The type of the cells on the main diagonal, or null if `element` applies there too.
  std::shared_ptr<const Type> diagonal;
  // The value of the cells that a path cannot enter. A path steps between the four neighbours of a cell. A
  // grid with a wall must have the paths that `connected`, `from` and `to` describe.
  std::optional<Value> wall;
  // Whether all cells that are not walls must be connected. If not, one path is required, from `from` to
  // `to`.
  bool connected = false;
  // The path starts at the first cell with the value `from`, or by default at the top left. It ends at the
  // first cell with the value `to`, or by default at the bottom right.
  std::optional<Value> from;
  std::optional<Value> to;

  [[nodiscard]] const Type& cell(size_t row, size_t column) const {
    return diagonal && row == column ? *diagonal : *element;
  }
};

// The types `tree` and `graph`: a list of edges, one on each line.
struct Graph {
  Count vertices;
  // The number of edges. It is empty for a `tree`, which is how code tells a tree from a graph.
  std::optional<Count> edges;
  // The number of the first vertex: 0 or 1.
  int64_t base = 1;
  bool connected = false;
  bool simple = false;
  bool directed = false;
  bool acyclic = false;
  bool no_loops = false;
  // Whether each edge lists its lower vertex first.
  bool ordered = false;
  bool bipartite = false;
  // Whether the graph is strongly connected.
  bool strong = false;
  // If both `from` and `to` are given, there must be a path between those two vertices. With only `from`,
  // there must be a path from it to every vertex, and with only `to`, from every vertex to it.
  std::optional<Expression> from;
  std::optional<Expression> to;
  std::vector<std::shared_ptr<const Type>> weights;

  // Returns whether the edges must contain a spanning tree, so that no vertex can be left isolated.
  [[nodiscard]] bool is_spanned() const { return connected || strong || from.has_value() != to.has_value(); }
};

// The type of a field, or of a part of one, such as `int(1, n)` or `list(n, char("a-z"))`.
struct Type {
  std::variant<Number, Choice, Sequence, Shuffle, Grid, Graph, BigNumber, Compound> form;
  // The type as the user wrote it, for messages.
  std::string source;
  Location where;

  template <typename Form>
  [[nodiscard]] const Form* as() const {
    return std::get_if<Form>(&form);
  }
  // Returns whether a value is a single 64-bit number or a single option of a choice.
  [[nodiscard]] bool is_scalar() const { return as<Number>() != nullptr || as<Choice>() != nullptr; }
  // Returns whether a value is written without spaces: a scalar, a big number, a string or a `token`.
  [[nodiscard]] bool is_word() const;
  [[nodiscard]] bool spans_lines() const { return as<Grid>() != nullptr || as<Graph>() != nullptr; }
  [[nodiscard]] StaticType static_type() const;
};

Bounds bounds_of(const Count& count, const Environment& environment);
inline Bounds bounds_of(const Number& number, const Environment& environment) {
  return {evaluate_number(number.low, environment), evaluate_number(number.high, environment)};
}

// Words the number of decimals of a real, as in "2 decimals" or "0 to 3 decimals".
std::string decimals_phrase(const Number& number);

// Returns the ranges within `bounds` that the number may lie in: sorted, not empty, and with overlaps merged.
std::vector<Bounds> pieces_of(const Number& number, Bounds bounds, const Environment& environment);

// Returns the index of each letter among the options of `characters`.
std::vector<int64_t> positions_in(const Choice& characters, std::span<const Value> letters);

// Turns a bracket sequence of even length into a balanced one. It goes from left to right and changes a
// bracket only where it must, so a balanced sequence stays the same. Bracket 2k opens a pair and 2k + 1
// closes it.
void balance(std::span<int64_t> brackets);

// Returns how many values a part stands for. A range that runs backwards has none. A negative count is
// returned as it is, for the caller to report.
Int128 size_of(const ShufflePart& part, const Environment& environment);
Int128 size_of(const Shuffle& shuffle, const Environment& environment);
// Returns the values of all the parts, in the order written. Check first that size_of() is small enough.
std::vector<Value> values_of(const Shuffle& shuffle, const Environment& environment);

// Returns the minimum and maximum number of edges that a graph with these flags and this many vertices can
// have.
Bounds possible_edges(const Graph& graph, int64_t vertices);

}  // namespace judge::input

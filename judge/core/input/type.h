#pragma once

// The types of the input language. docs/input-language.md says what each means.

#include <memory>
#include <optional>
#include <variant>

#include "judge/core/input/where.h"

namespace judge::input {

struct Type;

// Both ends included.
struct Bounds {
  int64_t low = 0;
  int64_t high = 0;

  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool contains(int64_t value) const { return low <= value && value <= high; }
  // high - low, which always fits.
  [[nodiscard]] uint64_t span() const { return static_cast<uint64_t>(high) - static_cast<uint64_t>(low); }
  [[nodiscard]] int64_t at(uint64_t offset) const {
    return static_cast<int64_t>(static_cast<uint64_t>(low) + offset);
  }
  // The value closest to `value`. The bounds must not be empty.
  [[nodiscard]] int64_t clamp(int64_t value) const { return value < low ? low : value > high ? high : value; }
  [[nodiscard]] Bounds intersect(Bounds other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
};
constexpr Bounds kAnyNumber{INT64_MIN, INT64_MAX};

// A size: either an expression, held in both `low` and `high`, or chosen between the two and not printed.
struct Count {
  Expression low;
  Expression high;
  bool chosen = false;
};

// int, real, and a choice among ranges
struct Number {
  Expression low;
  Expression high;
  int decimals = 0;
  int width = 0;               // the least number of digits, made up with zeros
  std::vector<Number> pieces;  // if any, a value is in one of them; `low` and `high` are then the outermost
};

// An int whose bounds pass 64 bits.
struct BigNumber {
  Expression low;
  Expression high;
};

// token: words with fixed text between them. Its value is the list of theirs.
struct Compound {
  std::vector<std::shared_ptr<const Type>> parts;
  std::vector<std::string> texts;  // before each part, and after the last
};

// const, choice and char
struct Choice {
  std::vector<Expression> options;
  std::string set;  // as written, for char
};

// list, string and line
struct Sequence {
  enum class Form { list, word, line };

  Form form = Form::list;
  Count size;
  std::shared_ptr<const Type> element;
  bool distinct = false;
  bool sorted = false;
  bool balanced =
      false;  // the characters are pairs of brackets, each opening one followed by its closing one
  std::optional<Slot> index;
  WhereCondition condition;
};

// `count` copies of `first`, or the numbers from `first` to `last`.
struct ShufflePart {
  Expression first;
  std::optional<Expression> last;
  std::optional<Expression> count;
};

struct Shuffle {
  std::vector<ShufflePart> parts;
  std::shared_ptr<const Type> fill;  // only in a grid
  bool joined = false;               // written without spaces
  std::optional<Slot> index;
  WhereCondition condition;
};

struct Grid {
  Count rows;
  Count columns;
  std::shared_ptr<const Type> element;  // a Shuffle fills the whole grid
  bool joined = false;
  bool symmetric = false;
  std::shared_ptr<const Type> diagonal;  // in place of `element` there
  // Steps go to the four neighbours, but not onto a wall. Either all the other cells are connected, or there
  // is a path between the first cells with these values, which are otherwise the first and the last of the
  // grid.
  std::optional<Value> wall;
  bool connected = false;
  std::optional<Value> from;
  std::optional<Value> to;

  [[nodiscard]] const Type& cell(size_t row, size_t column) const {
    return diagonal && row == column ? *diagonal : *element;
  }
};

// tree and graph
struct Graph {
  Count vertices;
  std::optional<Count> edges;  // a tree has none
  int64_t base = 1;
  bool connected = false;
  bool simple = false;
  bool directed = false;
  bool acyclic = false;
  bool no_loops = false;
  bool ordered = false;  // each edge names its lower end first
  bool bipartite = false;
  bool strong = false;
  // With both, there is a path from one to the other. With one, to or from every vertex.
  std::optional<Expression> from;
  std::optional<Expression> to;
  std::vector<std::shared_ptr<const Type>> weights;

  // Whether every vertex has to be on an edge.
  [[nodiscard]] bool is_spanned() const { return connected || strong || from.has_value() != to.has_value(); }
};

struct Type {
  std::variant<Number, Choice, Sequence, Shuffle, Grid, Graph, BigNumber, Compound> form;
  std::string source;  // as written
  Location where;

  template <typename Form>
  [[nodiscard]] const Form* as() const {
    return std::get_if<Form>(&form);
  }
  [[nodiscard]] bool is_scalar() const { return as<Number>() != nullptr || as<Choice>() != nullptr; }
  // Whether it is written as one token: a scalar, a big number, a string or a compound.
  [[nodiscard]] bool is_word() const;
  [[nodiscard]] bool spans_lines() const { return as<Grid>() != nullptr || as<Graph>() != nullptr; }
  [[nodiscard]] StaticType static_type() const;
};

Bounds bounds_of(const Count& count, const Environment& environment);
inline Bounds bounds_of(const Number& number, const Environment& environment) {
  return {evaluate_number(number.low, environment), evaluate_number(number.high, environment)};
}

// The pieces that are not empty, merged and in order, and within `bounds`.
std::vector<Bounds> pieces_of(const Number& number, Bounds bounds, const Environment& environment);

// Where each letter is among the characters.
std::vector<int64_t> positions_in(const Choice& characters, std::span<const Value> letters);

// Turns a string of brackets of even length into a balanced one, changing only what it must on its way from
// left to right. Brackets are positions among the characters.
void balance(std::span<int64_t> brackets);

// How many values a part stands for. A range that runs backwards has none; a count can be negative.
Int128 size_of(const ShufflePart& part, const Environment& environment);
Int128 size_of(const Shuffle& shuffle, const Environment& environment);
// The values in the order written. Check size_of() first.
std::vector<Value> values_of(const Shuffle& shuffle, const Environment& environment);

// How many edges a graph with these flags can have.
Bounds possible_edges(const Graph& graph, int64_t vertices);

}  // namespace judge::input

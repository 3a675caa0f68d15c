#pragma once

// The types of the input language. docs/input-language.md says what each means.

#include <memory>
#include <optional>
#include <variant>

#include "judge/input/expression.h"

namespace judge::input {

struct Type;

// Both ends included.
struct Bounds {
  int64_t low = 0;
  int64_t high = 0;

  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool holds(int64_t value) const { return low <= value && value <= high; }
  // high - low, which always fits.
  [[nodiscard]] uint64_t span() const { return static_cast<uint64_t>(high) - static_cast<uint64_t>(low); }
  [[nodiscard]] int64_t at(uint64_t offset) const {
    return static_cast<int64_t>(static_cast<uint64_t>(low) + offset);
  }
  // The value closest to `value`. The bounds must not be empty.
  [[nodiscard]] int64_t nearest(int64_t value) const {
    return value < low ? low : value > high ? high : value;
  }
  [[nodiscard]] Bounds within(Bounds other) const {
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

// int and real
struct Number {
  Expression low;
  Expression high;
  int decimals = 0;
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
  std::optional<Slot> index;
};

// `count` copies of `first`, or the numbers from `first` to `last`.
struct Part {
  Expression first;
  std::optional<Expression> last;
  std::optional<Expression> count;
};

struct Shuffle {
  std::vector<Part> parts;
  std::shared_ptr<const Type> fill;  // only in a grid
  bool joined = false;               // written without spaces
};

struct Grid {
  Count rows;
  Count columns;
  std::shared_ptr<const Type> element;  // a Shuffle fills the whole grid
  bool joined = false;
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
  std::shared_ptr<const Type> weight;
};

struct Type {
  std::variant<Number, Choice, Sequence, Shuffle, Grid, Graph> form;
  std::string source;  // as written
  Location where;

  template <typename Form>
  [[nodiscard]] const Form* as() const {
    return std::get_if<Form>(&form);
  }
  [[nodiscard]] bool is_scalar() const { return as<Number>() != nullptr || as<Choice>() != nullptr; }
  // Whether it is written as one token: a scalar or a string.
  [[nodiscard]] bool is_word() const;
  [[nodiscard]] bool spans_lines() const { return as<Grid>() != nullptr || as<Graph>() != nullptr; }
  [[nodiscard]] Shape shape() const;
};

Bounds bounds_of(const Count& count, const Environment& environment);
Bounds bounds_of(const Number& number, const Environment& environment);

// How many values a part stands for. A range that runs backwards has none; a count can be negative.
Wide size_of(const Part& part, const Environment& environment);
Wide size_of(const Shuffle& shuffle, const Environment& environment);
// The values in the order written. Check size_of() first.
std::vector<Value> values_of(const Shuffle& shuffle, const Environment& environment);

// How many edges a graph with these flags can have.
Bounds possible_edges(const Graph& graph, int64_t vertices);

}  // namespace judge::input

#pragma once

// A problem's input, described once. generate.h, read.h, write.h and describe.h all work from this.

#include "judge/core/input/layout.h"
#include "judge/core/input/outline.h"
#include "judge/core/input/scope.h"
#include "judge/core/input/type.h"
#include "judge/core/support/units.h"

namespace judge::input {

// No input may be larger than either.
constexpr int64_t kMaxValues = 32'000'000;
constexpr Size kMaxInputSize = mib(256);

struct Item;
// A block's value is a list with one value for each of its items.
using Block = std::vector<Item>;

// One named value of a line.
struct Field {
  std::string name;
  Slot slot = 0;
  std::shared_ptr<const Type> type;
  bool ends_line = true;
};

// A cap on an expression's total over the rounds of a repeat.
struct SumLimit {
  Expression term;
  Expression limit;
};

// Its value is the list of its rounds' values.
struct Repeat {
  std::optional<Count> count;  // none: to the end of the input, or to the line `until`
  std::optional<std::string> until;
  std::optional<Slot> index;
  Block body;
  std::vector<Slot> distinct;  // ascending
  std::vector<SumLimit> sum_limits;
  WhereCondition condition;
  std::optional<Layout> layout;
};

// Its value is a list of two: the number of the branch, and that branch's value.
struct OneOf {
  std::vector<Block> branches;
  std::vector<std::string> keywords;  // what each starts with
};

// Its value is zero.
struct Require {
  Expression condition;
};

// Gives a value to a name that is not in the input. Its own value is zero.
struct Let {
  Slot slot = 0;
  Expression value;
};

struct Item {
  std::variant<Field, Repeat, OneOf, Require, Let> form;
  Location where;

  template <typename Form>
  [[nodiscard]] const Form* as() const {
    return std::get_if<Form>(&form);
  }
};

struct Description {
  Block items;
  std::string key;              // equal only for descriptions that were written alike
  std::vector<Slot> variables;  // that `let` sets
  // Whether an input that is generated is sure to be read as it was meant.
  bool is_unambiguous = true;

  // These go by slot. Only a field has a type.
  std::vector<Name> names;
  std::vector<std::shared_ptr<const Type>> types;
  std::vector<bool> is_size;    // whether the length of the input depends on it
  std::vector<bool> is_scaled;  // whether it is a size, or outside any block and a bound of other numbers
  std::vector<bool> is_bound;   // whether it is a size, or the upper bound of other numbers
};

// Throws UserError.
Description compile(const Outline& outline);

}  // namespace judge::input

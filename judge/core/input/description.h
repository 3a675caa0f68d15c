#pragma once

// The input language. A problem describes its input once, under `input:`, and the judge generates tests,
// validates inputs, shrinks counterexamples and words the statement's constraints from that one description.
// docs/setter/input-language.md is the user's reference.
//
// A description goes through these steps:
// 1. Parse. The YAML loader, or parse_inline() for the command line, splits the text into an Outline
//    (outline.h): a tree of lines and blocks whose types and expressions are still text.
// 2. Compile. compile() parses those types and expressions (parsers.h), resolves names, checks static types
//    and folds constants. The result is a Description, which never changes afterwards.
// 3. Read and write. read() (read.h) validates the text of an input and returns it as a Value, a tree that
//    mirrors the description. write() (write.h) turns such a Value back into text. The generator
//    (generate/generate.h) writes its values through the same Writer.
//
// Every name gets a slot: an index, assigned in the order in which names are declared. Expressions refer to
// slots rather than to names, and an Environment is a vector with the current value of each slot. Code that
// walks a description stores each value in its slot as it goes, so a later bound such as `int(1, n)` is
// evaluated without any look-up. A name inside a repeat has a single slot, which each iteration overwrites.
// Because a name can only be used after its declaration, the highest slot in an expression is the last to get
// its value.
//
// To add a type:
// - Define its struct in type.h, add it to Type::form, and give it a static type in type.cpp.
// - Add its keyword to the table in TypeParser::type().
// - Read it in TypeReader, write it in write.cpp and generate it in TypeGenerator.
// - Handle it in note_sizes() and reads_back() in description.cpp, in target_in() in narrowing.cpp, and in
//   generate/fit.cpp.
// - Handle it in the other layers that walk types: statement/describe.cpp, search/shrink, commands/validate,
//   and exchange/description_data.cpp with the exported Python validator. A search for `Compound` finds the
//   places.
// - Add an example to tests/input/constructs.cpp, whose descriptions are generated and read back.

#include "judge/core/input/layout.h"
#include "judge/core/input/outline.h"
#include "judge/core/input/scope.h"
#include "judge/core/input/type.h"
#include "judge/core/support/units.h"

namespace judge::input {

// The maximum number of values in one input, and the maximum size of its text.
constexpr int64_t kMaxValues = 32'000'000;
constexpr Size kMaxInputSize = mib(256);

struct Item;
// A sequence of items: a whole description, the body of a repeat, or a branch of a `one_of`. A block's Value
// is a list with one Value for each item.
using Block = std::vector<Item>;

// One named value of a line, such as `n: int(1, 9)`.
struct Field {
  std::string name;
  Slot slot = 0;
  std::shared_ptr<const Type> type;
  bool ends_line = true;
  // For a `line`, or a list whose size is not stated, the number of words that follow it on its line.
  size_t words_after = 0;
};

// One entry of a repeat's `sum:`. The total of `term` over all iterations must not exceed `limit`.
struct SumLimit {
  Expression term;
  Expression limit;
};

// A `repeat`: a block that occurs several times in a row. Its Value is a list with one Value for each
// iteration.
struct Repeat {
  // The number of iterations. It is empty for `repeat: eof`, which runs to the end of the input, or up to a
  // line that equals `until`.
  std::optional<Count> count;
  std::optional<std::string> until;
  // The slot that holds the number of the current iteration, from 1, if `index:` names one.
  std::optional<Slot> index;
  Block body;
  // The slots whose combination of values must differ in every iteration, in ascending order.
  std::vector<Slot> distinct;
  std::vector<SumLimit> sum_limits;
  WhereCondition condition;
  std::optional<Layout> layout;
};

// A `one_of`: a choice between blocks. Its Value is a list of two: the index of the branch, and that branch's
// Value.
struct OneOf {
  std::vector<Block> branches;
  // The constant that each branch starts with, by which the reader tells the branches apart.
  std::vector<std::string> keywords;
};

// A `require`: a condition on earlier values. It has no text in the input, and its Value is zero.
struct Require {
  Expression condition;
};

// A `let`, which assigns to a variable: a name that is not in the input. The item's own Value is zero.
struct Let {
  Slot slot = 0;
  Expression value;
};

// One element of a block, with its place in the problem file.
struct Item {
  std::variant<Field, Repeat, OneOf, Require, Let> form;
  Location where;

  template <typename Form>
  [[nodiscard]] const Form* as() const {
    return std::get_if<Form>(&form);
  }
};

// A compiled description of a problem's input.
struct Description {
  Block items;
  // A hash of the description's source text, for use in cache keys.
  std::string key;
  // The slots that `let` assigns to.
  std::vector<Slot> variables;
  // Whether every generated input is certain to be read back as the values that it was written from. A size
  // that the input does not state, for example, can make a description ambiguous.
  bool is_unambiguous = true;

  // Every name of the description, indexed by slot.
  std::vector<Name> names;
  // The type of each slot. It is null for a slot that is not a field, such as a variable or an index.
  std::vector<std::shared_ptr<const Type>> types;
  // For each slot, whether it is a size: a number that the length of the input depends on.
  std::vector<bool> is_size;
  // For each slot, whether the generator draws it like a size, so that it grows from small tests to large
  // ones. That applies to sizes, and to top-level numbers that are the upper bound of other numbers.
  std::vector<bool> is_scaled;
  // For each slot, whether it is a size or occurs in the upper bound of another number.
  std::vector<bool> is_bound;
};

// Parses and checks the types and expressions of an outline. Throws UserError, with the place of the mistake.
Description compile(const Outline& outline);

}  // namespace judge::input

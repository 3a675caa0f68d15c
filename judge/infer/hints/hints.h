#pragma once

// What one source says about an input. A statement, a checktestdata program and a program's reads are all
// turned into Hints. Nothing in them is trusted: the samples decide which hints are used.

#include <map>
#include <set>

#include "judge/core/ctd/program.h"
#include "judge/core/toolchain/language.h"
#include "judge/infer/term.h"

namespace judge::infer {

// Where a part of a description comes from.
enum class Basis { checktestdata, validator, statement, program, guess };

// A value that the source says is in the input.
struct Declaration {
  enum class Kind { unknown, integer, real, string };
  enum class Layout { unknown, single, list };

  // The name is empty if the source gives none. A single value keeps its subscript, so x_1 is "x1".
  std::string name;
  // The name without any subscript.
  std::string base;
  // The place in the source, on the same scale as Relation::position.
  size_t position = 0;
  Kind kind = Kind::unknown;
  Layout layout = Layout::unknown;
  // The counts of the loops around the value, from the outermost in. A count that is not known is an
  // ellipsis.
  std::vector<Term> loops;
  // The number of items, if the value is a list.
  std::optional<Term> list_length;
  // Whether the value is the first on its line, if that is known.
  std::optional<bool> starts_line;
  // Whether this may well be no part of the input, as with a name that a statement mentions in passing.
  bool is_doubtful = false;
  // The largest number of decimals of a real, if it is stated.
  std::optional<int> decimals;
  // The characters that a string may have. There may be several readings.
  std::vector<std::string> alphabets;
  // The only words or numbers that the value can be, if those are stated.
  Strings options;
};

struct Relation {
  enum class Op { less, less_equal, equal, not_equal };

  Term left;
  Op op = Op::less_equal;
  Term right;
  // A name in the relation means the latest declaration of that name up to this place.
  size_t position = 0;
  // A relation that comes from loose wording is used only where no other gives a bound.
  bool is_fallback = false;
};

// Something that holds for a value, or for the values of one line together.
struct Property {
  enum class Kind { distinct, permutation, ascending, descending, even, odd, prime };

  Kind kind = Kind::distinct;
  // The indices of the declarations that it is about.
  std::vector<size_t> subjects;
};

// A limit on the total of a term over all the test cases of an input.
struct SumLimit {
  // This is an ellipsis for "the total length" of strings that have no name.
  Term term;
  Term limit;
  size_t position = 0;
};

struct Hints {
  Basis basis = Basis::statement;
  // The values in the order in which they are in the input.
  std::vector<Declaration> declarations;
  std::vector<Relation> relations;
  std::vector<Property> properties;
  std::vector<SumLimit> sum_limits;
  // The flags of the input language that a graph in the input is said to have, such as "connected".
  std::set<std::string> graph_flags;
  // The forms of lines that start with a keyword, such as "add x y": the declarations that follow each
  // keyword. A keyword may have several readings.
  std::multimap<std::string, std::vector<size_t>> line_forms;

  // Returns the indices of the declarations that a name may refer to. There are several if, for example, the
  // name is x_i and the input has x_1 and x_2.
  [[nodiscard]] std::vector<size_t> resolve(const Term& name, size_t position) const;
};

// Reads a statement in plain text, Markdown or LaTeX.
Hints statement_hints(std::string_view statement);
Hints checktestdata_hints(const ctd::Program& program);
// Reads how a solution or a validator in C, C++, Java or Python reads its input.
Hints program_hints(std::string_view source, Syntax syntax);

}  // namespace judge::infer

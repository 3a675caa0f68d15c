#pragma once

// Small changes to a C, C++ or Python source, each a slip that a person might make. They are made on tokens,
// so some do not compile.

#include "judge/core/toolchain/language.h"

namespace judge {

struct Replacement {
  std::string file;
  size_t offset = 0;
  size_t length = 0;
  std::string text;
};

struct Mutation {
  enum class Kind { width, comparison, off_by_one, extreme, constant };

  Kind kind = Kind::comparison;
  std::string change;                     // "'<' to '<='"
  std::vector<Replacement> replacements;  // in the order of the sources; the first is its place
};

// In the order of the sources.
std::vector<Mutation> find_mutations(const FileSet& sources, Syntax syntax);

void mutate(const Mutation& mutation, FileSet& sources);

}  // namespace judge

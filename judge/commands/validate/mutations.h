#pragma once

// Finds mutations of a C, C++ or Python source: small changes that imitate a person's mistakes. They are made
// on tokens, without parsing, so some of them do not compile.

#include "judge/core/toolchain/language.h"

namespace judge {

// An edit that replaces `length` bytes at `offset` in a file with `text`.
struct Replacement {
  std::string file;
  size_t offset = 0;
  size_t length = 0;
  std::string text;
};

// One mistake, as the edits that put it into the source.
struct Mutation {
  enum class Kind { width, comparison, off_by_one, extreme, constant };

  Kind kind = Kind::comparison;
  // The change in words, such as "'<' to '<='".
  std::string change;
  // The edits, sorted by file and offset. Reports give the first edit as the mutation's location.
  std::vector<Replacement> replacements;
};

// Returns the mutations in source order. A mutation that narrows all 64-bit integers at once may come last.
std::vector<Mutation> find_mutations(const FileSet& sources, Syntax syntax);

// Applies the mutation to the sources.
void mutate(const Mutation& mutation, FileSet& sources);

}  // namespace judge

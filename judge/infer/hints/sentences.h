#pragma once

// The sentences of a statement, and the two readers that turn them into hints.

#include "judge/infer/hints/hints.h"
#include "judge/infer/hints/words.h"

namespace judge::infer {

constexpr size_t kMaxDeclarations = 100;

struct Sentence {
  // The sentence without its comparisons.
  std::vector<Word> words;
  std::vector<Relation> relations;
  // The sentence's number, which is the position of everything that it declares or states.
  size_t position = 0;
};

// Adds the values that the sentences of an input section introduce, such as "The next n lines contain two
// integers l and r".
void read_declarations(std::span<const Sentence> sentences, Hints& hints);

// Adds what a sentence says in words about values that are already declared, such as "All a_i are distinct"
// or "Each number is from 1 to 100".
void read_phrases(const Sentence& sentence, Hints& hints);

}  // namespace judge::infer

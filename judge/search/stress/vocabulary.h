#pragma once

// A problem's special cases are usually spelled out somewhere: the statement asks about the word "hello", or
// a solution compares with 1000. Random values would hardly ever hit those, so a search collects them.

#include "judge/core/generate/style.h"
#include "judge/core/input/description.h"
#include "judge/core/input/random.h"
#include "judge/core/toolchain/sources.h"

namespace judge {

// The words and numbers that a problem and its programs mention. What is added first is used most.
class Vocabulary {
 public:
  // Adds a program's constants, and the words in its literals.
  void add_program(const Sources& sources);
  // Adds a statement's numbers, and the words that it quotes, sets as code or writes in capitals.
  void add_statement(std::string_view text);
  // Adds the first numbers and words of a sample's input or answer.
  void add_sample(std::string_view text);

  // Makes a style use a few of the words or numbers: as values, as a size, or to spell strings.
  void apply(const input::Description& description, input::Style& style, input::Random& random) const;

  [[nodiscard]] const std::vector<int64_t>& numbers() const { return numbers_; }
  [[nodiscard]] const Strings& words() const { return words_; }

 private:
  void add_numbers(const std::vector<int64_t>& numbers);
  void add_words_of(std::string_view phrase);

  std::vector<int64_t> numbers_;
  Strings words_;
};

// Returns the distinct integers above 2 that the source spells out, in order. Short expressions such as
// 1e9 + 7 and (1 << 61) - 1 are evaluated.
std::vector<int64_t> constants_in(const Sources& sources);

}  // namespace judge

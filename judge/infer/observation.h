#pragma once

#include <cmath>

#include "judge/infer/structure.h"

namespace judge::infer {

// The lowest and the highest of some numbers.
struct Range {
  Number low = kInfinity;
  Number high = -kInfinity;

  void include(Number value);
};

// A summary of the values that a field has in some inputs.
struct Observation {
  static constexpr size_t kMaxWords = 8;

  size_t count = 0;
  // Whether every value is a number. `values` and `decimals` mean something only if so.
  bool is_numeric = true;
  Range values;
  Range decimals;
  Range lengths;
  // The numbers of items, if the field is a list.
  Range sizes;
  std::set<char> characters;
  // The different values. The set stops growing once it has more than kMaxWords.
  std::set<std::string, std::less<>> words;

  // A word such as 09:30 is numbers with fixed marks between them. If all values have the same marks,
  // `pattern` is such a word with '0' for each number, and the vectors have an entry for each number.
  std::optional<std::string> pattern;
  std::vector<Range> part_values;
  std::vector<Range> part_lengths;
};

// Returns an observation of each field. The structure has to read the samples.
std::vector<Observation> observe(const Structure& structure, const std::vector<Sample>& samples);

}  // namespace judge::infer

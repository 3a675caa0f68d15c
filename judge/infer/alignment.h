#pragma once

// Matches the fields of a structure with the values that a source declares.
//
// A source may miss a value, or declare one that is not in the input, so this is an alignment of two
// sequences as in an edit distance. The cost of a match is low if the two agree on loops, type and bounds.

#include "judge/infer/structure.h"

namespace judge::infer {

// What the samples show of a field, as far as that helps to recognise it.
struct Appearance {
  // The number of loops around the field, plus one if it is a list.
  size_t dimensions = 0;
  bool starts_line = false;
  bool is_list = false;
  // The range of the field's values. It is empty if they are not all numbers.
  std::optional<std::pair<Number, Number>> range;
  // Whether this stands for a whole line with keywords, which may account for any number of declarations.
  bool has_keywords = false;
};

class Aligner {
 public:
  // Item d is the least cost at which the fields so far can be matched with the first d declarations.
  using Row = std::vector<double>;

  // The hints must outlive the Aligner.
  explicit Aligner(const Hints& hints);

  // Returns the row for no fields.
  [[nodiscard]] Row first_row() const;
  // Returns the row with one more field.
  [[nodiscard]] Row next_row(const Row& row, const Appearance& field) const;

  struct Alignment {
    // For each field, the index of its declaration if it has one.
    std::vector<std::optional<size_t>> declarations;
    // The index of the first declaration after those that the fields account for.
    size_t next = 0;
  };
  // Whether more fields may follow, which could account for the last declarations.
  enum class Extent { prefix, whole };
  [[nodiscard]] Alignment align(const std::vector<Appearance>& fields, Extent extent) const;

  [[nodiscard]] const Hints& hints() const { return hints_; }

 private:
  [[nodiscard]] double match_cost(const Appearance& field, size_t declaration) const;
  [[nodiscard]] double skip_cost(size_t declaration) const;

  const Hints& hints_;
  // How much the source is trusted. All costs are multiplied by it.
  double weight_;
  // The constant bounds that the source states for each declaration.
  std::vector<std::pair<Number, Number>> ranges_;
};

// Replaces the names in a term of the hints by fields. `declarations` gives each field's declaration. A name
// may stand for several fields, as x_i does for x_1 and x_2, so there may be several results. There are none
// if some name stands for no field.
std::vector<Term> with_fields(const Term& term, size_t position, const Hints& hints,
                              const std::vector<std::optional<size_t>>& declarations);

// Returns the declaration of each field of a structure that reads all the samples.
std::vector<std::optional<size_t>> declarations_of(const Structure& structure,
                                                   const std::vector<Sample>& samples, const Hints& hints);

// Widens the appearance's range to include the words, or empties it if one is not a number. `is_first` says
// that these are the first words that are seen of the field.
void include_words(Appearance& appearance, Words words, bool is_first);

}  // namespace judge::infer

#pragma once

// Which programs for one problem are alike.

#include <set>
#include <unordered_map>

#include "judge/commands/grade/winnowing.h"

namespace judge {

struct SimilarPair {
  size_t first = 0;
  size_t second = 0;
  double score = 0;                 // from 0 to 1
  bool counts_common_code = false;  // as both have hardly any other
};

// A stretch of one source that the other has too, as offsets.
struct SharedPassage {
  std::pair<size_t, size_t> first;
  std::pair<size_t, size_t> second;
};

// Fingerprints count for more the fewer programs have them, and for nothing if most do or the starter code
// does. What most programs have may also be a solution that most have copied. The sign of that is that they
// have hardly anything else, so such programs are compared whole too. Time and memory are linear in the
// number of programs.
class SimilarityIndex {
 public:
  void ignore(std::string_view starter, const Language& language);
  // Programs are numbered as they are added. An accepted one is no starter code that was handed back
  // unchanged.
  void add(std::string_view source, const Language& language, bool is_accepted = false);

  // The most alike first: `most` pairs, and one more for each copy of a common solution. An easy task has few
  // solutions, so pairs that share only common code follow the others, unless even their names and comments
  // are the same. Call it once, after the last add().
  std::vector<SimilarPair> rank(size_t most);

  // After rank(): the programs that are copies of a common solution.
  [[nodiscard]] const std::set<size_t>& common_copies() const { return common_copies_; }

  // After rank(), in the order of the first source.
  [[nodiscard]] std::vector<SharedPassage> passages(const std::vector<KGramHash>& first,
                                                    const std::vector<KGramHash>& second,
                                                    bool with_common_code = false) const;

 private:
  struct Holders {
    std::vector<uint32_t> programs;
    double weight = 0;
  };

  void weigh();
  [[nodiscard]] std::vector<uint32_t> candidates_for(uint32_t program) const;
  [[nodiscard]] double score_of(size_t first, size_t second) const;
  [[nodiscard]] std::vector<const Holders*> shared_prints(size_t first, size_t second) const;
  [[nodiscard]] size_t own_prints(size_t program) const;
  [[nodiscard]] bool has_only_common_code(size_t program) const;
  [[nodiscard]] bool fill_the_same_gap(size_t first, size_t second) const;
  [[nodiscard]] std::vector<SimilarPair> copies_of_common_code() const;

  std::set<uint64_t> ignored_;
  std::unordered_map<uint64_t, Holders> holders_;
  // By program.
  std::vector<std::vector<const Holders*>> prints_;  // sorted
  std::vector<std::string> families_;                // of languages
  std::vector<bool> accepted_;
  std::vector<std::string> text_hashes_;  // without white space
  std::vector<double> weights_;
  std::set<size_t> common_copies_;
};

}  // namespace judge

#pragma once

// Ranks pairs of programs for one problem by how alike they are, to help a teacher find copies.
// docs/teacher/similarity.md describes what it finds, and has measurements.
//
// Each program is reduced to a set of fingerprints, which are hashes of short token sequences that survive
// renaming and reformatting (see winnowing.h). Sharing a rare fingerprint is strong evidence of copying, and
// sharing a frequent one is weak evidence. So a fingerprint that `count` of `n` programs have gets the weight
// log(1 + n / count), with `count` taken as at least 2. Starter code is left out, and "common code", which
// most of the class has, gets the weight zero. A pair's score is the weight of the fingerprints that both
// programs have, divided by the geometric mean of their total weights.
//
// Scoring every pair would take quadratic time. Instead, an inverted index lists the programs that have each
// fingerprint. Each program is scored only against the few programs with which it shares the most weight
// there, so time and memory are linear in the number of programs.
//
// Ignoring common code would hide the worst case, in which most of the class has copied one solution. The
// sign of that case is that programs have hardly anything but common code. Such programs are compared a
// second time, with all fingerprints counting equally.
//
// To see through another kind of disguise, change how winnowing.cpp normalises tokens. After changing that or
// any threshold, run `scripts/benchmark similarity` and `scripts/benchmark copies`.

#include <set>
#include <unordered_map>

#include "judge/commands/grade/winnowing.h"

namespace judge {

// Two programs that are alike. `first` and `second` are their numbers, with the smaller number first.
struct SimilarPair {
  size_t first = 0;
  size_t second = 0;
  // The similarity, from 0 for nothing in common to 1 for the same fingerprints.
  double score = 0;
  // Whether the score includes code that most of the class has, because both programs have hardly any other
  // code.
  bool counts_common_code = false;
};

// A passage that two sources have in common. Each member is the passage's range of byte offsets, [begin,
// end), in one of the sources.
struct SharedPassage {
  std::pair<size_t, size_t> first;
  std::pair<size_t, size_t> second;
};

// An index of the fingerprints of all programs for one problem. Call ignore() for the starter code, then
// add() for each program, and then rank().
class SimilarityIndex {
 public:
  // Excludes the fingerprints of starter code from all programs that are added afterwards.
  void ignore(std::string_view starter, const Language& language);
  // Adds a program. Programs are numbered from 0 in the order they are added. `is_accepted` says that the
  // program passed the tests, and so cannot be starter code that was handed back unchanged.
  void add(std::string_view source, const Language& language, bool is_accepted = false);

  // Returns the similar pairs, with the most alike first. Call it once, after the last add().
  //
  // An easy task has few natural solutions, so pairs that share only common code come after all other pairs,
  // unless even their names and comments are the same. Each of these two parts of the list has at most
  // `max_pairs` pairs, plus one for each program in common_copies().
  std::vector<SimilarPair> rank(size_t max_pairs);

  // Returns the programs that are copies of a solution which most of the class has. Call it after rank().
  [[nodiscard]] const std::set<size_t>& common_copies() const { return common_copies_; }

  // Returns the passages that two sources share, in the order of the first source. The arguments are the
  // sources' fingerprints from winnow(). Call it after rank().
  [[nodiscard]] std::vector<SharedPassage> passages(const std::vector<KGramHash>& first,
                                                    const std::vector<KGramHash>& second,
                                                    bool with_common_code = false) const;

 private:
  // The entry for one fingerprint in the inverted index.
  struct FingerprintEntry {
    // The programs that have the fingerprint, in increasing order.
    std::vector<uint32_t> programs;
    // How much the fingerprint counts. It is zero for common code.
    double weight = 0;
  };

  void compute_weights();
  [[nodiscard]] std::vector<uint32_t> candidates_for(uint32_t program) const;
  [[nodiscard]] double score_of(size_t first, size_t second) const;
  [[nodiscard]] std::vector<const FingerprintEntry*> shared_fingerprints(size_t first, size_t second) const;
  [[nodiscard]] size_t count_distinctive(size_t program) const;
  [[nodiscard]] bool has_only_common_code(size_t program) const;
  [[nodiscard]] bool fill_the_same_gap(size_t first, size_t second) const;
  [[nodiscard]] std::vector<SimilarPair> copies_of_common_code() const;

  // The hashes of all token sequences in the starter code.
  std::set<uint64_t> ignored_;
  // The inverted index, by the fingerprint's hash.
  std::unordered_map<uint64_t, FingerprintEntry> entries_;
  // Each program's fingerprints, sorted by address so that two programs' lists can be intersected.
  std::vector<std::vector<const FingerprintEntry*>> fingerprints_;
  // Each program's language family. Languages with the same syntax, such as C and C++, are one family.
  std::vector<std::string> families_;
  // Whether each program passed the tests.
  std::vector<bool> accepted_;
  // The hash of each program's text without white space, which identifies verbatim copies.
  std::vector<std::string> text_hashes_;
  // The sum of the weights of each program's fingerprints.
  std::vector<double> total_weights_;
  std::set<size_t> common_copies_;
};

}  // namespace judge

#include "judge/commands/grade/similarity.h"

#include <algorithm>
#include <cmath>

#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// A score is computed as if the programs had at least this many fingerprints. That lowers the scores of very
// short programs, which are often alike by chance.
constexpr double kMinFingerprints = 6;

// Rounds a score to four decimals.
double rounded_score(double score) { return std::round(1e4 * score) / 1e4; }

// Sorts pairs by falling score, and keeps the first `count`. Among equal scores, pairs of programs with close
// numbers come first, so that a list that is cut short names as many different programs as it can.
void keep_most_alike(std::vector<SimilarPair>& pairs, size_t count) {
  std::ranges::sort(pairs, {}, [](const SimilarPair& pair) {
    return std::tuple(-pair.score, pair.second - pair.first, pair.first);
  });
  pairs.resize(std::min(count, pairs.size()));
}

// Extends a passage by `next` if `next` touches or overlaps it in both sources, and returns whether it did.
// In the first source, `next` must not start before the passage.
bool extend_passage(SharedPassage& passage, const SharedPassage& next) {
  size_t& first_end = passage.first.second;
  auto& [second_begin, second_end] = passage.second;
  const auto [next_first_begin, next_first_end] = next.first;
  const auto [next_second_begin, next_second_end] = next.second;
  if (next_first_begin > first_end || next_second_begin > second_end || next_second_begin < second_begin)
    return false;
  first_end = next_first_end;
  second_end = std::max(second_end, next_second_end);
  return true;
}

}  // namespace

void SimilarityIndex::ignore(std::string_view starter, const Language& language) {
  for (const KGramHash& k_gram : hash_k_grams(starter, language)) ignored_.insert(k_gram.hash);
}

void SimilarityIndex::add(std::string_view source, const Language& language, bool is_accepted) {
  accepted_.push_back(is_accepted);
  std::string text(source);
  std::erase_if(text, is_space);
  text_hashes_.push_back(hash_of({text}));
  const auto program = static_cast<uint32_t>(fingerprints_.size());
  std::vector<const FingerprintEntry*>& program_fingerprints = fingerprints_.emplace_back();
  families_.push_back(language.syntax == Syntax::other ? language.id
                                                       : std::to_string(static_cast<int>(language.syntax)));
  for (const KGramHash& fingerprint : winnow(hash_k_grams(source, language))) {
    if (ignored_.contains(fingerprint.hash)) continue;
    FingerprintEntry& entry = entries_[fingerprint.hash];
    if (!entry.programs.empty() && entry.programs.back() == program) continue;
    entry.programs.push_back(program);
    program_fingerprints.push_back(&entry);
  }
  std::ranges::sort(program_fingerprints);
}

// Sets the weight of each fingerprint, and the total weight of each program. A fingerprint's rarity is
// measured among the programs in the same language family.
void SimilarityIndex::compute_weights() {
  // Code is common if most programs of its family have it, or if all programs do. These minimum counts keep a
  // few students who share code in a small class from counting as a majority.
  constexpr size_t kMinMajority = 5;
  constexpr size_t kMinWholeClass = 3;
  std::map<std::string, size_t> family_sizes;
  for (const std::string& family : families_) ++family_sizes[family];
  for (auto& [hash, entry] : entries_) {
    const size_t count = entry.programs.size();
    const size_t peers = std::max(count, family_sizes[families_[entry.programs.front()]]);
    const bool is_common = (2 * count > peers && count >= kMinMajority) ||
                           (count == fingerprints_.size() && count >= kMinWholeClass);
    entry.weight =
        is_common
            ? 0
            : std::log(1 + static_cast<double>(peers) / static_cast<double>(std::max<size_t>(count, 2)));
  }
  for (const std::vector<const FingerprintEntry*>& fingerprints : fingerprints_) {
    double& sum = total_weights_.emplace_back();
    for (const FingerprintEntry* fingerprint : fingerprints) sum += fingerprint->weight;
  }
}

// Returns the few programs that share the most weight with `program`, relative to their size. If many
// programs have a fingerprint, only those near `program` in that fingerprint's list are counted, which keeps
// the time linear.
std::vector<uint32_t> SimilarityIndex::candidates_for(uint32_t program) const {
  constexpr ptrdiff_t kNeighbours = 20;
  constexpr size_t kMaxCandidates = 20;
  std::unordered_map<uint32_t, double> shared;
  for (const FingerprintEntry* fingerprint : fingerprints_[program]) {
    if (fingerprint->weight == 0) continue;
    const std::vector<uint32_t>& programs = fingerprint->programs;
    const ptrdiff_t position = std::ranges::lower_bound(programs, program) - programs.begin();
    for (auto other = programs.begin() + std::max<ptrdiff_t>(0, position - kNeighbours);
         other != programs.end() && other - programs.begin() <= position + kNeighbours; ++other)
      shared[*other] += fingerprint->weight;
  }
  shared.erase(program);
  std::vector<std::pair<double, uint32_t>> ranked;
  ranked.reserve(shared.size());
  // The scores are negated, so that sorting puts the best candidate first.
  for (const auto& [other, weight] : shared)
    ranked.emplace_back(-weight / std::sqrt(total_weights_[other]), other);
  const auto end = ranked.begin() + static_cast<ptrdiff_t>(std::min(kMaxCandidates, ranked.size()));
  std::partial_sort(ranked.begin(), end, ranked.end());
  std::vector<uint32_t> best;
  std::transform(ranked.begin(), end, std::back_inserter(best),
                 [](const auto& entry) { return entry.second; });
  return best;
}

// Returns the fingerprints that both programs have.
std::vector<const SimilarityIndex::FingerprintEntry*> SimilarityIndex::shared_fingerprints(
    size_t first, size_t second) const {
  std::vector<const FingerprintEntry*> both;
  std::ranges::set_intersection(fingerprints_[first], fingerprints_[second], std::back_inserter(both));
  return both;
}

// Returns the similarity of two programs: their shared weight, divided by the geometric mean of their total
// weights.
double SimilarityIndex::score_of(size_t first, size_t second) const {
  double shared = 0;
  for (const FingerprintEntry* fingerprint : shared_fingerprints(first, second))
    shared += fingerprint->weight;
  const auto peers = static_cast<double>(fingerprints_.size());
  // The divisor is at least the weight of kMinFingerprints fingerprints that only these two programs have.
  const double min_divisor = kMinFingerprints * std::log(1 + peers / 2);
  return rounded_score(shared /
                       std::max(std::sqrt(total_weights_[first] * total_weights_[second]), min_divisor));
}

// Returns the number of a program's distinctive fingerprints, which are those that are not common code.
size_t SimilarityIndex::count_distinctive(size_t program) const {
  return static_cast<size_t>(std::ranges::count_if(
      fingerprints_[program], [](const FingerprintEntry* fingerprint) { return fingerprint->weight > 0; }));
}

// Returns whether a program is all common code, apart from what one or two small edits would change: it has
// only a few distinctive fingerprints, and those are at most a quarter of its fingerprints.
bool SimilarityIndex::has_only_common_code(size_t program) const {
  constexpr size_t kMaxDistinctive = 10;
  const size_t distinctive = count_distinctive(program);
  return !fingerprints_[program].empty() && distinctive <= kMaxDistinctive &&
         4 * distinctive <= fingerprints_[program].size();
}

// Returns whether two programs look like the same starter code with one gap filled in differently. Students
// who fill in a gap all differ in that one place, and keep the same common fingerprints. Students who edit a
// copy do so in different places, so each loses different common fingerprints.
bool SimilarityIndex::fill_the_same_gap(size_t first, size_t second) const {
  constexpr size_t kMinDistinctive = 4;
  constexpr ptrdiff_t kMaxUnsharedCommon = 5;
  std::vector<const FingerprintEntry*> unshared;
  std::ranges::set_symmetric_difference(fingerprints_[first], fingerprints_[second],
                                        std::back_inserter(unshared));
  return std::min(count_distinctive(first), count_distinctive(second)) >= kMinDistinctive &&
         std::ranges::count(unshared, 0.0, &FingerprintEntry::weight) <= kMaxUnsharedCommon;
}

// Compares the programs that have only common code, with all fingerprints counting equally, and returns the
// pairs that look copied. If such programs are the majority, the common code is a solution that they all
// handed in. If they are a minority, it is more likely starter code that they left unchanged, so only
// identical programs that are both accepted are reported.
std::vector<SimilarPair> SimilarityIndex::copies_of_common_code() const {
  constexpr size_t kNeighbours = 20;
  constexpr double kMinScore = 0.7;
  std::map<std::string, std::vector<size_t>> by_family;
  for (size_t program = 0; program < fingerprints_.size(); ++program) {
    if (has_only_common_code(program)) by_family[families_[program]].push_back(program);
  }
  std::vector<SimilarPair> pairs;
  for (const auto& [family, programs] : by_family) {
    const bool are_majority = 2 * std::ssize(programs) > std::ranges::count(families_, family);
    // Each program is compared only with the next few in the list, which keeps the time linear.
    for (size_t position = 0; position < programs.size(); ++position) {
      for (size_t other = position + 1; other < std::min(programs.size(), position + 1 + kNeighbours);
           ++other) {
        const size_t first = programs[position];
        const size_t second = programs[other];
        const double mean_size =
            std::sqrt(static_cast<double>(fingerprints_[first].size() * fingerprints_[second].size()));
        const double score = rounded_score(static_cast<double>(shared_fingerprints(first, second).size()) /
                                           std::max(mean_size, kMinFingerprints));
        const bool are_equal = fingerprints_[first] == fingerprints_[second];
        const bool are_close = are_equal || (score >= kMinScore && !fill_the_same_gap(first, second));
        if (are_majority ? are_close : are_equal && accepted_[first] && accepted_[second])
          pairs.push_back({.first = first, .second = second, .score = score, .counts_common_code = true});
      }
    }
  }
  return pairs;
}

std::vector<SimilarPair> SimilarityIndex::rank(size_t max_pairs) {
  constexpr double kMinScore = 0.1;
  compute_weights();
  std::vector<SimilarPair> pairs;
  std::vector<SimilarPair> common_code_pairs;
  std::set<std::pair<size_t, size_t>> seen;
  for (const SimilarPair& pair : copies_of_common_code()) {
    common_copies_.insert({pair.first, pair.second});
    const bool is_verbatim = text_hashes_[pair.first] == text_hashes_[pair.second];
    if (is_verbatim) {
      pairs.push_back(pair);
      seen.emplace(pair.first, pair.second);
    } else {
      common_code_pairs.push_back(pair);
    }
  }
  for (uint32_t program = 0; program < fingerprints_.size(); ++program) {
    throw_if_interrupted();
    for (const uint32_t other : candidates_for(program)) {
      const auto [first, second] = std::minmax(program, other);
      const double score = score_of(first, second);
      if (score < kMinScore) continue;
      const bool is_new = seen.emplace(first, second).second;
      if (is_new) pairs.push_back({first, second, score});
    }
  }
  std::erase_if(common_code_pairs, [&](const SimilarPair& pair) {
    return seen.contains({pair.first, pair.second});
  });
  for (std::vector<SimilarPair>* list : {&pairs, &common_code_pairs})
    keep_most_alike(*list, max_pairs + common_copies_.size());
  pairs.insert(pairs.end(), common_code_pairs.begin(), common_code_pairs.end());
  return pairs;
}

std::vector<SharedPassage> SimilarityIndex::passages(const std::vector<KGramHash>& first,
                                                     const std::vector<KGramHash>& second,
                                                     bool with_common_code) const {
  // The fingerprints of the second source that are not matched yet. Each hash and start offset maps to the
  // end offset.
  std::map<std::pair<uint64_t, size_t>, size_t> unmatched;
  for (const KGramHash& fingerprint : second)
    unmatched[{fingerprint.hash, fingerprint.begin}] = fingerprint.end;
  std::vector<SharedPassage> found;
  for (const KGramHash& fingerprint : first) {
    const auto entry = entries_.find(fingerprint.hash);
    if (entry == entries_.end() || (entry->second.weight == 0 && !with_common_code)) continue;
    // If the second source has the fingerprint in several places, prefer the first place from the start of
    // the last passage on, which probably continues that passage.
    const auto is_match = [&](auto position) {
      return position != unmatched.end() && position->first.first == fingerprint.hash;
    };
    auto match = unmatched.lower_bound({fingerprint.hash, found.empty() ? 0 : found.back().second.first});
    if (!is_match(match)) match = unmatched.lower_bound({fingerprint.hash, 0});
    if (!is_match(match)) continue;
    const SharedPassage next{{fingerprint.begin, fingerprint.end}, {match->first.second, match->second}};
    unmatched.erase(match);
    if (found.empty() || !extend_passage(found.back(), next)) found.push_back(next);
  }
  return found;
}

}  // namespace judge

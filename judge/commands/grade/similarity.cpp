#include "judge/commands/grade/similarity.h"

#include <algorithm>
#include <cmath>

#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// Programs so short that a few fingerprints are all of them are alike by chance.
constexpr double kMinPrints = 6;

double rounded_score(double score) { return std::round(1e4 * score) / 1e4; }

// Among equals, neighbours come first, so that a list that is cut short names as many programs as it can.
void keep_most_alike(std::vector<SimilarPair>& pairs, size_t count) {
  std::ranges::sort(pairs, {}, [](const SimilarPair& pair) {
    return std::tuple(-pair.score, pair.second - pair.first, pair.first);
  });
  pairs.resize(std::min(count, pairs.size()));
}

}  // namespace

void SimilarityIndex::ignore(std::string_view starter, const Language& language) {
  for (const KGramHash& run : hash_k_grams(starter, language)) ignored_.insert(run.hash);
}

void SimilarityIndex::add(std::string_view source, const Language& language, bool is_accepted) {
  accepted_.push_back(is_accepted);
  std::string text(source);
  std::erase_if(text, is_space);
  text_hashes_.push_back(hash_of({text}));
  const auto program = static_cast<uint32_t>(prints_.size());
  std::vector<const Holders*>& own = prints_.emplace_back();
  families_.push_back(language.syntax == Syntax::other ? language.id
                                                       : std::to_string(static_cast<int>(language.syntax)));
  for (const KGramHash& print : winnow(hash_k_grams(source, language))) {
    if (ignored_.contains(print.hash)) continue;
    Holders& holders = holders_[print.hash];
    if (!holders.programs.empty() && holders.programs.back() == program) continue;
    holders.programs.push_back(program);
    own.push_back(&holders);
  }
  std::ranges::sort(own);
}

void SimilarityIndex::weigh() {
  std::map<std::string, size_t> writers;
  for (const std::string& family : families_) ++writers[family];
  for (auto& [hash, holders] : holders_) {
    const size_t count = holders.programs.size();
    const size_t peers = std::max(count, writers[families_[holders.programs.front()]]);
    // Among a few, two or three who share code are no majority to excuse it.
    const bool is_common = (2 * count > peers && count > 4) || (count == prints_.size() && count > 2);
    holders.weight =
        is_common
            ? 0
            : std::log(1 + static_cast<double>(peers) / static_cast<double>(std::max<size_t>(count, 2)));
  }
  for (const std::vector<const Holders*>& prints : prints_) {
    double& sum = weights_.emplace_back();
    for (const Holders* print : prints) sum += print->weight;
  }
}

// Those that share the most with it. Of the many that hold one fingerprint, only its neighbours in the list
// are seen.
std::vector<uint32_t> SimilarityIndex::candidates_for(uint32_t program) const {
  constexpr ptrdiff_t kNeighbours = 20;
  constexpr size_t kCandidates = 20;
  std::unordered_map<uint32_t, double> shared;
  for (const Holders* print : prints_[program]) {
    if (print->weight == 0) continue;
    const std::vector<uint32_t>& all = print->programs;
    const ptrdiff_t own = std::ranges::lower_bound(all, program) - all.begin();
    for (auto other = all.begin() + std::max<ptrdiff_t>(0, own - kNeighbours);
         other != all.end() && other - all.begin() <= own + kNeighbours; ++other)
      shared[*other] += print->weight;
  }
  shared.erase(program);
  std::vector<std::pair<double, uint32_t>> ranked;
  ranked.reserve(shared.size());
  for (const auto& [other, weight] : shared) ranked.emplace_back(-weight / std::sqrt(weights_[other]), other);
  const auto end = ranked.begin() + static_cast<ptrdiff_t>(std::min(kCandidates, ranked.size()));
  std::partial_sort(ranked.begin(), end, ranked.end());
  std::vector<uint32_t> best;
  std::transform(ranked.begin(), end, std::back_inserter(best),
                 [](const auto& entry) { return entry.second; });
  return best;
}

std::vector<const SimilarityIndex::Holders*> SimilarityIndex::shared_prints(size_t first,
                                                                            size_t second) const {
  std::vector<const Holders*> both;
  std::ranges::set_intersection(prints_[first], prints_[second], std::back_inserter(both));
  return both;
}

double SimilarityIndex::score_of(size_t first, size_t second) const {
  double shared = 0;
  for (const Holders* print : shared_prints(first, second)) shared += print->weight;
  const auto peers = static_cast<double>(prints_.size());
  const double score =
      shared / std::max(std::sqrt(weights_[first] * weights_[second]), kMinPrints * std::log(1 + peers / 2));
  return rounded_score(score);
}

size_t SimilarityIndex::own_prints(size_t program) const {
  return static_cast<size_t>(
      std::ranges::count_if(prints_[program], [](const Holders* print) { return print->weight > 0; }));
}

// But for what a small edit or two would change.
bool SimilarityIndex::has_only_common_code(size_t program) const {
  constexpr size_t kMaxOwnPrints = 10;
  const size_t own = own_prints(program);
  return !prints_[program].empty() && own <= kMaxOwnPrints && 4 * own <= prints_[program].size();
}

// Those who fill in a line of starter code all differ in one place. Those who edit a copy do so in different
// places, and so each loses other fingerprints of the common code.
bool SimilarityIndex::fill_the_same_gap(size_t first, size_t second) const {
  constexpr size_t kMinOwnPrints = 4;
  constexpr ptrdiff_t kMaxLostPrints = 5;
  std::vector<const Holders*> unshared;
  std::ranges::set_symmetric_difference(prints_[first], prints_[second], std::back_inserter(unshared));
  return std::min(own_prints(first), own_prints(second)) >= kMinOwnPrints &&
         std::ranges::count(unshared, 0.0, &Holders::weight) <= kMaxLostPrints;
}

// If most programs have only common code, that code is what they handed in. If just some do, it is more
// likely starter code that those left as it was, unless it is accepted.
std::vector<SimilarPair> SimilarityIndex::copies_of_common_code() const {
  constexpr size_t kNeighbours = 20;
  constexpr double kMinScore = 0.7;
  std::map<std::string, std::vector<size_t>> by_family;
  for (size_t program = 0; program < prints_.size(); ++program) {
    if (has_only_common_code(program)) by_family[families_[program]].push_back(program);
  }
  std::vector<SimilarPair> pairs;
  for (const auto& [family, programs] : by_family) {
    const bool are_most = 2 * std::ssize(programs) > std::ranges::count(families_, family);
    for (size_t place = 0; place < programs.size(); ++place) {
      for (size_t other = place + 1; other < std::min(programs.size(), place + 1 + kNeighbours); ++other) {
        const size_t first = programs[place];
        const size_t second = programs[other];
        const double mean_size =
            std::sqrt(static_cast<double>(prints_[first].size() * prints_[second].size()));
        const double score = rounded_score(static_cast<double>(shared_prints(first, second).size()) /
                                           std::max(mean_size, kMinPrints));
        const bool are_equal = prints_[first] == prints_[second];
        const bool are_close = are_equal || (score >= kMinScore && !fill_the_same_gap(first, second));
        if (are_most ? are_close : are_equal && accepted_[first] && accepted_[second])
          pairs.push_back({first, second, score, true});
      }
    }
  }
  return pairs;
}

std::vector<SimilarPair> SimilarityIndex::rank(size_t most) {
  constexpr double kMinScore = 0.1;
  weigh();
  std::vector<SimilarPair> pairs;
  std::vector<SimilarPair> less_telling;
  std::set<std::pair<size_t, size_t>> seen;
  for (const SimilarPair& pair : copies_of_common_code()) {
    common_copies_.insert({pair.first, pair.second});
    const bool is_verbatim = text_hashes_[pair.first] == text_hashes_[pair.second];
    (is_verbatim ? pairs : less_telling).push_back(pair);
    if (is_verbatim) seen.emplace(pair.first, pair.second);
  }
  for (uint32_t program = 0; program < prints_.size(); ++program) {
    throw_if_interrupted();
    for (const uint32_t other : candidates_for(program)) {
      const auto [first, second] = std::minmax(program, other);
      if (const double score = score_of(first, second);
          score >= kMinScore && seen.emplace(first, second).second)
        pairs.push_back({first, second, score});
    }
  }
  std::erase_if(less_telling, [&](const SimilarPair& pair) {
    return seen.contains({pair.first, pair.second});
  });
  for (std::vector<SimilarPair>* list : {&pairs, &less_telling})
    keep_most_alike(*list, most + common_copies_.size());
  pairs.insert(pairs.end(), less_telling.begin(), less_telling.end());
  return pairs;
}

std::vector<SharedPassage> SimilarityIndex::passages(const std::vector<KGramHash>& first,
                                                     const std::vector<KGramHash>& second,
                                                     bool with_common_code) const {
  std::map<std::pair<uint64_t, size_t>, size_t> ends;
  for (const KGramHash& print : second) ends[{print.hash, print.begin}] = print.end;
  std::vector<SharedPassage> found;
  for (const KGramHash& print : first) {
    const auto holders = holders_.find(print.hash);
    if (holders == holders_.end() || (holders->second.weight == 0 && !with_common_code)) continue;
    // Of several places, the one that goes on from the last passage is likely meant.
    auto place = ends.lower_bound({print.hash, found.empty() ? 0 : found.back().second.first});
    if (place == ends.end() || place->first.first != print.hash) place = ends.lower_bound({print.hash, 0});
    if (place == ends.end() || place->first.first != print.hash) continue;
    const SharedPassage next{{print.begin, print.end}, {place->first.second, place->second}};
    ends.erase(place);
    if (found.empty() || next.first.first > found.back().first.second ||
        next.second.first > found.back().second.second || next.second.first < found.back().second.first) {
      found.push_back(next);
    } else {
      found.back().first.second = next.first.second;
      found.back().second.second = std::max(found.back().second.second, next.second.second);
    }
  }
  return found;
}

}  // namespace judge

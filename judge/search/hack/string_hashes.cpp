#include "judge/search/hack/string_hashes.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <bit>

namespace judge {
namespace {

using input::Int128;
using Differences = std::vector<int64_t>;

std::vector<int64_t> powers_of(int64_t base, int64_t modulus, size_t count) {
  std::vector<int64_t> powers{1};
  while (powers.size() < count)
    powers.push_back(static_cast<int64_t>(Int128{powers.back()} * base % modulus));
  return powers;
}

// Finds a collision by the birthday attack, which hashes random binary words until two hashes are equal. That
// takes about sqrt(modulus) words, so it suits moduli of up to 32 bits.
Differences by_birthday(int64_t base, int64_t modulus, input::Random& random) {
  const auto length = static_cast<size_t>(std::bit_width(static_cast<uint64_t>(modulus))) * 2 / 3 + 4;
  const std::vector<int64_t> powers = powers_of(base, modulus, length);
  tsl::robin_map<int64_t, uint64_t> words;
  for (int attempt = 0; attempt < 1'000'000; ++attempt) {
    const uint64_t word = random.next() >> (64 - length);
    int64_t hash = 0;
    for (size_t i = 0; i < length; ++i) hash += (word >> i) % 2 == 1 ? powers[i] : 0;
    const uint64_t twin = words.try_emplace(hash % modulus, word).first->second;
    if (twin == word) continue;
    Differences difference;
    for (size_t i = 0; i < length; ++i)
      difference.push_back(static_cast<int64_t>((word >> i) % 2) - static_cast<int64_t>((twin >> i) % 2));
    return difference;
  }
  return {};
}

// Finds a collision for a large modulus by the tree attack. It sorts the powers of the base and subtracts
// neighbours, which gives half as many numbers that are much smaller. It repeats that until one is zero.
Differences by_tree(int64_t base, int64_t modulus) {
  // A Sum is a value and the powers that it is made of. Power i is listed as i + 1 if it is added, and as
  // -(i + 1) if it is subtracted.
  using Sum = std::pair<int64_t, std::vector<int>>;
  for (size_t length = 256; length <= 16'384; length *= 2) {
    std::vector<Sum> sums;
    for (const int64_t power : powers_of(base, modulus, length))
      sums.push_back({power, {static_cast<int>(sums.size()) + 1}});
    for (std::ranges::sort(sums); sums.size() > 1 && sums.front().first != 0; std::ranges::sort(sums)) {
      for (size_t i = 0; 2 * i < sums.size(); ++i) {
        Sum sum{sums[2 * i + 1].first - sums[2 * i].first, std::move(sums[2 * i + 1].second)};
        for (const int place : sums[2 * i].second) sum.second.push_back(-place);
        sums[i] = std::move(sum);
      }
      sums.resize(sums.size() / 2);
    }
    if (sums.front().first != 0) continue;
    Differences difference(length);
    for (const int place : sums.front().second)
      difference[static_cast<size_t>(std::abs(place)) - 1] = place > 0 ? 1 : -1;
    return difference;
  }
  return {};
}

}  // namespace

std::vector<std::vector<StringHash>> likely_hashes(const std::vector<int64_t>& constants) {
  constexpr size_t kMaxModuli = 3;
  constexpr size_t kMaxBases = 6;
  std::vector<int64_t> moduli;
  std::vector<int64_t> bases;
  for (const bool is_odd : {true, false}) {
    for (const int64_t constant : constants) {
      if ((constant % 2 == 1) != is_odd) continue;
      if (is_odd && constant > 5'000'000 && moduli.size() < kMaxModuli) moduli.push_back(constant);
      if (constant >= 26 && bases.size() < kMaxBases + moduli.size()) bases.push_back(constant);
    }
  }
  std::vector<StringHash> single;
  for (const int64_t modulus : moduli) {
    for (const int64_t base : bases) {
      if (base < modulus) single.push_back({base, modulus});
    }
  }
  std::vector<std::vector<StringHash>> sets;
  sets.reserve(single.size());
  for (const StringHash& hash : single) sets.push_back({hash});
  for (size_t i = 0; i < single.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (std::max(single[i].modulus, single[j].modulus) <= UINT32_MAX)
        sets.push_back({single[j], single[i]});
    }
  }
  // A number that could be a modulus is unlikely to be a base, so guesses with such a base go last.
  std::ranges::stable_sort(sets, {}, [&](const std::vector<StringHash>& set) {
    return std::ranges::any_of(
        set, [&](const StringHash& hash) { return std::ranges::count(moduli, hash.base) > 0; });
  });
  std::vector<std::vector<StringHash>> all(1);
  for (std::vector<StringHash>& set : sets) {
    all.push_back(set);
    for (StringHash& hash : set) hash.reversed = true;
    all.push_back(set);
  }
  return all;
}

std::vector<int64_t> collision(const std::vector<StringHash>& hashes, input::Random& random) {
  constexpr size_t kThueMorseLength = 1024;
  Differences difference{1};
  for (size_t i = 1; hashes.empty() && i < kThueMorseLength; ++i)
    difference.push_back(std::popcount(i) % 2 == 0 ? 1 : -1);
  // Two words that collide under the earlier hashes serve as the two letters of a collision for the next
  // hash.
  for (const auto& [base, modulus, reversed] : hashes) {
    const int64_t block = powers_of(base, modulus, difference.size() + 1).back();
    Differences outer = modulus <= UINT32_MAX ? by_birthday(block, modulus, random) : by_tree(block, modulus);
    if (!reversed) std::ranges::reverse(outer);
    Differences both;
    for (const int64_t sign : outer) {
      for (const int64_t letter : difference) both.push_back(sign * letter);
    }
    difference = std::move(both);
  }
  return difference;
}

}  // namespace judge

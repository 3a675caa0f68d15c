#include "judge/core/generate/number_shapes.h"

#include <algorithm>
#include <array>
#include <bit>

#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

using Draw = const NumberDraw&;

constexpr std::array<int64_t, 15> kSmallPrimes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47};

Int128 largest_magnitude(Draw draw) {
  return std::max<Int128>({1, magnitude(draw.bounds.low), magnitude(draw.bounds.high)});
}

// Turns a magnitude into a number within the bounds, with a random sign if both signs fit. If neither fits,
// the magnitude is used as an offset from the lower bound, provided that it is small enough.
Int128 signed_to_fit(Draw draw, Int128 absolute) {
  const auto fits = [&](Int128 value) { return draw.bounds.low <= value && value <= draw.bounds.high; };
  if (fits(-absolute) && (!fits(absolute) || draw.random.one_in(2))) return -absolute;
  return fits(absolute) || absolute > draw.bounds.span() ? absolute : draw.bounds.low + absolute;
}

// Draws a number from 1 to `max`. Half of the time it is close to `max`, and otherwise it has a random bit
// length.
Int128 mostly_large(Int128 max, Random& random) {
  const auto top = static_cast<uint64_t>(std::max<Int128>(max, 1));
  if (random.one_in(2))
    return top - random.up_to(random.one_in(2) ? std::min<uint64_t>(top - 1, 20) : top / 2);
  const uint64_t scale = top >> random.below(static_cast<size_t>(std::bit_width(top)));
  return scale - random.up_to(scale / 2);
}

// Returns the number or one of its two neighbours, to catch off-by-one errors.
Int128 at_or_beside(Int128 number, Random& random) { return number + random.within({-1, 1}); }

// Draws a number within 1 of a power of `base`.
Int128 near_power(Draw draw, int base) {
  const Int128 max = mostly_large(largest_magnitude(draw), draw.random) + 1;
  Int128 power = 1;
  while (power * base <= max) power *= base;
  return signed_to_fit(draw, at_or_beside(power, draw.random));
}

// Draws a number within 1 of a square, or sometimes of a triangular number or a cube. These catch roots that
// are computed in floating point.
Int128 near_square(Draw draw) {
  const Int128 root = mostly_large(square_root(largest_magnitude(draw)), draw.random);
  if (!draw.random.one_in(4)) {
    const Int128 triangular = root * (root + 1) / 2;
    return signed_to_fit(draw, at_or_beside(draw.random.one_in(6) ? triangular : root * root, draw.random));
  }
  // Find the largest cube up to root^2 by binary search.
  const auto cube = [](Int128 number) { return number * number * number; };
  Int128 side = 1;
  for (Int128 step = 1 << 21; step > 0; step /= 2) {
    if (cube(side + step) <= root * root) side += step;
  }
  return signed_to_fit(draw, at_or_beside(cube(side), draw.random));
}

// Returns the largest prime up to `max`, or `max` itself if it is below 2.
Int128 prime_up_to(Int128 max) {
  while (max > 2 && !is_prime(static_cast<uint64_t>(max))) --max;
  return max;
}

// Draws a product of two primes, or the square of a prime. Such numbers are the slowest to factorise.
Int128 semiprime(Draw draw) {
  const Int128 max = largest_magnitude(draw);
  const Int128 first = prime_up_to(mostly_large(square_root(max), draw.random));
  return signed_to_fit(draw, first * (draw.random.one_in(3) ? first : prime_up_to(max / first)));
}

Int128 any_prime(Draw draw) {
  return signed_to_fit(draw, prime_up_to(mostly_large(largest_magnitude(draw), draw.random)));
}

// Draws numbers that test a primality check: 40% primes, 40% semiprimes, 10% Carmichael numbers and 10% from
// a list of known pseudoprimes.
Int128 prime_like(Draw draw) {
  // The list has 1, two Carmichael numbers, and the smallest composites that pass Miller-Rabin for popular
  // sets of bases.
  constexpr std::array<int64_t, 12> kPseudoprimes{1,
                                                  561,
                                                  1729,
                                                  2047,
                                                  1'373'653,
                                                  25'326'001,
                                                  3'215'031'751,
                                                  4'759'123'141,
                                                  2'152'302'898'747,
                                                  3'474'749'660'383,
                                                  341'550'071'728'321,
                                                  3'825'123'056'546'413'051};
  const Int128 max = largest_magnitude(draw);
  const uint64_t kind = draw.random.up_to(9);
  if (kind > 1) return kind < 6 ? any_prime(draw) : semiprime(draw);
  // By Chernick's theorem, (6k + 1)(12k + 1)(18k + 1) is a Carmichael number if all three factors are prime.
  const auto max_k = static_cast<uint64_t>(mostly_large(square_root(square_root(max)), draw.random));
  for (uint64_t k = max_k; kind == 0 && k > 0; --k) {
    const Int128 product = Int128{6 * k + 1} * (12 * k + 1) * (18 * k + 1);
    if (product <= max && is_prime(6 * k + 1) && is_prime(12 * k + 1) && is_prime(18 * k + 1)) return product;
  }
  return kPseudoprimes.at(draw.random.below(
      static_cast<size_t>(std::ranges::upper_bound(kPseudoprimes, max) - kPseudoprimes.begin())));
}

// Draws a large product of only the first few primes.
Int128 smooth(Draw draw) {
  const size_t primes = pick_by_salt<size_t>(draw.salt, {1, 2, 3, 4, 8});
  Int128 product = 1;
  for (Int128 next = 1; next <= largest_magnitude(draw); next *= kSmallPrimes.at(draw.random.below(primes)))
    product = next;
  return signed_to_fit(draw, product);
}

// Draws a number with very many divisors. It repeatedly multiplies by the prime that gains the most divisors
// for its size, with a little noise. One time in five it prefers new primes, to get many distinct factors
// instead.
Int128 composite(Draw draw) {
  std::array<int64_t, kSmallPrimes.size()> exponents{};
  const bool square_free = draw.random.one_in(5);
  for (Int128 product = 1;;) {
    std::optional<size_t> best;
    int64_t min_cost = INT64_MAX;
    for (size_t i = 0; i < exponents.size(); ++i) {
      const int64_t prime = kSmallPrimes.at(i);
      // The bit length of prime^4 gives four times log2(prime) without floating point.
      const int64_t logarithm =
          static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(prime * prime * prime * prime))) - 1;
      // Raising an exponent e by one multiplies the number of divisors by (e + 2) / (e + 1), whose logarithm
      // is about 2 / (2e + 3). So the cost for each unit of gain is proportional to log(prime) * (2e + 3).
      const int64_t cost = logarithm * (2 * exponents.at(i) + 3) * draw.random.within({10, 12}) +
                           (square_free ? exponents.at(i) * 10'000 : 0);
      if (product * prime > largest_magnitude(draw) || cost >= min_cost) continue;
      best = i;
      min_cost = cost;
    }
    if (!best) return signed_to_fit(draw, product);
    product *= kSmallPrimes.at(*best);
    ++exponents.at(*best);
  }
}

// Draws a Fibonacci number. Two consecutive Fibonacci numbers are the worst case for Euclid's algorithm.
Int128 fibonacci_number(Draw draw) {
  const Int128 max = mostly_large(largest_magnitude(draw), draw.random);
  std::array<Int128, 2> last_two{1, 1};
  while (last_two[0] + last_two[1] <= max) last_two = {last_two[1], last_two[0] + last_two[1]};
  return signed_to_fit(draw, last_two.at(draw.random.below(2)));
}

// Draws a non-zero multiple of `step`.
Int128 multiple_of(Draw draw, Int128 step) {
  const auto max = static_cast<uint64_t>(largest_magnitude(draw) / step);
  return signed_to_fit(draw, step * std::max<uint64_t>(1, draw.random.up_to(max)));
}

// Draws a number that equals an earlier number of the input, or is a simple function of one or two of them.
// Such coincidences hardly ever occur by chance in a large range.
Int128 related(Draw draw) {
  if (draw.earlier.empty()) return draw.uniform();
  const auto earlier_number = [&] {
    const size_t recent = std::min<size_t>(draw.earlier.size(), draw.random.one_in(2) ? 3 : SIZE_MAX);
    return Int128{draw.earlier[draw.earlier.size() - 1 - draw.random.below(recent)]};
  };
  const Int128 a = earlier_number();
  const Int128 b = earlier_number();
  const Int128 factor = draw.random.within({2, 5});
  const std::array<Int128, 12> candidates{a,     a,          a,          a + 1, a - 1, a + b,
                                          a - b, a * factor, a / factor, -a,    a ^ b, a * b};
  const Int128 preferred = candidates.at(draw.random.below(candidates.size()));
  return draw.fit(preferred) == preferred ? preferred : draw.uniform();
}

// Draws a number at or beside a well-known limit: where an integer type or its square overflows, where a
// float or double loses digits, a popular modulus, or the popular "infinity" 0x3f3f3f3f.
Int128 notable(Draw draw) {
  constexpr std::array<int64_t, 16> kNumbers{
      0,          1,         127,        255,           32767,
      46341,      65535,     1 << 24,    998'244'353,   1'000'000'007,
      0x3f3f3f3f, INT32_MAX, UINT32_MAX, 3'037'000'500, int64_t{1} << 53,
      INT64_MAX};
  const auto fitting = std::ranges::upper_bound(kNumbers, largest_magnitude(draw) + 1) - kNumbers.begin();
  const Int128 number = kNumbers.at(draw.random.below(static_cast<size_t>(fitting)));
  return signed_to_fit(draw, draw.random.one_in(2) ? number : at_or_beside(number, draw.random));
}

// Draws a multiple or a neighbour of one of the style's constants. The salt decides which of the two, and
// whether the whole series uses a single constant.
Int128 from_constants(Draw draw) {
  if (draw.constants.empty()) return notable(draw);
  const uint64_t which = mix64(draw.salt) % 2 == 0 ? draw.salt : draw.random.next();
  const Int128 constant = std::max<Int128>(1, magnitude(draw.constants[which % draw.constants.size()]));
  if (constant > largest_magnitude(draw)) return draw.uniform();
  if (mix64(draw.salt + 1) % 2 == 0) return multiple_of(draw, constant);
  return signed_to_fit(draw, draw.random.one_in(2) ? constant : at_or_beside(constant, draw.random));
}

// The bucket counts that libstdc++'s std::unordered_map goes through as it grows.
constexpr std::array<int64_t, 18> kBuckets{1,    13,    29,    59,    127,   257,    541,    1109,   2357,
                                           5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697, 1447153};

// Returns the same bucket count for every item, so that all prefix sums of the series fall into one bucket of
// a std::unordered_map.
Int128 colliding_sums(Draw draw) {
  const auto* const above =
      std::ranges::upper_bound(kBuckets, std::clamp<int64_t>(draw.bounds.high, 1, draw.count));
  return above[-1];
}

// Draws keys that all fall into one bucket of a std::unordered_map: multiples of its bucket count. It targets
// the bucket count that causes the most work. If too few multiples fit the bounds to make the table grow to
// that count, the series starts with filler keys.
Int128 colliding_keys(Draw draw) {
  struct Attack {
    Int128 work = -1;
    int64_t buckets = 1;
    int64_t keys = 1;
    int64_t fillers = 0;
  } best;
  for (size_t i = 1; i < kBuckets.size() && kBuckets.at(i - 1) <= draw.count; ++i) {
    const int64_t buckets = kBuckets.at(i);
    const auto room = static_cast<int64_t>(draw.bounds.span() / static_cast<uint64_t>(buckets));
    const int64_t keys = std::clamp<int64_t>(room, 1, std::min(buckets, draw.count));
    const int64_t fillers = std::max<int64_t>(0, kBuckets.at(i - 1) + 1 - keys);
    // Once the table has this bucket count, each remaining operation walks a chain of up to `keys` entries.
    const Int128 work = Int128{keys} * (draw.count - std::max(fillers, kBuckets.at(i - 1)));
    if (work > best.work) best = {work, buckets, keys, fillers};
  }
  if (draw.position < best.fillers) return Int128{draw.bounds.low} + 1 + draw.position;
  // The colliding keys cycle through consecutive multiples of the bucket count, starting near the lower
  // bound.
  const int64_t first = draw.bounds.low / best.buckets + (draw.bounds.low > 0 ? 1 : 0);
  return (Int128{first} + (draw.position - best.fillers) % best.keys) * best.buckets;
}

// Draws keys that make a CPython dict slow. They fill the slots that the dict probes when it looks up the key
// 1, and the rest of the series then repeats that key.
Int128 dict_probe_keys(Draw draw) {
  const uint64_t slots = std::bit_floor(static_cast<uint64_t>(draw.count) * 3 / 2 + 8);
  // The first key takes the home slot of the key 1 without being equal to it.
  if (draw.position == 0) return slots + 1;
  if (static_cast<uint64_t>(draw.position) > slots / 3 + 2) return 1;
  // CPython probes the slots 1, 6, 31, ... by the rule i = 5i + 1, so probe k is at (5^(k + 1) - 1) / 4.
  uint64_t power = 1;
  uint64_t base = 5;
  for (int64_t exponent = draw.position + 1; exponent > 0; exponent /= 2, base *= base)
    if (exponent % 2 == 1) power *= base;
  return ((power - 1) / 4) & (slots - 1);
}

// Draws a string of blocks, each of which is one of two words ("twins") that have the same polynomial hash.
// The words use only the two lowest values. The style's constants are their difference, letter by letter: the
// first word has the higher value where the difference is positive, and the second where it is negative.
Int128 hash_twins(Draw draw) {
  if (draw.constants.empty()) return draw.uniform();
  const int64_t length = std::ssize(draw.constants);
  const int64_t block = draw.position / length;
  const bool is_second =
      (block + 1) * length <= draw.count && combine(draw.salt, static_cast<uint64_t>(block)) % 2 == 0;
  const int64_t difference = draw.constants[static_cast<size_t>(draw.position % length)];
  const bool is_higher = is_second ? difference < 0 : difference > 0;
  return Int128{draw.bounds.low} + (is_higher ? 1 : 0);
}

// Returns value number `which` of a pool of random values. The pool is the same throughout the input, so that
// a query can ask for a value that a list contains.
Int128 pooled_value(Draw draw, uint64_t which) {
  // A small range from 0 is probably an alphabet. Using its first letters makes all strings share the same
  // letters.
  if (draw.bounds.low == 0 && draw.bounds.high < 100) return which % (draw.bounds.span() + 1);
  return draw.bounds.at(Random::fraction_of(draw.bounds.span(), combine(draw.input_salt, which)));
}

// Draws uniformly, except that a long series contains each of its two bounds, which chance alone would rarely
// give.
Int128 uniform_with_bounds(Draw draw) {
  constexpr int64_t kMinLongSeries = 16;
  if (draw.count >= kMinLongSeries) {
    const auto high_position =
        static_cast<int64_t>(Random::fraction_of(static_cast<uint64_t>(draw.count / 2 - 1), draw.salt));
    if (draw.position == high_position) return draw.bounds.high;
    if (draw.position == high_position + draw.count / 2) return draw.bounds.low;
  }
  return draw.uniform();
}

// Draws zero, or a number within 2 of either bound.
Int128 near_ends(Draw draw) {
  const Int128 inward = draw.random.one_in(2) ? 0 : draw.random.up_to(2);
  const uint64_t end = draw.random.up_to(4);
  if (end == 0) return 0;
  return end % 2 == 0 ? draw.bounds.low + inward : draw.bounds.high - inward;
}

// Draws a number a little below the upper bound, so that sums overflow without all values being equal.
Int128 near_top(Draw draw) {
  const uint64_t span = draw.bounds.span();
  const uint64_t width = std::min(span / 8 + 1, pick_by_salt<uint64_t>(draw.salt, {10, 100, 1000, 30'000}));
  return Int128{draw.bounds.high} - draw.random.up_to(width);
}

// Draws a number close to zero, or close to the bound that is nearest to zero.
Int128 small_number(Draw draw) {
  const auto radius =
      pick_by_salt<int64_t>(draw.salt, {1, 2, 3, 10, 100, static_cast<int64_t>(square_root(draw.count)) + 1});
  const Int128 origin = draw.bounds.clamp(0);
  return draw.random.within({draw.fit(origin - radius), draw.fit(origin + radius)});
}

// Draws a number with a random bit length, so that small and large magnitudes are about equally likely.
Int128 any_magnitude(Draw draw) {
  const auto top = static_cast<uint64_t>(largest_magnitude(draw));
  const size_t shift = draw.random.below(static_cast<size_t>(std::bit_width(top)));
  return signed_to_fit(draw, draw.random.up_to(top >> shift));
}

// Draws one value throughout, except at the first, middle or last position and at a few random positions.
Int128 nearly_constant(Draw draw) {
  const auto exceptions = pick_by_salt<uint64_t>(draw.salt, {1, 3, 8});
  const bool is_marked_position =
      draw.position == pick_by_salt<int64_t>(draw.salt + 1, {0, draw.count / 2, draw.count - 1});
  if (is_marked_position || draw.random.one_in(static_cast<uint64_t>(draw.count) / exceptions + 3))
    return pooled_value(draw, 1);
  return draw.bounds.low < 0 ? 0 : pooled_value(draw, 0);
}

// Draws each number with a different randomly chosen shape.
Int128 mixed(Draw draw) {
  constexpr std::array<NumberShape, 10> kKinds{near_ends,    near_top,
                                               small_number, any_magnitude,
                                               related,      related,
                                               near_square,  fibonacci_number,
                                               notable,      [](Draw inner) { return near_power(inner, 2); }};
  NumberDraw resalted = draw;
  resalted.salt = draw.random.next();
  return draw.random.one_in(5) ? draw.uniform() : kKinds.at(draw.random.below(kKinds.size()))(resalted);
}

}  // namespace

const ShapeMenu<NumberShape>& number_shapes() {
  static const ShapeMenu<NumberShape> menu{
      "numbers",
      {{"uniform", uniform_with_bounds},
       {"lowest", [](Draw draw) { return Int128{draw.bounds.low}; }},
       {"highest", [](Draw draw) { return Int128{draw.bounds.high}; }},
       {"zero", [](Draw /*draw*/) { return Int128{0}; }},
       {"ends", near_ends},
       {"high", near_top},
       {"small", small_number},
       {"magnitudes", any_magnitude},
       // The series has two, three or five different values.
       {"few",
        [](Draw draw) {
          return pooled_value(draw, draw.random.up_to(pick_by_salt<uint64_t>(draw.salt, {1, 1, 2, 4})));
        }},
       // Each value occurs about four times.
       {"some",
        [](Draw draw) {
          return pooled_value(draw, draw.random.up_to(static_cast<uint64_t>(draw.count) / 4));
        }},
       // One value makes up half of the series, and two others share the rest.
       {"skewed",
        [](Draw draw) { return pooled_value(draw, draw.random.one_in(2) ? 0 : 1 + draw.random.up_to(1)); }},
       {"nearly-constant", nearly_constant},
       {"consecutive",
        [](Draw draw) { return draw.bounds.low + draw.position % (Int128{draw.bounds.span()} + 1); }},
       {"rising", [](Draw draw) { return draw.at(draw.position, draw.count - 1); }},
       {"falling", [](Draw draw) { return draw.at(draw.count - 1 - draw.position, draw.count - 1); }},
       {"powers", [](Draw draw) { return near_power(draw, 2); }},
       // The numbers are near powers of 10, or sometimes of 3, 5 or 7.
       {"tens",
        [](Draw draw) {
          return near_power(draw,
                            draw.random.one_in(4) ? 3 + 2 * static_cast<int>(draw.random.up_to(2)) : 10);
        }},
       {"squares", near_square},
       {"primes", any_prime},
       {"semiprimes", semiprime},
       {"pseudoprimes", prime_like},
       {"smooth", smooth},
       {"composite", composite},
       {"fibonacci", fibonacci_number},
       // All numbers of the series share one factor, which the salt determines.
       {"multiples",
        [](Draw draw) {
          Random fixed(draw.salt);
          return multiple_of(draw, mostly_large(square_root(largest_magnitude(draw)), fixed));
        }},
       // The numbers differ only in their high bits, so they collide in a hash table whose size is a power of
       // two.
       {"high-bits",
        [](Draw draw) {
          const auto room = static_cast<uint64_t>(largest_magnitude(draw) / std::max<int64_t>(2, draw.count));
          return multiple_of(draw, std::bit_floor(room | 1U));
        }},
       {"related", related},
       {"notable", notable},
       {"constants", from_constants},
       {"buckets", colliding_keys},
       {"bucket-steps", colliding_sums},
       {"probes", dict_probe_keys},
       {"twins", hash_twins},
       {"mixed", mixed}}};
  return menu;
}

bool is_costly(std::string_view shape_name) {
  return shape_name.ends_with("primes") || shape_name == "composite" || shape_name == "smooth";
}

}  // namespace judge::input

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

// With whichever sign fits; failing that, counted from the low end.
Int128 signed_to_fit(Draw draw, Int128 size) {
  const auto fits = [&](Int128 value) { return draw.bounds.low <= value && value <= draw.bounds.high; };
  if (fits(-size) && (!fits(size) || draw.random.one_in(2))) return -size;
  return fits(size) || size > draw.bounds.span() ? size : draw.bounds.low + size;
}

// Half of the time near `most`, and otherwise of any length.
Int128 mostly_large(Int128 most, Random& random) {
  const auto top = static_cast<uint64_t>(std::max<Int128>(most, 1));
  if (random.one_in(2))
    return top - random.up_to(random.one_in(2) ? std::min<uint64_t>(top - 1, 20) : top / 2);
  const uint64_t scale = top >> random.below(static_cast<size_t>(std::bit_width(top)));
  return scale - random.up_to(scale / 2);
}

Int128 beside(Int128 number, Random& random) { return number + random.within({-1, 1}); }

Int128 near_power(Draw draw, int base) {
  const Int128 most = mostly_large(largest_magnitude(draw), draw.random) + 1;
  Int128 power = 1;
  while (power * base <= most) power *= base;
  return signed_to_fit(draw, beside(power, draw.random));
}

Int128 near_square(Draw draw) {
  const Int128 most = largest_magnitude(draw);
  const Int128 root = mostly_large(square_root(most), draw.random);
  Int128 side = 1;
  if (!draw.random.one_in(4)) {
    const Int128 triangular = root * (root + 1) / 2;
    return signed_to_fit(draw, beside(draw.random.one_in(6) ? triangular : root * root, draw.random));
  }
  for (Int128 step = 1 << 21; step > 0; step /= 2)
    side += (side + step) * (side + step) * (side + step) <= root * root ? step : 0;
  return signed_to_fit(draw, beside(side * side * side, draw.random));
}

Int128 prime_up_to(Int128 most) {
  while (most > 2 && !is_prime(static_cast<uint64_t>(most))) --most;
  return most;
}

// The hardest to factor: two large primes, or one twice.
Int128 semiprime(Draw draw) {
  const Int128 most = largest_magnitude(draw);
  const Int128 first = prime_up_to(mostly_large(square_root(most), draw.random));
  return signed_to_fit(draw, first * (draw.random.one_in(3) ? first : prime_up_to(most / first)));
}

Int128 any_prime(Draw draw) {
  return signed_to_fit(draw, prime_up_to(mostly_large(largest_magnitude(draw), draw.random)));
}

// Primes, and what passes for one: the least strong pseudoprimes to the first bases, and Chernick's
// Carmichael numbers.
Int128 prime_like(Draw draw) {
  constexpr std::array<int64_t, 12> kImpostors{1,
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
  const Int128 most = largest_magnitude(draw);
  const uint64_t kind = draw.random.up_to(9);
  if (kind > 1) return kind < 6 ? any_prime(draw) : semiprime(draw);
  for (auto k = static_cast<uint64_t>(mostly_large(square_root(square_root(most)), draw.random));
       kind == 0 && k > 0; --k) {
    const Int128 product = Int128{6 * k + 1} * (12 * k + 1) * (18 * k + 1);
    if (product <= most && is_prime(6 * k + 1) && is_prime(12 * k + 1) && is_prime(18 * k + 1))
      return product;
  }
  return kImpostors.at(draw.random.below(
      static_cast<size_t>(std::ranges::upper_bound(kImpostors, most) - kImpostors.begin())));
}

Int128 smooth(Draw draw) {
  const size_t primes = pick_by_salt<size_t>(draw.salt, {1, 2, 3, 4, 8});
  Int128 product = 1;
  for (Int128 next = 1; next <= largest_magnitude(draw); next *= kSmallPrimes.at(draw.random.below(primes)))
    product = next;
  return signed_to_fit(draw, product);
}

// Takes the factor that gains the most divisors for its size, with a little noise; or each prime once.
Int128 composite(Draw draw) {
  std::array<int64_t, kSmallPrimes.size()> exponents{};
  const bool square_free = draw.random.one_in(5);
  for (Int128 product = 1;;) {
    std::optional<size_t> best;
    int64_t min_cost = INT64_MAX;
    for (size_t i = 0; i < exponents.size(); ++i) {
      const int64_t prime = kSmallPrimes.at(i);
      const int64_t logarithm =
          static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(prime * prime * prime * prime))) - 1;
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

Int128 fibonacci_number(Draw draw) {
  std::array<Int128, 3> last{1, 1, 1};
  for (const Int128 most = mostly_large(largest_magnitude(draw), draw.random); last[1] + last[2] <= most;)
    last = {last[1], last[2], last[1] + last[2]};
  return signed_to_fit(draw, last.at(1 + draw.random.below(2)));
}

Int128 multiple_of(Draw draw, Int128 step) {
  const auto most = static_cast<uint64_t>(largest_magnitude(draw) / step);
  return signed_to_fit(draw, step * std::max<uint64_t>(1, draw.random.up_to(most)));
}

Int128 related(Draw draw) {
  if (draw.earlier.empty()) return draw.any();
  const auto one = [&] {
    const size_t recent = std::min<size_t>(draw.earlier.size(), draw.random.one_in(2) ? 3 : SIZE_MAX);
    return Int128{draw.earlier[draw.earlier.size() - 1 - draw.random.below(recent)]};
  };
  const Int128 a = one();
  const Int128 b = one();
  const Int128 factor = draw.random.within({2, 5});
  const std::array<Int128, 12> wishes{a,     a,          a,          a + 1, a - 1, a + b,
                                      a - b, a * factor, a / factor, -a,    a ^ b, a * b};
  const Int128 wish = wishes.at(draw.random.below(wishes.size()));
  return draw.fit(wish) == wish ? wish : draw.any();
}

// Where types overflow, doubles lose digits and the usual moduli wrap.
Int128 notable(Draw draw) {
  constexpr std::array<int64_t, 16> kNumbers{
      0,          1,         127,        255,           32767,
      46341,      65535,     1 << 24,    998'244'353,   1'000'000'007,
      0x3f3f3f3f, INT32_MAX, UINT32_MAX, 3'037'000'500, int64_t{1} << 53,
      INT64_MAX};
  const auto fitting = std::ranges::upper_bound(kNumbers, largest_magnitude(draw) + 1) - kNumbers.begin();
  const Int128 number = kNumbers.at(draw.random.below(static_cast<size_t>(fitting)));
  return signed_to_fit(draw, draw.random.one_in(2) ? number : beside(number, draw.random));
}

Int128 from_constants(Draw draw) {
  if (draw.constants.empty()) return notable(draw);
  const uint64_t which = mix64(draw.salt) % 2 == 0 ? draw.salt : draw.random.next();
  const Int128 constant = std::max<Int128>(1, magnitude(draw.constants[which % draw.constants.size()]));
  if (constant > largest_magnitude(draw)) return draw.any();
  if (mix64(draw.salt + 1) % 2 == 0) return multiple_of(draw, constant);
  return signed_to_fit(draw, draw.random.one_in(2) ? constant : beside(constant, draw.random));
}

// The sizes that libstdc++'s hash tables grow through.
constexpr std::array<int64_t, 18> kBuckets{1,    13,    29,    59,    127,   257,    541,    1109,   2357,
                                           5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697, 1447153};

// Steps whose running sums share a bucket.
Int128 colliding_sums(Draw draw) {
  const auto* const above =
      std::ranges::upper_bound(kBuckets, std::clamp<int64_t>(draw.bounds.high, 1, draw.count));
  return above[-1];
}

// Keys that share a bucket, after enough others to bring the table to that size.
Int128 colliding(Draw draw) {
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
    // A key that is new walks the whole chain; one that is there, half of it.
    const Int128 work = Int128{keys} * (draw.count - std::max(fillers, kBuckets.at(i - 1)));
    if (work > best.work) best = {work, buckets, keys, fillers};
  }
  if (draw.position < best.fillers) return Int128{draw.bounds.low} + 1 + draw.position;
  const int64_t first = draw.bounds.low / best.buckets + (draw.bounds.low > 0 ? 1 : 0);
  return (Int128{first} + (draw.position - best.fillers) % best.keys) * best.buckets;
}

// Fills the slots that CPython's dict probes for the key 1, and then asks for that key again and again.
Int128 probed(Draw draw) {
  const uint64_t slots = std::bit_floor(static_cast<uint64_t>(draw.count) * 3 / 2 + 8);
  if (draw.position == 0) return slots + 1;
  if (static_cast<uint64_t>(draw.position) > slots / 3 + 2) return 1;
  uint64_t power = 1;
  uint64_t base = 5;
  for (int64_t exponent = draw.position + 1; exponent > 0; exponent /= 2, base *= base)
    power *= exponent % 2 == 1 ? base : 1;
  return (power - 1) / 4 & (slots - 1);
}

// Blocks that are each one of two words, in the two lowest values. The constants are the difference of the
// words, letter by letter.
Int128 in_twins(Draw draw) {
  if (draw.constants.empty()) return draw.any();
  const int64_t length = std::ssize(draw.constants);
  const int64_t block = draw.position / length;
  const bool is_second =
      (block + 1) * length <= draw.count && combine(draw.salt, static_cast<uint64_t>(block)) % 2 == 0;
  const int64_t difference = draw.constants[static_cast<size_t>(draw.position % length)];
  return Int128{draw.bounds.low} + ((is_second ? difference < 0 : difference > 0) ? 1 : 0);
}

// The same throughout the input, so that a query can ask for what a list holds.
Int128 candidate(Draw draw, uint64_t which) {
  // Strings are then made of the same letters as each other.
  if (draw.bounds.low == 0 && draw.bounds.high < 100) return which % (draw.bounds.span() + 1);
  return draw.bounds.at(Random::fraction_of(draw.bounds.span(), combine(draw.input_salt, which)));
}

// A long series touches both ends, which chance alone would not.
Int128 evenly(Draw draw) {
  constexpr int64_t kLong = 16;
  if (draw.count >= kLong) {
    const auto touch =
        static_cast<int64_t>(Random::fraction_of(static_cast<uint64_t>(draw.count / 2 - 1), draw.salt));
    if (draw.position == touch) return draw.bounds.high;
    if (draw.position == touch + draw.count / 2) return draw.bounds.low;
  }
  return draw.any();
}

Int128 near_ends(Draw draw) {
  const Int128 inward = draw.random.one_in(2) ? 0 : draw.random.up_to(2);
  const uint64_t end = draw.random.up_to(4);
  return end == 0 ? 0 : end % 2 == 0 ? draw.bounds.low + inward : draw.bounds.high - inward;
}

Int128 near_top(Draw draw) {
  const uint64_t span = draw.bounds.span();
  const uint64_t width = std::min(span / 8 + 1, pick_by_salt<uint64_t>(draw.salt, {10, 100, 1000, 30'000}));
  return Int128{draw.bounds.high} - draw.random.up_to(width);
}

Int128 small_number(Draw draw) {
  const auto radius =
      pick_by_salt<int64_t>(draw.salt, {1, 2, 3, 10, 100, static_cast<int64_t>(square_root(draw.count)) + 1});
  const Int128 origin = draw.bounds.clamp(0);
  return draw.random.within({draw.fit(origin - radius), draw.fit(origin + radius)});
}

Int128 of_any_length(Draw draw) {
  const auto top = static_cast<uint64_t>(largest_magnitude(draw));
  const size_t shift = draw.random.below(static_cast<size_t>(std::bit_width(top)));
  return signed_to_fit(draw, draw.random.up_to(top >> shift));
}

Int128 nearly_constant(Draw draw) {
  const auto odd_ones = pick_by_salt<uint64_t>(draw.salt, {1, 3, 8});
  const bool at_an_end =
      draw.position == pick_by_salt<int64_t>(draw.salt + 1, {0, draw.count / 2, draw.count - 1});
  if (at_an_end || draw.random.one_in(static_cast<uint64_t>(draw.count) / odd_ones + 3))
    return candidate(draw, 1);
  return draw.bounds.low < 0 ? 0 : candidate(draw, 0);
}

Int128 mixed(Draw draw) {
  constexpr std::array<NumberShape, 10> kKinds{
      near_ends, near_top,    small_number,     of_any_length, related,
      related,   near_square, fibonacci_number, notable,       [](Draw each) { return near_power(each, 2); }};
  NumberDraw own = draw;
  own.salt = draw.random.next();
  return draw.random.one_in(5) ? draw.any() : kKinds.at(draw.random.below(kKinds.size()))(own);
}

}  // namespace

const ShapeMenu<NumberShape>& number_shapes() {
  static const ShapeMenu<NumberShape> menu{
      "numbers",
      {{"uniform", evenly},
       {"lowest", [](Draw draw) { return Int128{draw.bounds.low}; }},
       {"highest", [](Draw draw) { return Int128{draw.bounds.high}; }},
       {"zero", [](Draw /*draw*/) { return Int128{0}; }},
       {"ends", near_ends},
       {"high", near_top},
       {"small", small_number},
       {"magnitudes", of_any_length},
       {"few",
        [](Draw draw) {
          return candidate(draw, draw.random.up_to(pick_by_salt<uint64_t>(draw.salt, {1, 1, 2, 4})));
        }},
       {"some",
        [](Draw draw) { return candidate(draw, draw.random.up_to(static_cast<uint64_t>(draw.count) / 4)); }},
       {"skewed",
        [](Draw draw) { return candidate(draw, draw.random.one_in(2) ? 0 : 1 + draw.random.up_to(1)); }},
       {"nearly-constant", nearly_constant},
       {"consecutive",
        [](Draw draw) { return draw.bounds.low + draw.position % (Int128{draw.bounds.span()} + 1); }},
       {"rising", [](Draw draw) { return draw.at(draw.position, draw.count - 1); }},
       {"falling", [](Draw draw) { return draw.at(draw.count - 1 - draw.position, draw.count - 1); }},
       {"powers", [](Draw draw) { return near_power(draw, 2); }},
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
       {"multiples",
        [](Draw draw) {
          Random fixed(draw.salt);
          return multiple_of(draw, mostly_large(square_root(largest_magnitude(draw)), fixed));
        }},
       {"high-bits",
        [](Draw draw) {
          const auto room = static_cast<uint64_t>(largest_magnitude(draw) / std::max<int64_t>(2, draw.count));
          return multiple_of(draw, std::bit_floor(room | 1U));
        }},
       {"related", related},
       {"notable", notable},
       {"constants", from_constants},
       {"buckets", colliding},
       {"bucket-steps", colliding_sums},
       {"probes", probed},
       {"twins", in_twins},
       {"mixed", mixed}}};
  return menu;
}

bool is_costly(std::string_view number_option) {
  return number_option.ends_with("primes") || number_option == "composite" || number_option == "smooth";
}

}  // namespace judge::input

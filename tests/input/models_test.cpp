// The sweeps, big numbers, bags and number theory against the plainest ways to the same answers.

#include <gtest/gtest.h>

#include <boost/multiprecision/cpp_int.hpp>

#include "judge/core/input/bag.h"
#include "judge/core/input/number_theory.h"
#include "judge/core/input/parsers.h"
#include "judge/core/input/random.h"

namespace judge::test {
namespace {

using input::Figure;
using input::Layout;

bool lies_on(const Figure& point, const Figure& a, const Figure& b) {
  return input::cross_product(a, b, point) == 0 && std::min(a, b) <= point && point <= std::max(a, b);
}

bool is_polygon_by_pairs(const Layout& layout, const std::vector<Figure>& points) {
  const size_t n = points.size();
  input::Int128 area = 0;
  for (size_t i = 0; i < n; ++i) area += input::cross_product({}, points[i], points[(i + 1) % n]);
  for (size_t i = 0; i < n; ++i) {
    const Figure &a = points[i], &b = points[(i + 1) % n];
    for (size_t j = 0; j < n; ++j) {
      const Figure &c = points[j], &d = points[(j + 1) % n];
      if (j == i || j == (i + 1) % n) continue;
      if (lies_on(c, a, b)) return false;
      if (input::cross_product(a, b, c) * input::cross_product(a, b, d) < 0 &&
          input::cross_product(c, d, a) * input::cross_product(c, d, b) < 0)
        return false;
      if (layout.kind == Layout::Kind::convex_polygon &&
          input::cross_product(a, b, c) * area < (layout.touching ? 0 : 1))
        return false;
    }
  }
  return area != 0 && area * layout.orientation >= 0;
}

bool holds_by_pairs(const Layout& layout, const std::vector<Figure>& all) {
  if (layout.is_polygon()) return is_polygon_by_pairs(layout, all);
  const int gap = layout.touching ? 0 : 1;
  const auto clash = [&](const Figure& p, const Figure& q) {
    const auto meet = [&](size_t low, size_t high) {
      return std::max(p.at(low), q.at(low)) < std::min(p.at(high), q.at(high)) + gap;
    };
    switch (layout.kind) {
      case Layout::Kind::disjoint_intervals: return meet(0, 1);
      case Layout::Kind::disjoint_rectangles: return meet(0, 2) && meet(1, 3);
      case Layout::Kind::disjoint_circles:
        return (p[0] - q[0]) * (p[0] - q[0]) + (p[1] - q[1]) * (p[1] - q[1]) <
               (p[2] + q[2]) * (p[2] + q[2]) + gap;
      default:
        return p == q || std::ranges::count_if(
                             all, [&](const Figure& r) { return input::cross_product(p, q, r) == 0; }) > 2;
    }
  };
  for (size_t i = 0; i < all.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (clash(all[i], all[j])) return false;
    }
  }
  return true;
}

Figure random_figure(const Layout& layout, int64_t side, input::Random& random) {
  const input::Bounds extent{layout.touching ? 1 : 0, 4};
  Figure figure{random.within({0, side}), random.within({0, side})};
  if (layout.kind == Layout::Kind::disjoint_intervals) figure[1] = figure[0] + random.within(extent);
  if (layout.kind == Layout::Kind::disjoint_circles) figure[2] = random.within(extent);
  if (layout.kind == Layout::Kind::disjoint_rectangles) {
    figure[2] = figure[0] + random.within(extent);
    figure[3] = figure[1] + random.within(extent);
  }
  return figure;
}

// A figure is kept if it does no harm, so the sets grow larger than chance would let them.
TEST(Models, LayoutChecksAgreeWithTryingEveryPair) {
  input::Random random(1);
  std::array<int, 2> seen{};
  for (int round = 0; round < 3000; ++round) {
    const Layout layout{.kind = static_cast<Layout::Kind>(round % 6),
                        .orientation = static_cast<int>(random.within({-1, 1})),
                        .touching = random.one_in(2)};
    const int64_t side = random.within({2, round % 6 < 3 ? 7 : 25});
    std::vector<Figure> kept;
    for (int step = 0; step < 25; ++step) {
      std::vector<Figure> figures = kept;
      do {
        const Figure figure = random_figure(layout, side, random);
        figures.insert(figures.begin() + random.within({0, std::ssize(figures)}), figure);
      } while (figures.size() < 3);
      const bool holds = holds_by_pairs(layout, figures);
      ASSERT_EQ(!find_violation(layout, figures), holds) << round % 6 << testing::PrintToString(figures);
      ++seen.at(holds ? 1 : 0);
      if (holds) kept = figures;
    }
  }
  EXPECT_GT(std::min(seen[0], seen[1]), 5000);
}

TEST(Models, SlopesThatDoublesCannotTellApartAreNotCollinear) {
  constexpr int64_t kFar = 400'000'000'000'000'000;
  const Layout layout{Layout::Kind::no_three_collinear};
  EXPECT_FALSE(
      find_violation(layout, std::vector<Figure>{{0, 0}, {kFar, kFar + 1}, {2 * kFar, 2 * kFar + 1}}));
  EXPECT_TRUE(
      find_violation(layout, std::vector<Figure>{{0, 0}, {kFar, kFar + 1}, {2 * kFar, 2 * kFar + 2}}));
}

TEST(Models, BigNumbersAgreeWithBinaryArithmetic) {
  using boost::multiprecision::cpp_int;
  input::Random random(1);
  const auto any_number = [&] {
    cpp_int number = 1;
    for (auto steps = random.below(50); steps > 0; --steps) number *= random.one_in(2) ? 10 : 2;
    if (random.one_in(2)) number = number * random.next() / 7;
    number += random.within({-2, 2});
    return random.one_in(2) ? cpp_int(-number) : number;
  };
  std::vector<input::Name> names;
  input::Scope scope(names);
  for (const char* name : {"a", "b"}) scope.declare(name, {.big = true}, {});
  for (int round = 0; round < 1000; ++round) {
    const cpp_int a = any_number();
    const cpp_int b = any_number();
    if (b == 0) continue;
    const cpp_int rest = (a % b + b) % b;
    const input::Environment environment{input::Value::integer(a.str()), input::Value::integer(b.str())};
    for (const auto& [text, expected] :
         std::vector<std::pair<std::string, cpp_int>>{{"a + b", a + b},
                                                      {"a - b", a - b},
                                                      {"a * b", a * b},
                                                      {"a % b", rest},
                                                      {"a / b", (a - rest) / b},
                                                      {"abs(-a)", abs(a)},
                                                      {"a ^ 3", a * a * a},
                                                      {"min(a, b)", std::min(a, b)},
                                                      {"a < b", a < b ? 1 : 0}}) {
      ASSERT_EQ(text_of(evaluate(input::parse_number({text}, scope), environment)), expected.str())
          << text << " of " << a << " and " << b;
    }
  }
}

TEST(Models, ABagAgreesWithASortedListAndLeavesItsPastAlone) {
  input::Random random(1);
  std::vector<std::pair<input::Value, std::vector<int64_t>>> versions{{input::Value::list({}), {}}};
  for (int step = 0; step < 3000; ++step) {
    auto [bag, model] =
        versions[versions.size() - 1 -
                 (random.one_in(20) ? random.below(std::min<size_t>(versions.size(), 9)) : 0)];
    const int64_t number = random.within({0, 150});
    const bool more = random.one_in(2);
    const auto place = std::ranges::lower_bound(model, number);
    ASSERT_EQ(bag_rank(bag, input::Value(number)), place - model.begin());
    ASSERT_EQ(bag_count(bag, input::Value(number)), std::ranges::count(model, number));
    if (more || (place != model.end() && *place == number))
      more ? model.insert(place, number) : model.erase(place);
    bag = bag_with(bag, input::Value(number), more);
    ASSERT_EQ(bag_size(bag), std::ssize(model));
    if (const size_t rank = random.up_to(model.size()); rank < model.size()) {
      ASSERT_EQ(bag_member(bag, static_cast<int64_t>(rank)).number(), model[rank]);
    }
    versions.emplace_back(bag, model);
  }
}

TEST(Models, PrimesAndRoots) {
  for (uint64_t number = 0; number < 20000; ++number) {
    uint64_t divisor = 2;
    while (divisor * divisor <= number && number % divisor != 0) ++divisor;
    ASSERT_EQ(input::is_prime(number), number > 1 && divisor * divisor > number) << number;
  }
  // Composites that pass for the first four bases and for the first nine, and the greatest prime.
  EXPECT_FALSE(input::is_prime(3'215'031'751U));
  EXPECT_FALSE(input::is_prime(3'825'123'056'546'413'051U));
  EXPECT_TRUE(input::is_prime(UINT64_MAX - 58));
  for (input::Int128 root = 1; root < input::Int128{1} << 60U; root = root * 3 + 1) {
    EXPECT_TRUE(input::square_root(root * root) == root && input::square_root(root * root - 1) == root - 1);
  }
}

}  // namespace
}  // namespace judge::test

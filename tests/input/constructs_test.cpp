// What is drawn is checked here without generate(), which would try again, or not look at a large input.

#include "tests/input/constructs.h"

#include <fmt/core.h>

#include "judge/core/generate/generate.h"
#include "judge/core/generate/graph_shapes.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/support/text.h"
#include "judge/search/shrink/shrink.h"
#include "tests/helpers/descriptions.h"
#include "tests/helpers/folder.h"

namespace judge::test {
namespace {

input::Bounds first_bounds(const input::Description& description) {
  return bounds_of(*description.types.at(0)->as<input::Number>(), {});
}

// Its first number.
int64_t expect_valid_draw(const input::Description& description, const input::Style& style, uint64_t seed) {
  const std::string text = generate(description, {}, style, seed);
  EXPECT_EQ(validity(description, text), "valid") << text.substr(0, 400);
  return std::stoll(text);
}

TEST(Constructs, EveryStyleDrawsValidInputs) {
  input::Random random(1);
  for (const int size : {5, 40}) {
    for (const std::string& text : constructs(size)) {
      SCOPED_TRACE(text);
      const input::Description description = inline_description(text);
      for (const int generation : {1, 2, 3}) {
        const size_t count = input::default_test_count(generation);
        for (size_t index = 0; index < count; ++index)
          expect_valid_draw(description, input::planned_style(index, count, generation), random.next());
      }
      for (int i = 0; i < 20; ++i) expect_valid_draw(description, with_random_options(random), random.next());
    }
  }
}

TEST(Constructs, ReachTheirFullSize) {
  for (const std::string& text : constructs(700)) {
    SCOPED_TRACE(text);
    const input::Description description = inline_description(text);
    for (const input::Style& style :
         {input::planned_style(31, 32, 1), input::planned_style(30, 32, 1), input::preset_style(0),
          input::preset_style(1), input::preset_style(3), input::preset_style(12)})
      EXPECT_EQ(expect_valid_draw(description, style, 1), first_bounds(description).high);
  }
}

TEST(Constructs, ShrinkToASmallInput) {
  for (const std::string& text : constructs(60)) {
    const input::Description description = inline_description(text);
    input::ShrinkState best(description, generate(description, {}, input::preset_style(0), 1),
                            [](const std::string& /*text*/) { return input::CandidateResult::fails; });
    shrink(best);
    EXPECT_LE(read(description, best.text())[0].number(), first_bounds(description).low + 1) << text << "\n"
                                                                                             << best.text();
  }
}

TEST(Constructs, GraphsOfEveryFlagAndShapeAreValidFromTheFewestEdgesToTheMost) {
  const std::vector<std::string_view>& shapes = input::graph_shapes().shapes;
  input::Random random(1);
  for (const std::string& flags : graph_flags()) {
    const auto described = [&](int64_t vertices, int64_t edges) {
      return fmt::format("s: int(1, {0}), t: int(1, {0}); g: graph({0}, {1}{2})", vertices, edges, flags);
    };
    const input::Description any = inline_description(described(1, 0));
    for (const int64_t n : {1, 2, 3, 4, 7, 12}) {
      const input::Bounds all =
          possible_edges(*any.types.back()->as<input::Graph>(), n).intersect({0, n * n + 2});
      for (const int64_t m : std::set{all.low, all.clamp(all.low + 1), all.clamp(n), all.clamp(2 * n + 1),
                                      all.clamp(all.high - 1), all.high}) {
        SCOPED_TRACE(described(n, m));
        const input::Description description = inline_description(described(n, m));
        expect_valid_draw(description, {}, random.next());
        for (size_t shape = random.below(3); shape < shapes.size(); shape += 3) {
          input::Style style = with_random_options(random);
          style.choices["graph"] = shapes[shape];
          SCOPED_TRACE(shapes[shape]);
          expect_valid_draw(description, style, random.next());
        }
        ASSERT_FALSE(HasFailure());
      }
    }
  }
}

TEST(Constructs, LayoutsAreDrawnOnACrampedCanvas) {
  input::Random random(1);
  for (const int side : {1, 2, 5, 30}) {
    for (const char* layout :
         {"convex_polygon(x, y)", "convex_polygon(x, y, collinear)", "simple_polygon(x, y, clockwise)",
          "no_three_collinear(x, y)", "disjoint_intervals(x, u)", "disjoint_circles(x, y, u)",
          "disjoint_circles(x, y, u, touching)", "disjoint_rectangles(x, y, u, v, touching)"}) {
      const std::string text = fmt::format(
          "n: int(1, 50); repeat n, layout: {0} {{ x: int(0, {1}), y: int(0, {1}), u: int(0, {1}), v: int(0, "
          "{1}) }}",
          layout, side);
      SCOPED_TRACE(text);
      const input::Description description = inline_description(text);
      for (size_t index = 0; index < 48; ++index)
        expect_valid_draw(description, input::planned_style(index, 48, 2), random.next());
    }
  }
}

TEST(Constructs, TheExamplesOfTheManualGenerate) {
  const std::string page = read_file(fs::path(JUDGE_SOURCE_DIR) / "docs/setter/input-language.md", mib(1));
  int examples = 0;
  for (size_t at = 0; (at = page.find("\ninput:\n", at)) != std::string::npos; ++examples) {
    at += std::string_view("\ninput:\n").size();
    const std::string yaml =
        page.substr(at, std::min(page.find("\n```", at), page.find("\nreference:", at)) - at);
    SCOPED_TRACE(yaml);
    const input::Description description = description_of(yaml);
    for (size_t index = 0; index < 12; ++index)
      expect_valid_draw(description, input::planned_style(index, 48, 2), index);
  }
  EXPECT_GE(examples, 7);
}

}  // namespace
}  // namespace judge::test

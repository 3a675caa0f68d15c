#include "judge/search/stress/case_source.h"

#include <fmt/core.h>

#include <array>

#include "judge/core/generate/generate.h"
#include "judge/core/input/random.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/prepare/steps.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using input::kFullReach;
using input::Style;

// A search opens with tiny cases, then growing ones, and then the first presets at full size. It gets there
// quickly, so that even a slow language meets the largest sizes in time. After the opening come cycles of
// mostly small cases, because those are cheap and find most bugs.
constexpr size_t kTinyCases = 40;
constexpr size_t kCycle = 256;

constexpr size_t kGrowingCases = 18;
constexpr size_t kPresetsInOpening = kCasesToLargest - kTinyCases - kGrowingCases;
// After the opening, one case in this many is a preset, until all presets have been tried. From then on, only
// the last case of each cycle has the full size.
constexpr size_t kPresetInterval = 32;
// With an inferred description, one case in this many is made from the problem's own tests or generators.
constexpr size_t kBorrowedInterval = 4;

Style style_of(size_t number, input::Random& random) {
  if (number < kTinyCases) return CaseSource::small_style((number + 5) / 7, random);
  if (number < kTinyCases + kGrowingCases)
    return {.reach = static_cast<int>(150 + 45 * (number - kTinyCases)),
            .few_cases = number % 2 == 0,
            .generation = 2};
  if (number < kCasesToLargest) return input::preset_style(number - kTinyCases - kGrowingCases);
  const size_t preset = kPresetsInOpening + (number - kCasesToLargest) / kPresetInterval;
  if (preset < input::kPresetCount && number % kPresetInterval == kPresetInterval - 1)
    return input::preset_style(preset);

  const size_t place_in_cycle = number % kCycle;
  if (place_in_cycle == kCycle - 1) return input::preset_style(input::kPresetCount);
  Style style = CaseSource::small_style(1 + random.up_to(random.one_in(4) ? 20 : 7), random);
  if (place_in_cycle % 16 == 15) {
    style.growth = UINT64_MAX;
    style.reach = static_cast<int>(place_in_cycle == kCycle / 2 - 1 ? random.within({700, kFullReach})
                                                                    : random.within({250, 700}));
  }
  return style;
}

}  // namespace

CaseSource::CaseSource(Evaluator& evaluator, const Problem& problem, const StressOptions& options,
                       std::vector<TestCase> fixed_tests)
    : problem_(problem),
      description_(options.input ? options.input.get() : problem.input.get()),
      seed_(options.seed),
      only_for_brute_(options.only_for_brute || !problem.can_judge_any_input()),
      fixed_tests_(std::move(fixed_tests)) {
  if (options.assumed) {
    description_ = options.assumed->description.get();
    borrowed_ = std::make_unique<BorrowedCases>(evaluator, problem, *options.assumed);
  }
  if (options.generator)
    evaluator.cores.run_once([&] {
      generator_ = build_program(evaluator, problem, *options.generator, ProblemProgram::Kind::generator);
    });
}

Style CaseSource::small_style(uint64_t growth, input::Random& random) {
  // Small values make ties likely, and values from the full range make overflow likely, so both are drawn.
  constexpr std::array kValueReach{0, 0, 80, 80, 200, 500, kFullReach, kFullReach, kFullReach};
  Style style{
      .growth = growth, .value_reach = kValueReach.at(random.below(kValueReach.size())), .generation = 2};
  if (random.one_in(style.value_reach == kFullReach ? 5 : 2)) style.values = Style::Values::uniform;
  return style;
}

Case CaseSource::input(size_t number) const {
  if (number >= kCasesToLargest) {
    if (number - kCasesToLargest < fixed_tests_.size())
      return {fixed_tests_[number - kCasesToLargest].input.blob()};
    number -= fixed_tests_.size();
  }
  if (generator_) return {generated(number)};
  input::Random random(input::combine(seed_, number));
  if (borrowed_ && number >= kCasesToLargest && number % kBorrowedInterval == 0) {
    if (std::optional<std::string> text = borrowed_->make(random)) return {std::move(*text)};
  }
  const Style style = style_of(number, random);
  const bool for_brute = style.growth != UINT64_MAX && !random.one_in(4);
  return described({style, random.next() / 2}, for_brute);
}

std::string CaseSource::tiny_input(size_t number) const {
  input::Random random(input::combine(~seed_, number));
  const Style style = small_style(number % 6, random);
  return described({style, random.next()}, true).text.text();
}

Case CaseSource::described(input::Recipe recipe, bool for_brute,
                           std::vector<input::ShapeChoice>* shapes_used) const {
  Style& style = recipe.style;
  static const input::Narrowing kEverything;
  const bool narrowed =
      description_ == problem_.input.get() && (for_brute || only_for_brute_) && !problem_.brute_range.empty();
  while (true) {
    try {
      if (style.sizes == Style::Sizes::largest && style.reach == kFullReach)
        check_fits(*description_, narrowed ? problem_.brute_range : kEverything);
      std::vector<input::ShapeChoice> shapes;
      std::string text =
          generate(*description_, narrowed ? problem_.brute_range : kEverything, style, recipe.seed, &shapes);
      // The shapes that the seed chose are written into the recipe. A saved recipe then shows what it tests,
      // and keeps its shapes if the description is edited. An inferred description may change, so it gets no
      // recipes.
      for (const input::ShapeChoice& choice : shapes) {
        if (choice.is_only_shape) style.choices[choice.key] = choice.shape;
      }
      if (shapes_used != nullptr) *shapes_used = std::move(shapes);
      return {std::move(text), narrowed || borrowed_ ? std::nullopt : std::optional(recipe)};
    } catch (const input::GenerationError&) {
      if (style.reach == 0 || style.growth != UINT64_MAX) throw;
      style.sizes = Style::Sizes::scaled;
      style.reach = std::max(0, style.reach - kFullReach / 3);
    }
  }
}

std::string CaseSource::generated(size_t number) const {
  // The seed stays below 2^31, because generators often read it into an int.
  const std::string seed = std::to_string((seed_ + number) % (uint64_t{1} << 31U));
  std::string text;
  try_warm_first([&] {
    text = generator_->output({}, "the seed " + seed, {seed}).text();
    if (description_ == nullptr) return true;
    try {
      text = write(description_->items, read(*description_, decode_text(text), input::Spacing::relaxed));
      return true;
    } catch (const input::InvalidInput& invalid) {
      throw JudgeError(fmt::format(
          "with the seed {}, {} wrote an input that does not fit the description: line {}, column {}: {}",
          seed, generator_->title(), invalid.line, invalid.column, invalid.what()));
    }
  });
  return text;
}

}  // namespace judge

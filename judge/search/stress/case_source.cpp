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

// The opening climbs from the smallest sizes to the largest fast enough for slow languages to get there in
// time. After it come cycles that are mostly small, because small cases are cheap and find most faults.
constexpr size_t kTinyCases = 40;
constexpr size_t kCycle = 256;

constexpr size_t kClimb = 18;
constexpr size_t kThemesInOpening = kCasesToLargest - kTinyCases - kClimb;
// The other themes come this often, and then the large cases only once in a cycle.
constexpr size_t kThemeEvery = 32;

Style style_of(size_t number, input::Random& random) {
  if (number < kTinyCases) return CaseSource::small_style((number + 5) / 7, random);
  if (number < kTinyCases + kClimb)
    return {.reach = static_cast<int>(150 + 45 * (number - kTinyCases)),
            .few_cases = number % 2 == 0,
            .generation = 2};
  if (number < kCasesToLargest) return input::preset_style(number - kTinyCases - kClimb);
  const size_t theme = kThemesInOpening + (number - kCasesToLargest) / kThemeEvery;
  if (theme < input::kPresetCount && number % kThemeEvery == kThemeEvery - 1)
    return input::preset_style(theme);

  const size_t place = number % kCycle;
  if (place == kCycle - 1) return input::preset_style(input::kPresetCount);
  Style style = CaseSource::small_style(1 + random.up_to(random.one_in(4) ? 20 : 7), random);
  if (place % 16 == 15) {
    style.growth = UINT64_MAX;
    style.reach = static_cast<int>(place == kCycle / 2 - 1 ? random.within({700, kFullReach})
                                                           : random.within({250, 700}));
  }
  return style;
}

}  // namespace

CaseSource::CaseSource(Evaluator& evaluator, const Problem& problem, const StressOptions& options,
                       std::vector<TestCase> written)
    : problem_(problem),
      description_(options.input ? options.input.get() : problem.input.get()),
      seed_(options.seed),
      only_for_brute_(options.only_for_brute || !problem.can_judge_any_input()),
      written_(std::move(written)) {
  if (options.generator)
    evaluator.cores.run_once([&] {
      generator_ = build_program(evaluator, problem, *options.generator, ProblemProgram::Kind::generator);
    });
}

Style CaseSource::small_style(uint64_t growth, input::Random& random) {
  // Small values collide often; values of full range overflow.
  constexpr std::array kValueReach{0, 0, 80, 80, 200, 500, kFullReach, kFullReach, kFullReach};
  Style style{
      .growth = growth, .value_reach = kValueReach.at(random.below(kValueReach.size())), .generation = 2};
  if (random.one_in(style.value_reach == kFullReach ? 5 : 2)) style.values = Style::Values::uniform;
  return style;
}

Case CaseSource::input(size_t number) const {
  if (number >= kCasesToLargest) {
    if (number - kCasesToLargest < written_.size()) return {written_[number - kCasesToLargest].input.blob()};
    number -= written_.size();
  }
  if (generator_) return {generated(number)};
  input::Random random(input::combine(seed_, number));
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
                           std::vector<input::ShapeChoice>* made) const {
  Style& style = recipe.style;
  static const input::Narrowing kEverything;
  const bool narrowed =
      description_ == problem_.input.get() && (for_brute || only_for_brute_) && !problem_.brute_range.empty();
  while (true) {
    try {
      if (style.sizes == Style::Sizes::largest && style.reach == kFullReach)
        check_fits(*description_, narrowed ? problem_.brute_range : kEverything);
      std::vector<input::ShapeChoice> own;
      std::string text =
          generate(*description_, narrowed ? problem_.brute_range : kEverything, style, recipe.seed, &own);
      // What the seed chose is written down, so that the recipe says what it tests, and outlasts an edit.
      for (const input::ShapeChoice& choice : own) {
        if (choice.is_only) style.choices[choice.key] = choice.shape;
      }
      if (made != nullptr) *made = std::move(own);
      return {std::move(text), narrowed ? std::nullopt : std::optional(recipe)};
    } catch (const input::GenerationError&) {
      if (style.reach == 0 || style.growth != UINT64_MAX) throw;
      style.sizes = Style::Sizes::scaled;
      style.reach = std::max(0, style.reach - kFullReach / 3);
    }
  }
}

std::string CaseSource::generated(size_t number) const {
  // Generators often read their seed into an int.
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

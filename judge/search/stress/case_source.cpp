#include "judge/search/stress/case_source.h"

#include <fmt/core.h>

#include <array>

#include "judge/core/generate/generate.h"
#include "judge/core/input/random.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/prepare/steps.h"
#include "judge/core/support/unicode.h"
#include "judge/search/stress/answer_seeking.h"

namespace judge {
namespace {

using input::kFullReach;
using input::Style;

// A search opens with small cases, then growing ones, and then the first presets at full size. It gets there
// quickly, so that even a slow language meets the largest sizes in time. After the opening come cycles of
// mostly small cases, because those are cheap and find most bugs.
constexpr size_t kSmallCases = 40;
constexpr size_t kCycle = 256;

constexpr size_t kGrowingCases = 18;
constexpr size_t kPresetsInOpening = kCasesToLargest - kSmallCases - kGrowingCases;
// After the opening, one case in this many is a preset, until all presets have been tried. From then on, only
// the last case of each cycle has the full size.
constexpr size_t kPresetInterval = 32;
// With an inferred description, one case in this many is made from the problem's own tests or generators.
constexpr size_t kBorrowedInterval = 4;

// Returns the style of a case that is not a small one.
std::optional<Style> larger_style(size_t number, input::Random& random) {
  if (number < kSmallCases) return std::nullopt;
  if (number < kSmallCases + kGrowingCases) {
    Style style{.reach = static_cast<int>(150 + 45 * (number - kSmallCases)), .few_cases = number % 2 == 0};
    return number % 3 == 0 ? with_varied_values(style, random.next()) : style;
  }
  if (number < kCasesToLargest) return input::preset_style(number - kSmallCases - kGrowingCases);
  const size_t preset = kPresetsInOpening + (number - kCasesToLargest) / kPresetInterval;
  if (preset < input::kPresetCount && number % kPresetInterval == kPresetInterval - 1)
    return input::preset_style(preset);

  const size_t place_in_cycle = number % kCycle;
  if (place_in_cycle == kCycle - 1) return input::preset_style(input::kPresetCount);
  if (place_in_cycle % 16 != 15) return std::nullopt;
  Style style = shaped_style(UINT64_MAX, random);
  style.reach = static_cast<int>(place_in_cycle == kCycle / 2 - 1 ? random.within({700, kFullReach})
                                                                  : random.within({250, 700}));
  return style;
}

// The kinds of small input take turns in this order, which small_inputs.h explains.
enum class Small { plain, shaped, listed, vocabulary, by_answer };
constexpr std::array kTurns{
    Small::plain,      Small::plain, Small::shaped,     Small::plain,  Small::listed,    Small::plain,
    Small::vocabulary, Small::plain, Small::shaped,     Small::plain,  Small::by_answer, Small::plain,
    Small::shaped,     Small::plain, Small::vocabulary, Small::shaped, Small::plain};

}  // namespace

CaseSource::CaseSource(Evaluator& evaluator, const Problem& problem, const StressOptions& options,
                       std::vector<TestCase> fixed_tests)
    : problem_(problem),
      description_(options.input ? options.input.get() : problem.input.get()),
      seed_(options.seed),
      only_for_brute_(options.only_for_brute || !problem.can_judge_any_input()),
      fixed_tests_(std::move(fixed_tests)),
      vocabulary_(options.vocabulary) {
  if (options.assumed) {
    description_ = options.assumed->description.get();
    borrowed_ = std::make_unique<BorrowedCases>(evaluator, problem, *options.assumed);
  }
  if (description_ != nullptr)
    tiny_inputs_ = std::make_unique<TinyInputs>(*description_, narrowing(/*for_brute=*/true));
  if (options.generator)
    evaluator.cores.run_once([&] {
      generator_ = build_program(evaluator, problem, *options.generator, ProblemProgram::Kind::generator);
    });
}

const input::Narrowing& CaseSource::narrowing(bool for_brute) const {
  static const input::Narrowing kEverything;
  return description_ == problem_.input.get() && (for_brute || only_for_brute_) ? problem_.brute_range
                                                                                : kEverything;
}

Case CaseSource::input(size_t number, const DifferentialTest* test) const {
  if (number >= kCasesToLargest) {
    if (number - kCasesToLargest < fixed_tests_.size())
      return {fixed_tests_[number - kCasesToLargest].input.blob()};
    number -= fixed_tests_.size();
  }
  if (generator_) return {generated(number)};
  input::Random random(input::combine(seed_, number));
  if (borrowed_ && number >= kCasesToLargest && number % kBorrowedInterval == 0) {
    if (std::optional<std::string> text = borrowed_->make(random)) return with_totals({std::move(*text)});
  }
  const std::optional<Style> style = larger_style(number, random);
  return with_totals(style ? described({*style, random.next() / 2}) : small(number, random, test));
}

Case CaseSource::small(size_t number, input::Random& random, const DifferentialTest* test) const {
  // Sizes and values both start small, so that even a factorial brute force answers the first cases.
  constexpr size_t kCasesWithSmallValues = 4;
  const uint64_t max_growth = 6 + 2 * number;
  const Small kind = kTurns.at(number % kTurns.size());
  if (kind == Small::listed) {
    if (std::optional<std::string> text = tiny_inputs_->at(number / kTurns.size())) return {std::move(*text)};
  }
  if (kind == Small::by_answer && test != nullptr) return by_answer(max_growth, random, *test);
  Style style = plain_style(*description_, max_growth, random);
  if (kind == Small::shaped) {
    const Style plain = std::exchange(style, shaped_style(style.growth, random));
    style.case_count = plain.case_count;
  }
  if (kind == Small::vocabulary && vocabulary_) vocabulary_->apply(*description_, style, random);
  if (number < kCasesWithSmallValues)
    style.value_radius = std::min<uint64_t>(style.value_radius, 6U << (number * number / 2));
  const bool for_brute = !random.one_in(4);
  return described({style, random.next() / 2}, for_brute);
}

Case CaseSource::by_answer(uint64_t max_growth, input::Random& random, const DifferentialTest& test) const {
  // Rare answers are mostly found among small values, and rounding goes wrong among large ones.
  const bool has_large_values = random.one_in(2);
  const auto draw = [&] {
    Style style = plain_style(*description_, max_growth, random);
    style.case_count = 1;
    if (has_large_values) style.value_radius = UINT64_MAX;
    if (random.one_in(3)) style = with_varied_values(style, random.next());
    return described({style, random.next()}, true).text;
  };
  return {seek_answer(
      *description_, draw, [&](const Blob& text) { return test.answer_to(text); }, random)};
}

Case CaseSource::with_totals(Case input) const {
  if (std::optional<std::string> text = borrowed_ ? borrowed_->totals().corrected(input.text) : std::nullopt)
    input.text = std::move(*text);
  return input;
}

std::string CaseSource::tiny_input(size_t number) const {
  input::Random random(input::combine(~seed_, number));
  const Style style = shaped_style(number % 6, random);
  return described({style, random.next()}, true).text.text();
}

Case CaseSource::described(input::Recipe recipe, bool for_brute,
                           std::vector<input::ShapeChoice>* shapes_used) const {
  Style& style = recipe.style;
  const input::Narrowing& range = narrowing(for_brute);
  while (true) {
    try {
      if (style.sizes == Style::Sizes::largest && style.reach == kFullReach) check_fits(*description_, range);
      std::vector<input::ShapeChoice> shapes;
      std::string text = generate(*description_, range, style, recipe.seed, &shapes);
      // The shapes that the seed chose are written into the recipe. A saved recipe then shows what it tests,
      // and keeps its shapes if the description is edited. An inferred description may change, so it gets no
      // recipes.
      for (const input::ShapeChoice& choice : shapes) {
        if (choice.is_only_shape) style.choices[choice.key] = choice.shape;
      }
      if (shapes_used != nullptr) *shapes_used = std::move(shapes);
      return {std::move(text), !range.empty() || borrowed_ ? std::nullopt : std::optional(recipe)};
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

#include "judge/core/prepare/answer_spreader.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/core/generate/generate.h"
#include "judge/core/generate/number_roles.h"
#include "judge/core/input/random.h"
#include "judge/core/prepare/recipe_trial.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

using input::Recipe;
using input::Style;

// Looks for an input for one test whose answer is not the common one.
class OtherAnswerSearch {
 public:
  OtherAnswerSearch(const PreparedProblem& prepared, const TestCase& test, std::string common, uint64_t seed)
      : prepared_(prepared), test_(test), common_(std::move(common)), random_(seed) {}

  // Tries variations of the test's values, starting with `variation`, which is left at the one that
  // succeeded.
  std::optional<Blob> vary(uint64_t& variation) {
    constexpr size_t kBytesTried = 8'000'000;
    const size_t attempts = std::clamp<size_t>(kBytesTried / (test_.input.size() + 1), 4, 20);
    for (size_t attempt = 0; attempt < attempts; ++attempt) {
      const uint64_t next = attempt == 0 && variation != 0 ? variation : random_.next();
      const std::optional<Outcome> outcome = run({with_varied_values(planned_style(), next), random_.next()});
      if (!outcome || outcome->is_common) continue;
      variation = next;
      return outcome->input;
    }
    return std::nullopt;
  }

  // Returns two inputs that differ by one in a parameter, or else in how large their values are. The first
  // has the common answer, and the second has another.
  std::optional<std::pair<Blob, Blob>> find_boundary() {
    Recipe recipe{planned_style(), random_.next()};
    recipe.style.values = Style::Values::uniform;
    std::vector<std::string> parameters = input::parameter_names(*prepared_.source->input);
    random_.shuffle(parameters);
    parameters.resize(std::min<size_t>(parameters.size(), 3));
    for (const std::string& name : parameters) {
      const auto pin = [&](Style& style, int64_t value) { style.pins[name] = value; };
      if (auto boundary = bisect(recipe, pin, input::kAnyNumber)) return boundary;
    }
    const auto set_reach = [](Style& style, int64_t reach) { style.value_reach = static_cast<int>(reach); };
    return bisect(recipe, set_reach, {0, input::kFullReach});
  }

 private:
  struct Outcome {
    Blob input;
    bool is_common = false;
  };

  [[nodiscard]] const Style& planned_style() const {
    return std::get<GeneratedTest>(test_.plan->source).style;
  }

  // Returns nothing if the recipe gives no valid input.
  std::optional<Outcome> run(const Recipe& recipe) try {
    const RecipeTrial trial = try_recipe(prepared_, *test_.plan, recipe);
    if (trial.objection || trial.lost_most_cases) return std::nullopt;
    // A pin beyond a parameter's bounds gives the same input again, so the verdicts are remembered.
    const auto [known, is_new] = is_common_.try_emplace(Digest::of(trial.input).hash);
    if (is_new)
      known->second =
          constant_line(trial.answer ? *trial.answer : trial_answer(prepared_, *test_.plan, trial.input)) ==
          common_;
    return Outcome{trial.input, known->second};
  } catch (const input::GenerationError&) {
    return std::nullopt;
  }

  std::optional<std::pair<Blob, Blob>> bisect(Recipe recipe, const std::function<void(Style&, int64_t)>& set,
                                              input::Bounds range) {
    const auto run_at = [&](int64_t setting) {
      set(recipe.style, setting);
      return run(recipe);
    };
    std::optional<Outcome> low = run_at(range.low);
    std::optional<Outcome> high = run_at(range.high);
    if (!low || !high || low->is_common == high->is_common) return std::nullopt;
    while (range.span() > 1) {
      const int64_t setting = std::midpoint(range.low, range.high);
      const std::optional<Outcome> middle = run_at(setting);
      if (!middle) break;
      const bool is_like_low = middle->is_common == low->is_common;
      (is_like_low ? range.low : range.high) = setting;
      (is_like_low ? low : high) = middle;
    }
    return low->is_common ? std::pair(low->input, high->input) : std::pair(high->input, low->input);
  }

  const PreparedProblem& prepared_;
  const TestCase& test_;
  std::string common_;
  input::Random random_;
  // Whether each input that was tried has the common answer, by the input's hash.
  std::map<std::string, bool> is_common_;
};

}  // namespace

std::optional<std::string> constant_line(std::string_view answer) {
  constexpr size_t kMaxLength = 64;
  answer = trim(answer);
  const std::string_view first = trim(answer.substr(0, answer.find('\n')));
  if (first.size() > kMaxLength) return std::nullopt;
  for (; !answer.empty(); answer = trim(answer.substr(std::min(answer.find('\n'), answer.size())))) {
    if (trim(answer.substr(0, answer.find('\n'))) != first) return std::nullopt;
  }
  return std::string(first);
}

bool AnswerSpreader::applies_to(const Problem& problem, const PlannedTest& plan) {
  const auto* generated = std::get_if<GeneratedTest>(&plan.source);
  return generated != nullptr && generated->style.generation >= 3 && !generated->seed && !generated->answer &&
         problem.reference && !problem.is_conversation();
}

AnswerSpreader::Tally& AnswerSpreader::tally_of(const TestCase& test) {
  return std::get<GeneratedTest>(test.plan->source).style.sizes == Style::Sizes::largest ? largest_ : small_;
}

bool AnswerSpreader::is_too_common(const TestCase& test, const std::string& answer) {
  const auto& generated = std::get<GeneratedTest>(test.plan->source);
  // The first and the last tests reach the bounds of the values, so they change only if the entry would
  // otherwise have a single answer.
  if (generated.later_tests < 2 || generated.style.sizes == Style::Sizes::smallest) {
    const size_t earlier = small_.tests + largest_.tests;
    return generated.later_tests == 0 && earlier > 0 &&
           small_.constant_answers[answer] + largest_.constant_answers[answer] == earlier;
  }
  Tally& tally = tally_of(test);
  return 2 * tally.constant_answers[answer] > tally.tests;
}

std::optional<Blob> AnswerSpreader::search(const TestCase& test, const std::string& common, size_t number) {
  constexpr size_t kMaxBisectedBytes = 100'000;
  // What the first searches of an entry aim at. An input that only just has the common answer is as telling
  // as one that only just has another.
  enum class Aim { any_other, just_other, just_common };
  constexpr std::array kAims{Aim::any_other, Aim::just_other, Aim::any_other, Aim::just_common,
                             Aim::any_other, Aim::just_other, Aim::any_other, Aim::just_common};
  const bool may_bisect = number < kAims.size() && test.input.size() <= kMaxBisectedBytes;
  const Aim aim = may_bisect ? kAims.at(number) : Aim::any_other;
  const bool is_last = std::get<GeneratedTest>(test.plan->source).later_tests == 0;
  OtherAnswerSearch other(prepared_, test, common, input::mix64(inputs_.seed_for(*test.plan)));
  const auto boundary = aim != Aim::any_other ? other.find_boundary() : std::nullopt;
  if (!boundary) return other.vary(promising_variation_);
  return aim == Aim::just_common && !is_last ? boundary->first : boundary->second;
}

std::optional<TestData> AnswerSpreader::replacement(const TestCase& test) {
  constexpr size_t kMaxFailures = 4;
  const std::optional<std::string> common = constant_line(test.answer.blob());
  Tally& tally = tally_of(test);
  if (!common || !is_too_common(test, *common) || tally.failures == kMaxFailures) return std::nullopt;
  const size_t number = searches_++;
  const std::string key = inputs_.key_for_variant(
      *test.plan, fmt::format("spread {} {} {} {} {}", prepared_.programs.reference.value().key(),
                              test.input.digest().hash, number, promising_variation_, *common));
  // The cache's note has the promising variation. If nothing was found, the cached input is empty.
  std::string note;
  std::optional<TestData> found = store_.find(Cache::Section::tests, key, &note);
  if (!found) {
    const std::optional<Blob> input = search(test, *common, number);
    note = std::to_string(promising_variation_);
    found = store_.remember(Cache::Section::tests, key, input.value_or(Blob()), note);
  }
  promising_variation_ = std::stoull(note);
  tally.failures = found->size() == 0 ? tally.failures + 1 : 0;
  return found->size() == 0 ? std::nullopt : found;
}

void AnswerSpreader::record(const TestCase& test) {
  Tally& tally = tally_of(test);
  ++tally.tests;
  if (const std::optional<std::string> answer = constant_line(test.answer.blob()))
    ++tally.constant_answers[*answer];
}

}  // namespace judge

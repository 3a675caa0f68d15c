#include "judge/search/hack/hack.h"

#include <fmt/core.h>

#include "judge/core/generate/number_shapes.h"
#include "judge/core/support/text.h"
#include "judge/core/support/units.h"
#include "judge/search/hack/attacks.h"
#include "judge/search/hack/guides.h"
#include "judge/search/hack/hill_climber.h"
#include "judge/search/stress/search.h"

namespace judge {
namespace {

using input::Recipe;
using ShapesUsed = std::vector<input::ShapeChoice>;

// The search on small inputs keeps none that is longer than this.
constexpr size_t kMaxSmallLength = 4000;

uint64_t cost_of(const std::optional<Observation>& observation) {
  return observation ? static_cast<uint64_t>(observation->cpu.count()) : 0;
}

// Lists the shapes of an input for the report, leaving out those that are the plainest of their category.
std::string describe_shapes(const ShapesUsed& shapes_used) {
  Strings words;
  for (const input::ShapeChoice& choice : shapes_used) {
    if (choice.shape != choice.category->shapes.front())
      words.push_back(fmt::format("{} {}", choice.key, choice.shape));
  }
  return abbreviated_list(words, 6);
}

// Makes the cases of a hack; see hack.h. Several threads may call next() at once.
class HackSearch {
 public:
  HackSearch(const SearchTarget& target, StressResult& result)
      : target_(target),
        slowest_(result.slowest.emplace()),
        constants_(constants_in(target.sources)),
        guides_(target),
        attacks_(target),
        corpus_(*target.cases.description(),
                target.options.vocabulary ? target.options.vocabulary->numbers() : constants_) {
    if (const BorrowedCases* borrowed = target.cases.borrowed()) {
      for (const std::string& test : borrowed->small_tests()) {
        if (test.size() <= kMaxSmallLength) corpus_.add(test);
      }
    }
  }

  Case next(size_t number) {
    // Many bugs show in the first few cases, which therefore do not wait for the traced builds.
    constexpr size_t kCasesBeforeTracing = 12;
    if (number == kCasesBeforeTracing) prepare_models();
    if (number == 5 * kCasesBeforeTracing) guides_.build_for_reference();
    input::Random random(input::combine(target_.options.seed, number));
    const Stopwatch watch;
    const Kind kind = next_kind(number);
    ShapesUsed shapes_used;
    Case next;
    if (kind == Kind::small) next = small(random);
    if (kind == Kind::model) next = model(random, shapes_used);
    if (kind == Kind::full) next = full(random, shapes_used);
    if (kind == Kind::borrowed) next = borrowed(random);
    next = target_.cases.with_totals(std::move(next));
    const bool is_large = kind == Kind::model || kind == Kind::full;
    next.checks_only_limits = is_large && are_answers_too_slow();
    next.observe = [this, kind, is_large, watch, shapes_used, earlier_observer = next.observe](
                       const Blob& text, const std::optional<Observation>& observation) {
      if (earlier_observer) earlier_observer(text, observation);
      const std::scoped_lock lock(mutex_);
      spent_.at(static_cast<size_t>(kind)) += watch.elapsed();
      if (!observation) return;
      if (is_large) spent_on_large_answers_ += observation->answer_time;
      if (observation->cpu > slowest_.cpu) slowest_ = {observation->cpu, text, describe_shapes(shapes_used)};
    };
    return next;
  }

  std::string activity() {
    const std::scoped_lock lock(mutex_);
    return fmt::format("the slowest took {}; cases tried", rounded_text(slowest_.cpu));
  }

  [[nodiscard]] bool has_tracing_failed() const { return guides_.has_failed(); }

 private:
  enum class Kind { small, model, full, borrowed };

  // Builds the solution with tracing, and then finds the size of a model. A traced solution needs only a
  // small one, because a count of steps shows quadratic work much sooner than a measured time does.
  void prepare_models() {
    guides_.build_for_solution();
    const Size model = guides_.solution() != nullptr ? kib(24) : kib(200);
    int reach = 300;
    while (reach < input::kFullReach &&
           target_.cases.described(preset_recipe(0, reach, 0)).text.size() < model.bytes)
      reach += 50;
    model_reach_ = reach;
  }

  // Starts with small inputs, and then picks the search that is furthest behind its share of the time. The
  // shares of the small, model and full searches are 4 : 3 : 4. With an inferred description, the cases that
  // are borrowed from the problem get 1, or 3 if it has generators.
  Kind next_kind(size_t number) {
    constexpr size_t kOpening = 60;
    const std::scoped_lock lock(mutex_);
    if (number < kOpening && spent_[0] < target_.options.max_time / 10) return Kind::small;
    const BorrowedCases* borrowed = target_.cases.borrowed();
    std::array shares{spent_[0] / 4, model_reach_ > 0 ? spent_[1] / 3 : Duration::max(), spent_[2] / 4,
                      Duration::max()};
    if (borrowed != nullptr) shares[3] = spent_[3] / (borrowed->has_generators() ? 3 : 1);
    return static_cast<Kind>(std::ranges::min_element(shares) - shares.begin());
  }

  // Large inputs are mostly there to find slowness, so the reference gets at most a third of their time.
  bool are_answers_too_slow() {
    const std::scoped_lock lock(mutex_);
    return !target_.test.problem.source->promise && !target_.test.problem.source->is_conversation() &&
           3 * spent_on_large_answers_ > spent_[1] + spent_[2];
  }

  [[nodiscard]] Recipe preset_recipe(size_t preset, int reach, uint64_t seed) const {
    Recipe recipe{input::preset_style(preset), seed / 2};
    recipe.style.reach = reach;
    recipe.style.constants = constants_;
    // After the presets, half of the recipes give single numbers and list items the same shape. That makes
    // coincidences such as k == a[i] likely.
    if (preset >= input::kPresetCount && seed % 2 == 0) {
      const std::vector<std::string_view>& shapes = input::number_shapes().shapes;
      for (const char* category : {"numbers", "parameter"})
        recipe.style.choices[category] = shapes[seed / 2 % shapes.size()];
    }
    return recipe;
  }

  Case small(input::Random& random) {
    // A fresh input that the validator rejects is wasted, while a mutant of a valid input is usually valid
    // too.
    const bool are_most_invalid = 2 * invalid_fresh_inputs_ > fresh_inputs_;
    std::optional<std::string> mutant;
    if (are_most_invalid ? !random.one_in(4) : random.one_in(2)) mutant = corpus_.mutate(random);
    Case next = mutant ? Case{std::move(*mutant)} : fresh_small(random);
    // Only an input that the solution was run on is kept. The mutants of an invalid one would be invalid too.
    next.observe = [this, is_fresh = !mutant, are_most_invalid](
                       const Blob& text, const std::optional<Observation>& observation) {
      if (is_fresh && !observation) ++invalid_fresh_inputs_;
      if (!observation || text.size() > kMaxSmallLength) return;
      const Trace trace = guides_.trace(text, *observation);
      if (corpus_.offer(text.text(), trace)) return;
      // A trace that has only the kind of the answer tells few inputs apart, and a rare valid input is
      // precious.
      if ((is_fresh && trace.edges.size() <= 1) || are_most_invalid) corpus_.add(text.text());
    };
    return next;
  }

  Case fresh_small(input::Random& random) {
    const size_t number = fresh_inputs_++;
    if (number % 16 == 15) return target_.cases.by_answer(number, random, target_.test);
    if (number % 4 != 3) return target_.cases.small(number - number / 4, random, &target_.test);
    // Some bugs need a few hundred items, which cost hardly more to run than ten.
    const uint64_t growth = uint64_t{16} << random.up_to(5);
    input::Style style = shaped_style(growth, random);
    style.reach = 600;
    if (random.one_in(2)) style = with_varied_values(style, random.next());
    if (target_.options.vocabulary && random.one_in(4))
      target_.options.vocabulary->apply(*target_.cases.description(), style, random);
    style.case_count = 2;
    return target_.cases.described({style, random.next() / 2});
  }

  Case borrowed(input::Random& random) {
    std::optional<std::string> text = target_.cases.borrowed()->make(random);
    return text ? Case{std::move(*text)} : small(random);
  }

  Case model(input::Random& random, ShapesUsed& shapes_used) {
    if (const std::optional<Recipe> attack =
            random.one_in(4) ? attacks_.against_string_hashes(model_reach_, random) : std::nullopt)
      return target_.cases.described(*attack, false, &shapes_used);
    const size_t preset = next_model_preset_++;
    const Recipe start = preset_recipe(preset, model_reach_, random.next());
    const Recipe recipe = preset < input::kPresetCount ? start : models_.next(start, random);
    Case next = target_.cases.described(recipe, false, &shapes_used);
    next.observe = [this, recipe, shapes_used](const Blob& text,
                                               const std::optional<Observation>& observation) {
      if (!observation) return;
      const Tracer* tracer = guides_.solution();
      std::optional<Recipe> grown = models_.record(
          recipe, shapes_used, tracer != nullptr ? tracer->run(text).work : cost_of(observation));
      if (!grown) return;
      grown->style.reach = input::kFullReach;
      const std::scoped_lock lock(mutex_);
      recipe_to_grow_ = std::move(grown);
    };
    return next;
  }

  Case full(input::Random& random, ShapesUsed& shapes_used) {
    if (std::optional<Case> attack = guides_.solution() != nullptr
                                         ? attacks_.against_hash_tables(*guides_.solution(), random)
                                         : std::nullopt)
      return std::move(*attack);
    std::unique_lock lock(mutex_);
    std::optional<Recipe> recipe = std::exchange(recipe_to_grow_, std::nullopt);
    const size_t preset = recipe ? 0 : next_full_preset_++;
    lock.unlock();
    if (!recipe) recipe = preset_recipe(preset, input::kFullReach, random.next());
    if (preset >= input::kPresetCount && !random.one_in(3)) {
      recipe = (random.one_in(2) ? models_ : full_size_).vary(*recipe, random);
      recipe->style.reach = input::kFullReach;
    } else if (preset >= input::kPresetCount && target_.options.vocabulary && random.one_in(3)) {
      target_.options.vocabulary->apply(*target_.cases.description(), recipe->style, random);
    }
    Case next = target_.cases.described(*recipe, false, &shapes_used);
    next.observe = [this, recipe, shapes_used](const Blob&, const std::optional<Observation>& observation) {
      full_size_.record(*recipe, shapes_used, cost_of(observation));
    };
    return next;
  }

  const SearchTarget& target_;
  SlowestRun& slowest_;
  const std::vector<int64_t> constants_;
  Guides guides_;
  Attacks attacks_;
  // The Style::reach at which the description gives inputs of the size of a model, or 0 until that is known.
  std::atomic<int> model_reach_ = 0;
  Corpus corpus_;
  HillClimber models_;
  HillClimber full_size_;
  std::atomic<size_t> fresh_inputs_ = 0;
  std::atomic<size_t> invalid_fresh_inputs_ = 0;
  std::atomic<size_t> next_model_preset_ = 0;
  // The mutex guards slowest_ and the members below it.
  std::mutex mutex_;
  size_t next_full_preset_ = 0;
  // The time that each Kind of search has used.
  std::array<Duration, 4> spent_{};
  Duration spent_on_large_answers_{};
  // The recipe that the search at full size should try next, if there is one.
  std::optional<Recipe> recipe_to_grow_;
};

}  // namespace

void hack(const SearchTarget& target, StressResult& result) {
  const Stopwatch watch;
  HackSearch hack(target, result);
  search(
      target.test,
      {.input = [&](size_t number) { return hack.next(number); },
       .should_run = [&](size_t number) { return number == 0 || watch.elapsed() < target.options.max_time; },
       .activity = [&] { return hack.activity(); }},
      result);
  if (hack.has_tracing_failed())
    result.notes.emplace_back("This solution could not be traced, so only its time guided the search.");
}

}  // namespace judge

#include "judge/search/hack/hack.h"

#include <fmt/core.h>

#include <bit>

#include "judge/core/generate/number_shapes.h"
#include "judge/core/support/text.h"
#include "judge/core/support/units.h"
#include "judge/search/hack/constants.h"
#include "judge/search/hack/hill_climber.h"
#include "judge/search/hack/tracer.h"
#include "judge/search/stress/search.h"

namespace judge {
namespace {

using input::Recipe;
using ShapesUsed = std::vector<input::ShapeChoice>;

// The search on small inputs keeps none that is longer than this.
constexpr size_t kMaxSmallLength = 4000;

uint64_t cost_of(std::optional<Duration> cpu) {
  return static_cast<uint64_t>(cpu.value_or(Duration()).count());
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

bool has_sequences(const input::Description& description) {
  return std::ranges::any_of(description.names,
                             [](const input::Name& name) { return name.static_type.depth > 0; });
}

// Makes the cases of a hack; see hack.h. Several threads may call next() at once.
class HackSearch {
 public:
  HackSearch(const SearchTarget& target, StressResult& result)
      : target_(target),
        slowest_(result.slowest.emplace()),
        constants_(constants_in(target.sources)),
        corpus_(*target.cases.description(), constants_) {
    target.test.evaluator.progress("building the solution with tracing");
    tracer_ = Tracer::build(target.test, target.sources);
    if (!tracer_ && target.sources.language->syntax == Syntax::c &&
        !target.test.problem.source->is_conversation())
      result.notes.emplace_back(
          "The compiler cannot trace this solution, so only its time guided the search.");
    if (const BorrowedCases* borrowed = target.cases.borrowed()) {
      for (const std::string& test : borrowed->small_tests()) {
        if (test.size() <= kMaxSmallLength) corpus_.add(test);
      }
    }
    if (has_sequences(*target.cases.description())) hashes_ = likely_hashes(constants_);
    // A traced solution needs only a small model, because a count of steps shows quadratic work much sooner
    // than a measured time does.
    const Size model = tracer_ ? kib(24) : kib(200);
    while (model_reach_ < input::kFullReach &&
           target.cases.described(preset_recipe(0, model_reach_, 0)).text.size() < model.bytes)
      model_reach_ += 50;
    // Keys that collide in CPython's dictionaries are worth trying at once, as Python cannot be traced.
    if (target.sources.language->syntax == Syntax::python)
      recipe_to_grow_.emplace(preset_recipe(0, input::kFullReach, 0)).style.choices["numbers"] = "probes";
  }

  Case next(size_t number) {
    input::Random random(input::combine(target_.options.seed, number));
    const Stopwatch watch;
    const Kind kind = next_kind(number);
    ShapesUsed shapes_used;
    Case next;
    if (kind == Kind::small) next = small(number, random);
    if (kind == Kind::model) next = model(random, shapes_used);
    if (kind == Kind::full) next = full(random, shapes_used);
    if (kind == Kind::borrowed) next = borrowed(number, random);
    next.observe = [this, kind, watch, text = next.text, shapes_used,
                    earlier_observer = next.observe](std::optional<Duration> cpu) {
      if (earlier_observer) earlier_observer(cpu);
      const std::scoped_lock lock(mutex_);
      spent_.at(static_cast<size_t>(kind)) += watch.elapsed();
      if (cpu > slowest_.cpu) slowest_ = {*cpu, text, describe_shapes(shapes_used)};
    };
    return next;
  }

  std::string activity() {
    const std::scoped_lock lock(mutex_);
    return fmt::format("the slowest took {}; cases tried", rounded_text(slowest_.cpu));
  }

 private:
  enum class Kind { small, model, full, borrowed };

  // Starts with small inputs, and then picks the search that is furthest behind its share of the time. The
  // shares of the small, model and full searches are 3 : 3 : 4. With an inferred description, the cases that
  // are borrowed from the problem get 3 too.
  Kind next_kind(size_t number) {
    constexpr size_t kOpening = 60;
    const std::scoped_lock lock(mutex_);
    if (number < kOpening) return Kind::small;
    const std::array shares{spent_[0] / 3, spent_[1] / 3, spent_[2] / 4,
                            target_.cases.borrowed() != nullptr ? spent_[3] / 3 : Duration::max()};
    return static_cast<Kind>(std::ranges::min_element(shares) - shares.begin());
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

  Case small(size_t number, input::Random& random) {
    std::optional<std::string> mutant;
    if (random.one_in(tracer_ ? 2 : 4)) mutant = corpus_.mutate(random);
    input::Style style = CaseSource::small_style(
        std::min<uint64_t>(number / 7, random.up_to(random.one_in(4) ? 60 : 10)), random);
    style.constants = constants_;
    if (!constants_.empty() && random.one_in(10))
      style.choices = {{"numbers", "constants"}, {"parameter", "constants"}};
    Case next = mutant ? Case{std::move(*mutant)} : target_.cases.described({style, random.next() / 2}, true);
    if (next.text.size() > kMaxSmallLength) return next;
    // Only an input that the solution was run on is kept. The mutants of an invalid one would be invalid too.
    next.observe = [this, text = next.text, is_mutant = mutant.has_value()](std::optional<Duration> cpu) {
      if (cpu && tracer_) corpus_.offer(text.text(), tracer_->run(text));
      if (cpu && !tracer_ && !is_mutant) corpus_.add(text.text());
    };
    return next;
  }

  Case borrowed(size_t number, input::Random& random) {
    std::optional<std::string> text = target_.cases.borrowed()->make(random);
    return text ? Case{std::move(*text)} : small(number, random);
  }

  // Returns the next attack on a polynomial string hash, or nothing once all have been tried. Its strings are
  // made of two different blocks, which have the same hash if the guessed base and modulus are right.
  std::optional<Recipe> against_hashes(input::Random& random) {
    // A power of two keeps the blocks in step when a string is cut in halves.
    constexpr std::array kSizes{"largest", "round", "largest|round"};
    constexpr size_t kTriesOfEach = kSizes.size();
    const size_t attack = hash_attacks_++;
    if (attack >= kTriesOfEach * hashes_.size()) return std::nullopt;
    Recipe recipe = preset_recipe(0, std::max(model_reach_, 850), random.next());
    recipe.style.choices["numbers"] = "twins";
    recipe.style.choices["size"] = kSizes.at(attack % kTriesOfEach);
    recipe.style.constants = collision(hashes_[attack / kTriesOfEach], random);
    recipe.style.constants.resize(std::bit_ceil(recipe.style.constants.size()));
    return recipe;
  }

  Case model(input::Random& random, ShapesUsed& shapes_used) {
    if (const std::optional<Recipe> attack = random.one_in(4) ? against_hashes(random) : std::nullopt)
      return target_.cases.described(*attack, false, &shapes_used);
    const size_t preset = next_model_preset_++;
    const Recipe start = preset_recipe(preset, model_reach_, random.next());
    const Recipe recipe = preset < input::kPresetCount ? start : models_.next(start, random);
    Case next = target_.cases.described(recipe, false, &shapes_used);
    const auto record = [this, recipe, shapes_used](uint64_t cost) {
      std::optional<Recipe> grown = models_.record(recipe, shapes_used, cost);
      if (!grown) return;
      grown->style.reach = input::kFullReach;
      const std::scoped_lock lock(mutex_);
      recipe_to_grow_ = std::move(grown);
    };
    if (tracer_) record(tracer_->run(next.text).work);
    if (!tracer_) next.observe = [record](std::optional<Duration> cpu) { record(cost_of(cpu)); };
    return next;
  }

  Case full(input::Random& random, ShapesUsed& shapes_used) {
    std::unique_lock lock(mutex_);
    std::optional<Recipe> recipe = std::exchange(recipe_to_grow_, std::nullopt);
    const size_t preset = recipe ? 0 : next_full_preset_++;
    lock.unlock();
    if (!recipe) recipe = preset_recipe(preset, input::kFullReach, random.next());
    if (preset >= input::kPresetCount && !random.one_in(3)) {
      recipe = (random.one_in(2) ? models_ : full_size_).vary(*recipe, random);
      recipe->style.reach = input::kFullReach;
    }
    Case next = target_.cases.described(*recipe, false, &shapes_used);
    next.observe = [this, recipe, shapes_used](std::optional<Duration> cpu) {
      full_size_.record(*recipe, shapes_used, cost_of(cpu));
    };
    return next;
  }

  const SearchTarget& target_;
  SlowestRun& slowest_;
  const std::vector<int64_t> constants_;
  std::vector<std::vector<StringHash>> hashes_;
  std::optional<Tracer> tracer_;
  // The Style::reach at which the description gives inputs of the size of a model.
  int model_reach_ = 300;
  Corpus corpus_;
  HillClimber models_;
  HillClimber full_size_;
  std::atomic<size_t> hash_attacks_ = 0;
  std::atomic<size_t> next_model_preset_ = 0;
  // The mutex guards slowest_ and the members below it.
  std::mutex mutex_;
  size_t next_full_preset_ = 0;
  // The time that each Kind of search has used.
  std::array<Duration, 4> spent_{};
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
}

}  // namespace judge

// Three searches share the time: on small inputs, for what the solution gets wrong; on models of the largest
// input, for what makes it work hardest; and at full size, for what the other two suggest.

#include "judge/search/hack/hack.h"

#include <fmt/core.h>

#include <bit>

#include "judge/core/generate/number_shapes.h"
#include "judge/core/support/text.h"
#include "judge/core/support/units.h"
#include "judge/search/hack/constants.h"
#include "judge/search/hack/corpus.h"
#include "judge/search/hack/hill_climber.h"
#include "judge/search/stress/search.h"

namespace judge {
namespace {

using input::Recipe;
using Made = std::vector<input::ShapeChoice>;

std::string choices_in_words(const Made& made) {
  Strings words;
  for (const input::ShapeChoice& choice : made) {
    if (choice.shape != choice.category->shapes.front())
      words.push_back(fmt::format("{} {}", choice.key, choice.shape));
  }
  return abbreviated_list(words, 6);
}

bool has_sequences(const input::Description& description) {
  return std::ranges::any_of(description.names,
                             [](const input::Name& name) { return name.static_type.depth > 0; });
}

class Hack {
 public:
  Hack(const SearchTarget& target, StressResult& result)
      : target_(target),
        slowest_(result.slowest.emplace()),
        constants_(constants_in(target.sources)),
        corpus_(*target.cases.description(), constants_) {
    target.test.evaluator.progress("building a copy that reports on its runs");
    tracer_ = Tracer::build(target.test, target.sources);
    if (!tracer_ && target.sources.language->syntax == Syntax::c &&
        !target.test.problem.source->is_conversation())
      result.notes.emplace_back(
          "The compiler cannot trace this solution, so only its time guided the search.");
    if (has_sequences(*target.cases.description())) hashes_ = likely_hashes(constants_);
    // What is quadratic stands out in a count of steps at a smaller size than in a time.
    const Size model = tracer_ ? kib(24) : kib(200);
    while (model_reach_ < input::kFullReach &&
           target.cases.described(themed(0, model_reach_, 0)).text.size() < model.bytes)
      model_reach_ += 50;
    if (target.sources.language->syntax == Syntax::python)
      promising_.emplace(themed(0, input::kFullReach, 0)).style.choices["numbers"] = "probes";
  }

  Case next(size_t number) {
    input::Random random(input::combine(target_.options.seed, number));
    const Stopwatch watch;
    const Kind kind = next_kind(number);
    Made made;
    Case next = kind == Kind::small   ? small(number, random)
                : kind == Kind::model ? model(random, made)
                                      : full(random, made);
    next.observe = [this, kind, watch, text = next.text, made, own = next.observe](Duration cpu) {
      if (own) own(cpu);
      const std::scoped_lock lock(mutex_);
      spent_.at(static_cast<size_t>(kind)) += watch.elapsed();
      if (cpu > slowest_.cpu) slowest_ = {cpu, text, choices_in_words(made)};
    };
    return next;
  }

  std::string activity() {
    const std::scoped_lock lock(mutex_);
    return fmt::format("the slowest took {}; cases tried", rounded_text(slowest_.cpu));
  }

 private:
  enum class Kind { small, model, full };

  Kind next_kind(size_t number) {
    constexpr size_t kOpening = 60;
    const std::scoped_lock lock(mutex_);
    if (number < kOpening) return Kind::small;
    const std::array shares{spent_[0] / 3, spent_[1] / 3, spent_[2] / 4};
    return static_cast<Kind>(std::ranges::min_element(shares) - shares.begin());
  }

  [[nodiscard]] Recipe themed(size_t theme, int reach, uint64_t seed) const {
    Recipe recipe{input::preset_style(theme), seed / 2};
    recipe.style.reach = reach;
    recipe.style.constants = constants_;
    // Coincidences between a parameter and the items need both to be of one kind.
    if (theme >= input::kPresetCount && seed % 2 == 0) {
      const std::vector<std::string_view>& options = input::number_shapes().shapes;
      for (const char* topic : {"numbers", "parameter"})
        recipe.style.choices[topic] = options[seed / 2 % options.size()];
    }
    return recipe;
  }

  Case small(size_t number, input::Random& random) {
    constexpr size_t kMaxLength = 4000;
    std::optional<std::string> mutant =
        random.one_in(tracer_ ? 2 : 4) ? corpus_.mutate(random) : std::nullopt;
    input::Style style = CaseSource::small_style(
        std::min<uint64_t>(number / 7, random.up_to(random.one_in(4) ? 60 : 10)), random);
    style.constants = constants_;
    if (!constants_.empty() && random.one_in(10))
      style.choices = {{"numbers", "constants"}, {"parameter", "constants"}};
    Case next = mutant ? Case{std::move(*mutant)} : target_.cases.described({style, random.next() / 2}, true);
    if (next.text.size() > kMaxLength) return next;
    if (tracer_) corpus_.offer(next.text.text(), tracer_->run(next.text));
    if (!tracer_ && !mutant) corpus_.add(next.text.text());
    return next;
  }

  // Strings of blocks that differ, but have the same hash if the guess at it is right.
  std::optional<Recipe> against_hashes(input::Random& random) {
    // A power of two keeps the blocks in step when a string is cut in halves.
    constexpr std::array kSizes{"largest", "round", "largest|round"};
    constexpr size_t kTriesOfEach = kSizes.size();
    const size_t turn = hash_turns_++;
    if (turn >= kTriesOfEach * hashes_.size()) return std::nullopt;
    Recipe recipe = themed(0, std::max(model_reach_, 850), random.next());
    recipe.style.choices["numbers"] = "twins";
    recipe.style.choices["size"] = kSizes.at(turn % kTriesOfEach);
    recipe.style.constants = collision(hashes_[turn / kTriesOfEach], random);
    recipe.style.constants.resize(std::bit_ceil(recipe.style.constants.size()));
    return recipe;
  }

  Case model(input::Random& random, Made& made) {
    if (const std::optional<Recipe> attack = random.one_in(4) ? against_hashes(random) : std::nullopt)
      return target_.cases.described(*attack, false, &made);
    const size_t theme = model_themes_++;
    const Recipe start = themed(theme, model_reach_, random.next());
    const Recipe recipe = theme < input::kPresetCount ? start : models_.next(start, random);
    Case next = target_.cases.described(recipe, false, &made);
    const auto record = [this, recipe, made](uint64_t cost) {
      std::optional<Recipe> grown = models_.record(recipe, made, cost);
      if (!grown) return;
      grown->style.reach = input::kFullReach;
      const std::scoped_lock lock(mutex_);
      promising_ = std::move(grown);
    };
    if (tracer_) record(tracer_->run(next.text).work);
    if (!tracer_) next.observe = [record](Duration cpu) { record(static_cast<uint64_t>(cpu.count())); };
    return next;
  }

  Case full(input::Random& random, Made& made) {
    std::unique_lock lock(mutex_);
    std::optional<Recipe> recipe = std::exchange(promising_, std::nullopt);
    const size_t theme = recipe ? 0 : full_themes_++;
    lock.unlock();
    if (!recipe) recipe = themed(theme, input::kFullReach, random.next());
    if (theme >= input::kPresetCount && !random.one_in(3)) {
      recipe = (random.one_in(2) ? models_ : largest_).vary(*recipe, random);
      recipe->style.reach = input::kFullReach;
    }
    Case next = target_.cases.described(*recipe, false, &made);
    next.observe = [this, recipe, made](Duration cpu) {
      largest_.record(*recipe, made, static_cast<uint64_t>(cpu.count()));
    };
    return next;
  }

  const SearchTarget& target_;
  SlowestRun& slowest_;
  const std::vector<int64_t> constants_;
  std::vector<std::vector<StringHash>> hashes_;
  std::optional<Tracer> tracer_;
  int model_reach_ = 300;
  Corpus corpus_;
  HillClimber models_;
  HillClimber largest_;
  std::atomic<size_t> hash_turns_ = 0;
  std::atomic<size_t> model_themes_ = 0;
  std::mutex mutex_;  // for what follows, and the slowest
  size_t full_themes_ = 0;
  std::array<Duration, 3> spent_{};
  std::optional<Recipe> promising_;
};

}  // namespace

void hack(const SearchTarget& target, StressResult& result) {
  const Stopwatch watch;
  Hack hack(target, result);
  search(
      target.test,
      {.input = [&](size_t number) { return hack.next(number); },
       .should_run = [&](size_t number) { return number == 0 || watch.elapsed() < target.options.max_time; },
       .activity = [&] { return hack.activity(); }},
      result);
}

}  // namespace judge

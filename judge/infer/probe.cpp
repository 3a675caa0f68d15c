#include "judge/infer/probe.h"

#include <algorithm>
#include <array>

#include "judge/core/generate/generate.h"
#include "judge/core/support/interrupt.h"

namespace judge::infer {
namespace {

using input::Style;

std::optional<std::string> try_to_generate(const input::Description& description, const Style& style,
                                           uint64_t seed) try {
  throw_if_interrupted();
  return generate(description, {}, style, seed);
} catch (const UserError&) {
  return std::nullopt;
}

// Returns the style of a small input. Some have values close together, so that they have ties.
Style small_style(uint64_t number) {
  constexpr std::array kValueReach{80, input::kFullReach, 0, 300};
  return {.values = Style::Values::uniform,
          .growth = number % 3 == 2 ? 15 : 2 + number % 5,
          .value_reach = kValueReach.at(number % kValueReach.size())};
}

bool can_generate(const Draft& draft) {
  constexpr uint64_t kAttempts = 3;
  const std::shared_ptr<const input::Description> description = draft.compile();
  for (uint64_t seed = 0; description && seed < kAttempts; ++seed) {
    if (!try_to_generate(*description, small_style(seed), seed)) return false;
  }
  return description != nullptr;
}

// Returns whether the fact is a guess that narrows the inputs, and that the description can do without.
bool is_guessed_restriction(const Draft& draft, const Fact& fact) {
  if (fact.basis != Basis::guess || fact.kind == Fact::Kind::alphabet || fact.text.starts_with("sum "))
    return false;
  if (!fact.is_bound()) return fact.kind != Fact::Kind::item_type && fact.kind != Fact::Kind::graph;
  return !fact.bound.is_constant() && draft.variables[fact.subject].kind != Variable::Kind::word;
}

class Prober {
 public:
  Prober(Draft& draft, const Validator& is_valid, Duration max_time)
      : draft_(draft), is_valid_(is_valid), max_time_(max_time) {}

  bool run() {
    if (!measure_acceptance()) return false;
    for (size_t index = 0; index < draft_.facts.size() && has_time();) {
      if (!is_guessed_restriction(draft_, draft_.facts[index]) || check_restriction(index)) ++index;
    }
    // If the validator needs a bound such as x <= n, the constant that was guessed for x is not worth
    // probing.
    const std::vector<Fact> facts = draft_.facts;
    std::erase_if(draft_.facts, [&](const Fact& fact) {
      return is_guessed_constant(fact) && std::ranges::any_of(facts, [&](const Fact& other) {
               return other.kind == fact.kind && other.subject == fact.subject && !other.bound.is_constant();
             });
    });
    // Sizes come last, because their inputs are large and slow to validate.
    for (const bool of_sizes : {false, true}) {
      for (Fact& fact : draft_.facts) {
        if (is_guessed_constant(fact) && is_size(fact.subject) == of_sizes && has_time()) move_bound(fact);
      }
    }
    return true;
  }

 private:
  [[nodiscard]] bool has_time() const { return watch_.elapsed() < max_time_; }
  [[nodiscard]] bool is_size(size_t field) const {
    const auto is_length = [&](const Fact& fact) {
      return fact.is_bound() && draft_.variables[fact.subject].kind == Variable::Kind::word &&
             (fact.subject == field || fact.bound == Term::of_field(field));
    };
    return draft_.structure.is_size(field) || std::ranges::any_of(draft_.facts, is_length);
  }
  [[nodiscard]] bool is_guessed_constant(const Fact& fact) const {
    return fact.basis == Basis::guess && fact.is_bound() && fact.bound.is_constant();
  }

  // Sets the number of tries, so that a few of them should pass the rules that the draft does not know.
  // Returns false if the validator accepts nothing.
  bool measure_acceptance() {
    constexpr uint64_t kWanted = 5;
    constexpr uint64_t kMaxTries = 40;
    const std::shared_ptr<const input::Description> description = draft_.compile();
    uint64_t accepted = 0;
    for (tries_ = 0; description && accepted < kWanted && tries_ < kMaxTries && has_time(); ++tries_) {
      const std::optional<std::string> text = try_to_generate(*description, small_style(tries_), tries_);
      if (!text) break;
      if (is_valid_(*text)) ++accepted;
    }
    return accepted > 0;
  }

  // Generates small inputs that `except` does not accept, and returns whether the validator accepts any.
  // Returns nothing if no such input was found.
  [[nodiscard]] std::optional<bool> accepts_some(const Draft& draft, const input::Description& except) const {
    constexpr uint64_t kMaxGenerated = 100;
    const std::shared_ptr<const input::Description> description = draft.compile();
    uint64_t validated = 0;
    for (uint64_t seed = 0; description && seed < kMaxGenerated && validated < tries_ && has_time(); ++seed) {
      const std::optional<std::string> text = try_to_generate(*description, small_style(seed), seed);
      if (!text) break;
      if (accepts(except, *text)) continue;
      if (is_valid_(*text)) return true;
      ++validated;
    }
    return validated > 0 ? std::optional(false) : std::nullopt;
  }

  // Removes a guessed restriction unless the validator needs it. Returns whether it is kept.
  bool check_restriction(size_t index) {
    Draft without = draft_;
    without.facts.erase(without.facts.begin() + static_cast<ptrdiff_t>(index));
    add_missing_bounds(without);
    // If no input breaks the restriction, it follows from the other facts.
    if (accepts_some(without, *draft_.compile()).value_or(has_time()) && without.accepts_tests()) {
      draft_ = std::move(without);
      return false;
    }
    if (has_time()) draft_.facts[index].basis = Basis::validator;
    return true;
  }

  // Returns whether the validator accepts an input in which the fact's subject has this value.
  [[nodiscard]] bool allows(const Fact& fact, Number value) const {
    const uint64_t attempts = is_size(fact.subject) ? 3 : tries_ / 2 + 1;
    const bool is_upper = fact.kind == Fact::Kind::maximum;
    Draft pinned = draft_;
    pinned.facts[static_cast<size_t>(&fact - draft_.facts.data())].bound = constant_term(value);
    // A value that occurs many times may have to differ each time, so the style pushes it to the bound
    // instead.
    const bool occurs_once =
        !draft_.structure.fields[fact.subject].list && draft_.structure.loops_of(fact.subject).empty();
    const bool is_pinned = occurs_once || is_size(fact.subject);
    if (is_pinned)
      pinned.facts.push_back({is_upper ? Fact::Kind::minimum : Fact::Kind::maximum, fact.subject,
                              Basis::guess, "", constant_term(value)});
    const std::shared_ptr<const input::Description> description = pinned.compile();
    for (uint64_t seed = 0; description && seed < attempts && has_time(); ++seed) {
      Style style{.values = is_upper ? Style::Values::highest : Style::Values::lowest, .growth = seed % 6};
      if (is_pinned && seed > 0) style.values = Style::Values::uniform;
      const std::optional<std::string> text = try_to_generate(*description, style, seed);
      if (!text) return false;
      if (!is_pinned && !reaches(*text, fact, value)) continue;
      if (is_valid_(*text)) return true;
    }
    return false;
  }

  [[nodiscard]] bool reaches(const std::string& text, const Fact& fact, Number value) const {
    const Range range = observe(draft_.structure, {Sample(text)})[fact.subject].values;
    return (fact.kind == Fact::Kind::maximum ? range.high : range.low) == value;
  }

  // Moves a guessed bound to the last value that the validator allows. Bounds are mostly round numbers, so
  // those are bisected first, and the numbers between two of them only if the one after a round number is
  // allowed too.
  void move_bound(Fact& fact) {
    const Variable& value = draft_.variables[fact.subject];
    const Number sign = fact.kind == Fact::Kind::maximum ? 1 : -1;
    constexpr int kMaxZeros = 18;
    const Number limit = is_size(fact.subject) ? 2e6 : 1e18;
    // From here on, values are multiplied by `sign`, so that the search always goes upwards.
    Number good = sign * (sign > 0 ? value.seen_range().high : value.seen_range().low);
    if (value.seen.count == 0 || std::abs(good) > limit || value.kind == Variable::Kind::real) return;
    std::vector<Number> round{-1, 0};
    for (int zeros = 0; zeros <= kMaxZeros; ++zeros) {
      for (const Number digit : {1, 2, 3, 5}) round.push_back(digit * std::pow(Number{10}, zeros));
    }
    std::erase_if(round, [&](Number each) {
      return each <= good || each > limit || (is_size(fact.subject) && sign * each < 0);
    });
    const auto is_allowed = [&](Number each) { return allows(fact, sign * each); };
    // Most bounds that the tests reach are the real ones, which takes one run to show.
    if (!round.empty() && is_allowed(good + 1)) {
      const auto first_refused = std::ranges::partition_point(round, is_allowed);
      if (first_refused != round.begin()) good = *(first_refused - 1);
      Number bad = first_refused == round.end() || !is_allowed(good + 1) ? good + 1 : *first_refused;
      while (bad - good > 1 && has_time()) {
        const Number middle = std::floor((good + bad) / 2);
        (is_allowed(middle) ? good : bad) = middle;
      }
    }
    fact.bound = constant_term(sign * good);
    if (has_time()) fact.basis = Basis::validator;
  }

  Draft& draft_;
  const Validator& is_valid_;
  Duration max_time_;
  Stopwatch watch_;
  // How many inputs the validator has to reject before that counts as its answer.
  uint64_t tries_ = 0;
};

}  // namespace

void drop_unsatisfiable_facts(Draft& draft) {
  constexpr int kMaxDrops = 8;
  const auto may_be_too_hard = [](const Fact& fact) {
    return fact.kind >= Fact::Kind::list_option ||
           (fact.is_bound() && fact.basis == Basis::guess && !fact.bound.is_constant());
  };
  for (int drops = 0; drops < kMaxDrops && !can_generate(draft); ++drops) {
    const auto last = std::find_if(draft.facts.rbegin(), draft.facts.rend(), may_be_too_hard);
    if (last == draft.facts.rend()) return;
    draft.facts.erase(std::next(last).base());
    add_missing_bounds(draft);
  }
}

bool probe_guesses(Draft& draft, const Validator& is_valid, Duration max_time) {
  return Prober(draft, is_valid, max_time).run();
}

}  // namespace judge::infer

#include "judge/search/hack/attacks.h"

#include <algorithm>
#include <bit>

#include "judge/search/hack/table_keys.h"

namespace judge {

Attacks::Attacks(const SearchTarget& target) : target_(target) {
  if (std::ranges::any_of(target.cases.description()->names,
                          [](const input::Name& name) { return name.static_type.depth > 0; }))
    hashes_ = likely_hashes(constants_in(target.sources));
}

std::optional<input::Recipe> Attacks::against_string_hashes(int min_reach, input::Random& random) {
  // A power of two keeps the blocks in step when a string is cut in halves.
  constexpr std::array kSizes{"largest", "round", "largest|round"};
  const size_t attack = string_attacks_++;
  if (attack >= kSizes.size() * hashes_.size()) return std::nullopt;
  input::Recipe recipe{input::preset_style(0), random.next() / 2};
  recipe.style.reach = std::max(min_reach, 850);
  recipe.style.choices["numbers"] = "twins";
  recipe.style.choices["size"] = kSizes.at(attack % kSizes.size());
  recipe.style.constants = collision(hashes_[attack / kSizes.size()], random);
  recipe.style.constants.resize(std::bit_ceil(recipe.style.constants.size()));
  return recipe;
}

std::optional<Case> Attacks::against_hash_tables(const Tracer& tracer, input::Random& random) {
  // A parameter may be the formula's slope, which has to be small, or may have to be large for the table to
  // fill.
  constexpr std::array kParameters{"small", "highest"};
  const size_t attack = table_attacks_++;
  if (attack >= kParameters.size()) return std::nullopt;
  const input::Description& description = *target_.cases.description();
  const input::Style traced_style{.values = input::Style::Values::uniform, .growth = 100, .case_count = 1};
  const Blob traced = target_.cases.described({traced_style, random.next()}).text;
  const std::optional<KeyFormula> formula = learn_key_formula(description, traced, tracer.run(traced).keys);
  if (!formula) return std::nullopt;
  input::Recipe recipe{input::preset_style(0), random.next()};
  recipe.style.choices["parameter"] = kParameters.at(attack);
  recipe.style.case_count = 1;
  const HashTable table =
      target_.sources.language->syntax == Syntax::python ? HashTable::python : HashTable::libstdcxx;
  std::optional<std::string> text =
      with_colliding_keys(description, target_.cases.described(recipe).text, *formula, table);
  return text ? std::optional(Case{std::move(*text)}) : std::nullopt;
}

}  // namespace judge

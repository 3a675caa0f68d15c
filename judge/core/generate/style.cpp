#include "judge/core/generate/style.h"

#include <algorithm>
#include <array>

#include "judge/core/generate/generation1/generation1.h"
#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/random.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/text.h"

namespace judge::input {
namespace {

using Sizes = Style::Sizes;
using Values = Style::Values;

// The shapes of each preset, as "category=shape". An input uses only the categories that apply to it. The
// most valuable presets come first, because a short series of tests gets only the first few.
constexpr std::array<std::string_view, kPresetCount> kPresetChoices{
    "cases=one parameter=highest numbers=uniform order=random tree=random graph=random direction=random "
    "labels=random weights=numbers queries=uniform points=numbers branches=even grid=random",
    "cases=one parameter=highest numbers=highest order=ascending tree=path graph=tree direction=forward "
    "labels=ordered weights=numbers queries=whole points=numbers branches=even grid=random",
    "cases=many parameter=uniform",
    "cases=one size=largest|half parameter=lowest numbers=lowest order=descending tree=star graph=complete "
    "direction=forward labels=random weights=numbers queries=single points=numbers branches=last grid=random",
    "cases=one parameter=highest numbers=rising order=ascending tree=path graph=narrow-grid direction=both "
    "labels=random weights=shaped queries=wide points=circle branches=phases grid=snake",
    "cases=one parameter=uniform numbers=high order=random tree=caterpillar graph=core direction=random "
    "labels=random weights=numbers queries=numbers points=numbers branches=even grid=random",
    "cases=one parameter=highest numbers=falling order=descending tree=binary graph=fan direction=forward "
    "labels=ends weights=shaped queries=nested points=line branches=first grid=checkered",
    "cases=one size=largest|half numbers=few order=random tree=deep graph=hubs direction=random "
    "labels=random weights=numbers queries=short points=lattice branches=even grid=random",
    "cases=one parameter=highest numbers=buckets order=random tree=broom graph=triangles direction=forward "
    "labels=ends weights=shaped queries=suffixes points=numbers branches=even grid=sparse",
    "cases=many parameter=mixed numbers=mixed queries=numbers points=numbers graph=chordal",
    "cases=one size=largest|half parameter=zero numbers=nearly-constant order=random tree=spider graph=grid "
    "direction=both labels=ordered weights=shaped queries=sliding points=numbers branches=alternate "
    "grid=random",
    "cases=one numbers=uniform order=periodic tree=two-paths graph=cycle direction=forward labels=random "
    "weights=numbers queries=wide points=parabola branches=phases grid=stripes",
    "cases=one numbers=powers order=zigzag tree=bushy graph=layers direction=forward labels=ordered "
    "weights=constant queries=numbers points=numbers branches=even grid=random",
    "cases=one parameter=highest numbers=consecutive order=organ-pipe tree=comb graph=complete "
    "direction=forward labels=ordered weights=shaped queries=zigzag points=near-line branches=even "
    "grid=rings",
    "cases=one size=largest|root numbers=uniform order=fibonacci tree=stairs graph=random direction=random "
    "labels=random weights=numbers queries=uniform points=axes branches=last grid=blocks",
    "cases=some numbers=pseudoprimes order=random tree=deep graph=band direction=back-edges labels=random "
    "weights=shaped queries=prefixes points=numbers branches=even grid=random",
    "cases=one numbers=small order=random tree=random graph=wheel direction=forward labels=reversed "
    "weights=shaped queries=uniform points=slivers branches=first grid=random",
    "cases=one size=root|largest numbers=related order=random tree=ternary graph=bipartite direction=forward "
    "labels=random weights=numbers queries=numbers points=numbers branches=even grid=random",
    "cases=one size=largest|round numbers=ends order=thue-morse tree=path graph=ears direction=forward "
    "labels=reversed weights=numbers queries=seams points=numbers branches=alternate grid=maze",
    "cases=one numbers=skewed order=random tree=caterpillar graph=cactus direction=random labels=ordered "
    "weights=numbers queries=uniform points=clusters branches=even grid=random",
    "cases=one size=smallest|largest numbers=magnitudes order=palindrome tree=star graph=dense "
    "direction=backward labels=reversed weights=numbers queries=repeated points=numbers branches=phases "
    "grid=random",
    "cases=one size=largest|smallest numbers=probes order=random tree=broom graph=random direction=random "
    "labels=random weights=numbers queries=numbers points=numbers branches=even grid=random "
    "parameter=magnitudes",
    "cases=one size=power-of-two numbers=composite order=blocks tree=binary graph=thick-cycle "
    "direction=forward labels=random weights=numbers queries=ascending points=numbers branches=even "
    "grid=random",
    "cases=many parameter=high numbers=small queries=uniform points=numbers graph=pieces"};

// Changes a planned style of generation 2 into that of generation 3.
void strengthen(Style& style, size_t index) {
  constexpr int64_t kManyCases = 1000;
  const auto cases = style.choices.find("cases");
  if (cases != style.choices.end() && cases->second == "one") {
    cases->second = "many";
    style.full_cases = true;
  }
  if (style.sizes != Sizes::scaled) return;
  // Values from a small range give ties and coincidences, and many small cases cover most of the small
  // inputs.
  if (index % 3 != 1) style.value_reach = index % 2 == 0 ? style.reach / 3 : kFullReach;
  if (index % 3 == 0 && style.reach < kFullReach / 2) {
    style.sizes = Sizes::uniform;
    style.growth = index + 2;
    style.case_count = kManyCases;
  }
}

}  // namespace

std::string Style::key() const {
  Packer packer;
  for (const auto& [name, value] : pins) packer(name, value);
  return packer(sizes, values, reach, growth, value_reach, value_radius, few_cases, generation, choices,
                constants, words, case_count, full_cases)
      .bytes();
}

size_t default_test_count(int generation) {
  return generation == 1 ? kFirstGenerationTestCount : 2 * kPresetCount;
}

Style preset_style(size_t number) {
  Style style{.sizes = Sizes::largest, .generation = 2};
  if (number >= kPresetCount) return style;
  for (const std::string_view choice : split(kPresetChoices.at(number), ' '))
    style.choices.emplace(choice.substr(0, choice.find('=')), choice.substr(choice.find('=') + 1));
  // Single numbers use the preset's "numbers" shape, unless it names a "parameter" shape.
  if (style.choices.contains("numbers")) style.choices.emplace("parameter", style.choices.at("numbers"));
  return style;
}

Style planned_style(size_t index, size_t count, int generation) {
  const size_t large_tests = generation == 1 ? std::clamp<size_t>(count / 4, 1, kFirstGenerationLargeTests)
                                             : std::clamp<size_t>(count / 2, 1, kPresetCount + count / 50);
  const size_t small_tests = count >= 8 ? 2 : 1;
  Style style{Sizes::smallest, index == 0 ? Values::lowest : Values::highest};
  if (count - index <= large_tests) {
    const size_t from_end = count - index - 1;
    style = generation == 1 ? first_generation_large_style(from_end) : preset_style(from_end);
  } else if (index >= small_tests) {
    const size_t reach = kFullReach * (index - small_tests + 1) / (count - small_tests - large_tests);
    style = {Sizes::scaled, index % 3 == 0 ? Values::uniform : Values::mixed, static_cast<int>(reach)};
  }
  style.generation = generation;
  if (generation >= 3) strengthen(style, index);
  return style;
}

Style with_varied_values(Style style, uint64_t variation) {
  Random random(variation);
  const auto one_of = [&](std::initializer_list<const char*> shapes) {
    return pick_by_salt(random.next(), shapes);
  };
  style.values = Values::mixed;
  style.value_reach =
      pick_by_salt(random.next(), {0, 100, 200, 350, 500, kFullReach, kFullReach, kFullReach});
  style.choices["numbers"] = one_of({"uniform", "uniform", "uniform", "few", "some", "small", "related",
                                     "consecutive", "nearly-constant", "multiples", "high"});
  style.choices["parameter"] =
      one_of({"uniform", "related", "related", "small", "magnitudes", "lowest", "highest"});
  style.choices["order"] =
      one_of({"random", "random", "random", "ascending", "descending", "palindrome", "periodic"});
  // Half of the variations leave the structure to the seed as well.
  if (random.one_in(2)) {
    for (const char* category : {"tree", "graph", "direction", "grid", "points", "queries"})
      style.choices.erase(category);
  }
  return style;
}

}  // namespace judge::input

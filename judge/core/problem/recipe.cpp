#include "judge/core/problem/recipe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/core/generate/second_generation.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using input::Style;

const std::vector<std::string> kSizeNames{"scaled", "smallest", "largest", "corners"};
const std::vector<std::string> kValueNames{"mixed", "uniform", "lowest", "highest"};

template <typename Enum>
void read_name(const Yaml& root, const char* key, const std::vector<std::string>& names, Enum& field) {
  if (const Yaml* node = root.find(key))
    field = static_cast<Enum>(std::ranges::find(names, node->one_of(key, names)) - names.begin());
}

void check_choice(const Yaml& key, const Yaml& value, const input::Description& description) {
  const std::string name = key.text().substr(key.text().find('.') + 1);
  if (const size_t dot = key.text().find('.'); dot != std::string::npos) {
    const std::string own = key.text().substr(0, dot);
    if (own.empty() || std::ranges::count(description.names, own, &input::Name::text) == 0)
      key.fail("the input has no value " + quote(own));
  }
  std::vector<std::string> names;
  for (const input::ShapeCategory* topic : input::all_shape_categories()) {
    names.emplace_back(topic->name);
    if (topic->name != name) continue;
    const std::vector<std::string> options(topic->shapes.begin(), topic->shapes.end());
    for (const std::string_view option : split(value.text(), '|')) {
      if (!has_item(options, option))
        value.fail(fmt::format("unknown option {}; {}", quote(option), suggestion(option, options)));
    }
    return;
  }
  key.fail(fmt::format("unknown topic {}; {}", quote(name), suggestion(name, names)));
}

}  // namespace

input::Recipe read_recipe(const Yaml& root, const input::Description& description) {
  root.allow_keys({"generation", "seed", "sizes", "values", "reach", "value_reach", "growth", "few_cases",
                   "choices", "constants"});
  Style style{.sizes = Style::Sizes::largest,
              .generation = static_cast<int>(root.at("generation").integer(2, input::kLatestGeneration))};
  read_name(root, "sizes", kSizeNames, style.sizes);
  read_name(root, "values", kValueNames, style.values);
  for (const auto& [key, field] :
       {std::pair("reach", &style.reach), std::pair("value_reach", &style.value_reach)}) {
    if (const Yaml* node = root.find(key)) *field = static_cast<int>(node->integer(0, input::kFullReach));
  }
  if (const Yaml* growth = root.find("growth"))
    style.growth = static_cast<uint64_t>(growth->integer(0, INT64_MAX));
  if (const Yaml* few_cases = root.find("few_cases")) style.few_cases = few_cases->boolean();
  if (const Yaml* choices = root.find("choices")) {
    for (const auto& [key, value] : choices->entries()) {
      check_choice(key, value, description);
      style.choices[key.text()] = value.text();
    }
  }
  if (const Yaml* constants = root.find("constants")) {
    for (const Yaml& constant : constants->items())
      style.constants.push_back(constant.integer(INT64_MIN, INT64_MAX));
  }
  const Yaml* seed = root.find("seed");
  return {std::move(style), seed != nullptr ? static_cast<uint64_t>(seed->integer(0, INT64_MAX)) : 0};
}

// Names and options are plain words, which need no quoting.
std::string recipe_text(const input::Recipe& recipe) {
  const Style& style = recipe.style;
  std::string text = fmt::format("generation: {}\nseed: {}\nsizes: {}\n", style.generation, recipe.seed,
                                 kSizeNames.at(static_cast<size_t>(style.sizes)));
  if (style.values != Style::Values::mixed)
    text += fmt::format("values: {}\n", kValueNames.at(static_cast<size_t>(style.values)));
  if (style.reach != input::kFullReach) text += fmt::format("reach: {}\n", style.reach);
  if (style.value_reach != input::kFullReach) text += fmt::format("value_reach: {}\n", style.value_reach);
  if (style.growth != UINT64_MAX) text += fmt::format("growth: {}\n", style.growth);
  if (style.few_cases) text += "few_cases: true\n";
  if (!style.choices.empty()) text += "choices:\n";
  for (const auto& [key, option] : style.choices) text += fmt::format("  {}: {}\n", key, option);
  return style.constants.empty() ? text
                                 : text + fmt::format("constants: [{}]\n", fmt::join(style.constants, ", "));
}

}  // namespace judge

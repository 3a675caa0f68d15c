#include "judge/core/problem/recipe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/core/generate/second_generation.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

using input::Style;

// The names that a recipe uses for Style::Sizes and Style::Values, in the order of those enums.
const std::vector<std::string> kSizeNames{"scaled", "smallest", "largest", "corners", "uniform"};
const std::vector<std::string> kValueNames{"mixed", "uniform", "lowest", "highest"};

// Sets `field` to the enumerator whose name the key has, if the key is present.
template <typename Enum>
void read_enum(const Yaml& root, const char* key, const std::vector<std::string>& names, Enum& field) {
  if (const Yaml* node = root.find(key))
    field = static_cast<Enum>(std::ranges::find(names, node->one_of(key, names)) - names.begin());
}

void check_name(const Yaml& key, const std::string& name, const input::Description& description) {
  if (name.empty() || std::ranges::count(description.names, name, &input::Name::text) == 0)
    key.fail("the input has no value " + quote(name));
}

// Throws UserError unless an entry of `choices` is valid. Its key is CATEGORY or VALUE_NAME.CATEGORY, and its
// value is one or more shapes of that category, separated by '|'.
void check_choice(const Yaml& key, const Yaml& value, const input::Description& description) {
  const size_t dot = key.text().find('.');
  std::string category_name = key.text();
  if (dot != std::string::npos) {
    check_name(key, key.text().substr(0, dot), description);
    category_name.erase(0, dot + 1);
  }
  std::vector<std::string> category_names;
  for (const input::ShapeCategory* category : input::all_shape_categories()) {
    category_names.emplace_back(category->name);
    if (category->name != category_name) continue;
    const std::vector<std::string> shapes(category->shapes.begin(), category->shapes.end());
    for (const std::string_view shape : split(value.text(), '|')) {
      if (!has_item(shapes, shape))
        value.fail(fmt::format("unknown shape {}; {}", quote(shape), suggestion(shape, shapes)));
    }
    return;
  }
  key.fail(fmt::format("unknown shape category {}; {}", quote(category_name),
                       suggestion(category_name, category_names)));
}

}  // namespace

input::Recipe read_recipe(const Yaml& root, const input::Description& description) {
  root.allow_keys({"generation", "seed", "sizes", "values", "reach", "value_reach", "value_radius", "growth",
                   "few_cases", "choices", "constants", "words", "pins", "case_count", "full_cases"});
  // Recipes exist only from generation 2 on.
  Style style{.sizes = Style::Sizes::largest,
              .generation = static_cast<int>(root.at("generation").integer(2, input::kLatestGeneration))};
  read_enum(root, "sizes", kSizeNames, style.sizes);
  read_enum(root, "values", kValueNames, style.values);
  // A reach says how far up a range to go, on a logarithmic scale from 0 to kFullReach.
  for (const auto& [key, field] :
       {std::pair("reach", &style.reach), std::pair("value_reach", &style.value_reach)}) {
    if (const Yaml* node = root.find(key)) *field = static_cast<int>(node->integer(0, input::kFullReach));
  }
  for (const auto& [key, field] :
       {std::pair("growth", &style.growth), std::pair("value_radius", &style.value_radius)}) {
    if (const Yaml* node = root.find(key)) *field = static_cast<uint64_t>(node->integer(0, INT64_MAX));
  }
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
  if (const Yaml* words = root.find("words")) style.words = words->texts();
  if (const Yaml* pins = root.find("pins")) {
    for (const auto& [key, value] : pins->entries()) {
      check_name(key, key.text(), description);
      style.pins[key.text()] = value.integer(INT64_MIN, INT64_MAX);
    }
  }
  if (const Yaml* count = root.find("case_count")) style.case_count = count->integer(1, INT64_MAX);
  if (const Yaml* full_cases = root.find("full_cases")) style.full_cases = full_cases->boolean();
  const Yaml* seed = root.find("seed");
  return {std::move(style), seed != nullptr ? static_cast<uint64_t>(seed->integer(0, INT64_MAX)) : 0};
}

std::string recipe_text(const input::Recipe& recipe) {
  const Style& style = recipe.style;
  std::string text = fmt::format("generation: {}\nseed: {}\nsizes: {}\n", style.generation, recipe.seed,
                                 kSizeNames.at(static_cast<size_t>(style.sizes)));
  if (style.values != Style::Values::mixed)
    text += fmt::format("values: {}\n", kValueNames.at(static_cast<size_t>(style.values)));
  if (style.reach != input::kFullReach) text += fmt::format("reach: {}\n", style.reach);
  if (style.value_reach != input::kFullReach) text += fmt::format("value_reach: {}\n", style.value_reach);
  if (style.value_radius != UINT64_MAX) text += fmt::format("value_radius: {}\n", style.value_radius);
  if (style.growth != UINT64_MAX) text += fmt::format("growth: {}\n", style.growth);
  if (style.few_cases) text += "few_cases: true\n";
  if (!style.choices.empty()) text += "choices:\n";
  // The names of values, categories and shapes are plain words, which YAML does not need quoted.
  for (const auto& [key, shape] : style.choices) text += fmt::format("  {}: {}\n", key, shape);
  if (!style.constants.empty()) text += fmt::format("constants: [{}]\n", fmt::join(style.constants, ", "));
  if (!style.words.empty()) text += "words:\n";
  for (const std::string& word : style.words) text += fmt::format("  - '{}'\n", replace_all(word, "'", "''"));
  if (!style.pins.empty()) text += "pins:\n";
  for (const auto& [name, value] : style.pins) text += fmt::format("  {}: {}\n", name, value);
  if (style.case_count > 0) text += fmt::format("case_count: {}\n", style.case_count);
  if (style.full_cases) text += "full_cases: true\n";
  return text;
}

}  // namespace judge

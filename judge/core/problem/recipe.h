#pragma once

// A large test as a small file: the style and the seed that make it from the problem's description.

#include "judge/core/generate/style.h"
#include "judge/core/input/description.h"
#include "judge/core/support/yaml.h"

namespace judge {

constexpr std::string_view kRecipeExtension = ".recipe";

// Throws UserError.
input::Recipe read_recipe(const Yaml& root, const input::Description& description);
std::string recipe_text(const input::Recipe& recipe);

}  // namespace judge

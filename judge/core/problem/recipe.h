#pragma once

// Reads and writes recipes. A recipe is a small file that stands for a large test. It holds the style and the
// seed with which the test is generated from the description of the problem's input.

#include "judge/core/generate/style.h"
#include "judge/core/input/description.h"
#include "judge/core/support/yaml.h"

namespace judge {

constexpr std::string_view kRecipeExtension = ".recipe";

// Reads a recipe file's YAML. Throws UserError.
input::Recipe read_recipe(const Yaml& root, const input::Description& description);
// Returns the contents of a recipe file, which read_recipe() reads back.
std::string recipe_text(const input::Recipe& recipe);

}  // namespace judge

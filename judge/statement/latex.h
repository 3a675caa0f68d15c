#pragma once

#include <string>
#include <string_view>
#include "judge/statement/pictures.h"

namespace judge {

// Text, with every character that TeX would act on escaped.
std::string latex_text(std::string_view text);

constexpr size_t kVerbatimWidth = 84;

// With `joint` put into each line that is too long to be set as it is.
std::string folded_lines(std::string_view text, std::string_view joint, size_t width = kVerbatimWidth);

// Markdown for the body of a statement. What stands between dollar signs is TeX already, and is kept. Without
// `pictures`, each is replaced by its description.
std::string latex_from_markdown(std::string_view markdown, Pictures* pictures = nullptr);

}  // namespace judge

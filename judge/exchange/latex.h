#pragma once

#include <string>
#include <string_view>

namespace judge {

// Text, with every character that TeX would act on escaped.
std::string latex_text(std::string_view text);

// Markdown for the body of a statement. What stands between dollar signs is TeX already, and is kept.
std::string latex_from_markdown(std::string_view markdown);

}  // namespace judge

#pragma once

#include "judge/core/generate/style.h"
#include "judge/core/input/description.h"
#include "judge/core/input/random.h"

namespace judge::test {

// Formats as contests have them, in the inline syntax. Each starts with a size, whose bound is at most
// `size`.
std::vector<std::string> constructs(int size);

// Every combination that a graph can have, as in ", simple, from=s, to=t".
std::vector<std::string> graph_flags();

input::Description inline_description(const std::string& text);

// Of generation 2, with any option of every topic.
input::Style with_random_options(input::Random& random);

}  // namespace judge::test

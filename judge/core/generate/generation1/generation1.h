#pragma once

// Generation 1 of the generator. It is kept only to reproduce the tests of problem files that state
// `generation: 1`, and of results that were judged with it. No change here may alter what it draws.

#include <memory>

#include "judge/core/generate/distribution.h"

namespace judge::input {

// The default number of tests in generation 1, and the maximum number of them that get a large style.
constexpr size_t kFirstGenerationTestCount = 32;
constexpr size_t kFirstGenerationLargeTests = 6;

// Returns the style of a large test. `number` counts backward from the last test, starting at 0.
Style first_generation_large_style(size_t number);

// Returns the Distribution of generation 1. The arguments must outlive the result.
std::unique_ptr<Distribution> first_generation(const Description& description, const Style& style,
                                               Random& random);

// Draws the edges of a tree or graph whose only flags are among `connected`, `simple`, `directed` and
// `acyclic`.
Edges first_generation_graph(const GraphRequest& request, Random& random);

}  // namespace judge::input

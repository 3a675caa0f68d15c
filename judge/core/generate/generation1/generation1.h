#pragma once

// Generation 1. It is kept only to make the same tests again for problem files that state it, and for results
// that were judged with it. Nothing here may change what it draws.

#include <memory>

#include "judge/core/generate/distribution.h"

namespace judge::input {

constexpr size_t kFirstGenerationTestCount = 32;
constexpr size_t kFirstGenerationLargeTests = 6;

// The style of each large test, counting from the last test backwards.
Style first_generation_large_style(size_t number);

// The arguments must outlive the result.
std::unique_ptr<Distribution> first_generation(const Description& description, const Style& style,
                                               Random& random);

// For a graph with no flags but connected, simple, directed and acyclic.
Edges first_generation_graph(const GraphRequest& order, Random& random);

}  // namespace judge::input

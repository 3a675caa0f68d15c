#pragma once

#include "judge/search/stress/differential_test.h"

namespace judge {

// What one run of a solution did.
struct Trace {
  std::vector<std::pair<uint64_t, uint64_t>> edges;  // from block to block, and how often each was taken
  struct Comparison {
    uint64_t place;
    int64_t left;
    int64_t right;
  };
  std::vector<Comparison> comparisons;  // as close as the sides of each came
  uint64_t work = 0;                    // blocks run
};

// A second build of a C or C++ solution, which reports on its runs. It never decides a verdict.
class Tracer {
 public:
  // Empty for other languages, and if the compiler cannot do it.
  static std::optional<Tracer> build(const DifferentialTest& test, Sources sources);

  // On the caller's core. A run that passes the time limit has done the most work there is.
  [[nodiscard]] Trace run(const Blob& input) const;

 private:
  Tracer(const Problem& problem, Invocation invocation)
      : problem_(&problem), invocation_(std::move(invocation)) {}

  const Problem* problem_;
  Invocation invocation_;
};

// The bytes are the solution's, and may be anything.
Trace parse_trace(std::string_view bytes);

}  // namespace judge

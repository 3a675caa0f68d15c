#pragma once

#include "judge/search/stress/differential_test.h"
#include "judge/search/stress/trace.h"

namespace judge {

// A second build of a program in C, C++, Python or Java, which is instrumented to write a Trace. It guides
// the search, and never decides a verdict. The instruments are in core/toolchain/data/drivers/tracing.
class Tracer {
 public:
  static bool supports(const Problem& problem, const Language& language);
  // `program` is the ordinary build of the sources. Returns nothing if the traced build fails.
  static std::optional<Tracer> build(const DifferentialTest& test, Invocation program, Sources sources);

  // Runs the traced build on the calling thread. A run that times out gets Trace::kMaxWork.
  [[nodiscard]] Trace run(const Blob& input) const;

 private:
  Tracer(const Problem& problem, Invocation invocation)
      : problem_(&problem), invocation_(std::move(invocation)) {}

  const Problem* problem_;
  Invocation invocation_;
};

// Parses the file that a traced run leaves. The solution could have written anything there, so any bytes are
// accepted.
Trace parse_trace(std::string_view bytes);

}  // namespace judge

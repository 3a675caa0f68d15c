// The target for inference. Its parts are a statement, a solution, a checktestdata program and any number of
// samples.

#include "judge/core/support/text.h"
#include "judge/infer/infer.h"
#include "tests/fuzz/targets.h"

namespace judge::fuzz {
namespace {

void infer_description(std::string_view bytes) {
  infer::Evidence evidence;
  evidence.sources.push_back(infer::statement_hints(take_part(bytes)));
  const std::string_view solution = take_part(bytes);
  for (const Syntax syntax : {Syntax::c, Syntax::python})
    evidence.sources.push_back(infer::program_hints(solution, syntax));
  evidence.sources.insert(evidence.sources.begin(),
                          infer::checktestdata_hints(ctd::parse_program(take_part(bytes), "a.ctd")));
  while (!bytes.empty()) evidence.tests.emplace_back(take_part(bytes));
  const infer::Inference inference(std::move(evidence));
  std::ignore = inference.facts();
  for (const Blob& sample : inference.tests()) {
    require(infer::accepts(*inference.description(), sample), "the description accepts every sample");
    std::ignore = inference.guesses_behind(sample);
  }
}

}  // namespace

Targets infer_targets() { return {{"infer", infer_description}}; }

}  // namespace judge::fuzz

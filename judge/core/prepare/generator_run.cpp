#include "judge/core/prepare/generator_run.h"

#include <fmt/core.h>

#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

Strings generator_arguments(const ScriptedTest& test, uint64_t seed) {
  if (!test.seeded && !test.bapctools) return test.arguments;
  return expand(test.arguments, {{"seed", std::to_string(seed)}});
}

std::string test_file(std::string_view extension) { return kBapctoolsTestName + std::string(extension); }

// Throws JudgeError if a generator wrote a file that would change a test's settings or the examples in the
// statement. Both are fixed before any generator runs.
void reject_unsupported_files(const ProblemProgram& generator, const PlannedTest& plan,
                              const FileSet& files) {
  for (const auto& [name, bytes] : files) {
    if (name == test_file(".in") || name == test_file(".ans")) continue;
    const bool matters = name == test_file(".yaml") ? contains(bytes, "args") || contains(bytes, "flags")
                                                    : plan.can_be_shown();
    if (!matters) continue;
    throw JudgeError(fmt::format(
        "{} writes {} for {}, but only an input and an answer can come from a generator; state that file in "
        "generators.yaml, or store the test in data/",
        generator.title(), name, plan.name));
  }
}

// Runs a generator as BAPCtools does: it may print the input or write it to a file, and a failed run is
// retried with the next seed.
GeneratorOutput run_as_bapctools(const ProblemProgram& generator, const PlannedTest& plan,
                                 const ScriptedTest& test) {
  const BapctoolsRun& rules = test.bapctools.value();
  for (size_t attempt = 1;; ++attempt) {
    Invocation invocation =
        generator.invocation(generator_arguments(test, (rules.seed + attempt - 1) % kBapctoolsSeeds));
    for (const char* extension :
         {".in", ".ans", ".yaml", ".out", ".interaction", ".in.statement", ".ans.statement"})
      invocation.collected_files.push_back(test_file(extension));
    Execution run = execute(invocation, {});
    FileSet& files = run.collected_files;
    if (run.verdict == Verdict::accepted && run.outcome.output.size() == 0 &&
        !files.contains(test_file(".in"))) {
      run.verdict = Verdict::wrong_answer;
      run.message = "printed nothing, and wrote no " + test_file(".in");
    }
    if (run.verdict != Verdict::accepted) {
      if (attempt < rules.attempts && run.verdict != Verdict::time_limit) continue;
      generator.fail(run, attempt > 1 ? fmt::format("{}, in attempt {}", plan.name, attempt) : plan.name);
    }
    reject_unsupported_files(generator, plan, files);
    GeneratorOutput output{run.outcome.output};
    if (files.contains(test_file(".in"))) output.input = std::move(files[test_file(".in")]);
    if (files.contains(test_file(".ans"))) output.answer = std::move(files[test_file(".ans")]);
    return output;
  }
}

}  // namespace

GeneratorOutput run_generator(const ProblemProgram& generator, const PlannedTest& plan, uint64_t seed) {
  const auto& test = std::get<ScriptedTest>(plan.source);
  if (test.bapctools) return run_as_bapctools(generator, plan, test);
  const TestSettings settings{.output_file = test.file};
  return {generator.output({.settings = &settings}, plan.name, generator_arguments(test, seed))};
}

std::string generator_run_key(const ProblemProgram& generator, const PlannedTest& plan, uint64_t seed) {
  const auto& test = std::get<ScriptedTest>(plan.source);
  Packer run;
  run(generator_arguments(test, test.bapctools ? test.bapctools->seed : seed), test.file);
  if (test.bapctools) run(test.bapctools->attempts, plan.can_be_shown());
  return hash_of({"generator's output", generator.key(), run.bytes()});
}

}  // namespace judge

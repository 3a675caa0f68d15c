#include "judge/search/stress/stand_ins.h"

#include <fmt/core.h>

#include "judge/core/evaluator/test_run.h"
#include "judge/core/prepare/steps.h"

namespace judge {

StandIns::StandIns(Evaluator& evaluator, const PreparedProblem& prepared, const fs::path& tested)
    : evaluator_(evaluator), prepared_(prepared), in_use_(&prepared.programs.reference.value()) {
  for (const bool wants_c : {true, false}) {
    for (const KnownSolution& known : prepared.source->solutions) {
      const Language* language = evaluator.languages.find_for_file(known.file.path);
      if (!known.passes_every_test() || language == nullptr || (language->syntax == Syntax::c) != wants_c ||
          real_path(known.file.path) == real_path(tested) || known.file.path == in_use_.load()->file().path)
        continue;
      candidates_.emplace_back().file = known.file;
      candidates_.back().file.is_solution = true;
    }
    if (wants_c) compiled_count_ = candidates_.size();
  }
}

const ProblemProgram* StandIns::built(Candidate& candidate) {
  std::call_once(candidate.is_built, [&] {
    try {
      candidate.program =
          build_program(evaluator_, *prepared_.source, candidate.file, ProblemProgram::Kind::reference);
    } catch (const UserError&) {
      // Its language is not installed, so the other solutions have to do.
    } catch (const JudgeError&) {
      // It does not compile here, which `judge validate` reports.
    }
  });
  return candidate.program ? &*candidate.program : nullptr;
}

Blob StandIns::answer(const TestInput& input, std::string_view input_name) {
  constexpr size_t kMaxRaces = 5;
  // A run is slow if it takes this long, and a further microsecond for every 20 bytes of the input.
  const Duration slow = std::chrono::milliseconds(30) + std::chrono::microseconds(input.text.size() / 20);
  const ProblemProgram& in_use = *in_use_;
  const Execution run = solve(in_use.invocation(), input);
  Blob output = in_use.take_output(run, input_name);
  const size_t race = run.outcome.usage.cpu > slow ? races_++ : SIZE_MAX;
  const ProblemProgram* rival =
      race < std::min(kMaxRaces, compiled_count_) ? built(candidates_[race]) : nullptr;
  if (rival == nullptr) return output;
  Invocation limited = rival->invocation();
  limited.limits.cpu = run.outcome.usage.cpu * 2 / 3;
  if (run_test(prepared_, limited, input, output).credit == 1) in_use_ = rival;
  return output;
}

void StandIns::confirm(const TestInput& input, const Blob& answer) {
  constexpr size_t kMaxAsked = 2;
  const ProblemProgram* dissenter = nullptr;
  size_t asked = 0;
  for (Candidate& candidate : candidates_) {
    const ProblemProgram* other = asked < kMaxAsked ? built(candidate) : nullptr;
    if (other == nullptr) continue;
    if (other == in_use_) other = &prepared_.programs.reference.value();
    ++asked;
    Invocation limited = other->invocation();
    limited.limits = solution_limits(prepared_.limits);
    const TestResult result = run_test(prepared_, limited, input, answer);
    if (result.credit == 1) return;
    if (result.verdict == Verdict::wrong_answer) dissenter = other;
  }
  if (dissenter == nullptr) return;
  throw JudgeError(fmt::format(
      "the accepted solutions {} and {} disagree; 'judge validate --harden' looks into that",
      in_use_.load()->file().path.filename().native(), dissenter->file().path.filename().native()));
}

}  // namespace judge

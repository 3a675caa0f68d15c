#include "judge/service/job.h"

#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/core/prepare/input_maker.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

std::shared_ptr<const PreparedProblem> empty_problem() {
  static const auto kEmpty =
      std::make_shared<const PreparedProblem>(PreparedProblem{.source = std::make_shared<const Problem>()});
  return kEmpty;
}

CustomInput custom_input(const Problem& problem, const PlannedTest& input, bool for_class) {
  const auto* stored = std::get_if<StoredTest>(&input.source);
  CustomInput custom{.name = input.name, .settings = problem.settings ? *problem.settings : TestSettings()};
  custom.text = decode_unless_binary(stored != nullptr ? read_file(stored->input, input::kMaxInputSize)
                                                       : std::get<WrittenTest>(input.source).input);
  for (const auto& [name, file] : custom.settings.files)
    custom.files[name] = read_file(file, input::kMaxInputSize);
  if (!for_class) return custom;
  try {
    if (problem.input)
      custom.text = write(problem.input->items,
                          read(*problem.input, with_final_newline(custom.text), input::Spacing::relaxed));
    custom.arguments = input_for(problem, custom.text).arguments.text();
  } catch (const input::InvalidInput& invalid) {
    throw UserError(stored != nullptr
                        ? Location{stored->input, invalid.line, invalid.column}
                        : std::get<WrittenTest>(input.source).location_of(invalid.line, invalid.column),
                    invalid.what());
  }
  return custom;
}

void finalize_judgement(const PreparedProblem& problem, Judgement& judgement) {
  if (judgement.verdict != Verdict::compile_error) {
    judgement.verdict = Verdict::accepted;
    judgement.message.clear();
  }
  summarize(problem, judgement);
  if (problem.tests.empty() && judgement.verdict == Verdict::accepted) {
    judgement.verdict = Verdict::skipped;
    judgement.message = "no input has an answer, so nothing is judged";
    judgement.score.reset();
  }
  for (TestResult& run : judgement.unjudged) {
    run.credit = 0;
    if (run.verdict == Verdict::accepted) run.verdict = Verdict::skipped;
    if (is_failure(run.verdict) && !is_failure(judgement.verdict)) {
      judgement.verdict = run.verdict;
      judgement.message = run.name + ": " + run.message;
    }
  }
}

}  // namespace judge

#include "judge/grading/protocols.h"

#include <fmt/core.h>

#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

constexpr int kIcpcAccepted = 42;
constexpr int kIcpcRejected = 43;
constexpr std::string_view kOccasion = "this test";

bool speaks_icpc(const ProblemProgram& program) { return program.file().protocol == Protocol::icpc; }

std::string brief(std::string_view message) {
  constexpr size_t kLongest = 1000;
  return shortened(trim(message), kLongest);
}

Judgement rejection(const std::string& message) {
  return {false, 0, message.empty() ? "rejected, with no reason given" : message};
}

Judgement partial(const ProblemProgram& program, std::string_view text, double out_of,
                  const std::string& message) {
  text = trim(text);
  const std::optional<double> score = parse_decimal(text.substr(0, text.find_first_of(" \n)")));
  if (!score || *score < 0 || *score > out_of) {
    throw JudgeError(fmt::format("{} gave the score {}, which is not from 0 to {}; 'out_of' sets its scale",
                                 program.title(), quote(text), out_of));
  }
  return *score == 0 ? rejection(message) : Judgement{true, *score / out_of, message};
}

Judgement read_testlib(const ProblemProgram& program, const Execution& execution) {
  constexpr std::string_view kPoints = "points ";
  constexpr std::string_view kPartially = "partially correct (";
  constexpr int kPointsStatus = 7;
  const std::string message = brief(execution.outcome.diagnostics);
  const int status = execution.outcome.usage.exit_code;
  // Its exit status is the percentage, which collides with the other statuses.
  if (message.starts_with(kPartially))
    return partial(program, message.substr(kPartially.size()), 100, message);
  if (status == kPointsStatus && message.starts_with(kPoints))
    return partial(program, message.substr(kPoints.size()), program.file().out_of, message);
  if (status == 0) return {};
  if (status == 1 || status == 2 || status == 4 || status == 8) return rejection(message);
  program.fail(execution, kOccasion);
}

Judgement read_icpc(const ProblemProgram& program, const Execution& execution) {
  const auto feedback = [&](const char* name) {
    const auto found = execution.feedback.find(name);
    return found != execution.feedback.end() ? std::optional<std::string_view>(found->second) : std::nullopt;
  };
  std::string message = brief(feedback("judgemessage.txt").value_or(""));
  if (message.empty()) message = brief(feedback("teammessage.txt").value_or(execution.outcome.diagnostics));
  const int status = execution.outcome.usage.exit_code;
  if (status == kIcpcRejected) return rejection(message);
  if (status != kIcpcAccepted) {
    Execution odd = execution;
    odd.message = fmt::format("exited with status {}, not 42 or 43", status);
    program.fail(odd, kOccasion);
  }
  if (const auto multiplier = feedback("score_multiplier.txt"))
    return partial(program, *multiplier, 1, message);
  if (const auto score = feedback("score.txt"))
    return partial(program, *score, program.file().out_of, message);
  return {};
}

Call call_with_files(const ProblemProgram& program, std::string_view input, std::string_view answer,
                     const std::string& output_file) {
  FileSet files{{kFeedbackFolder, ""}};
  files["input"] = input;
  files["answer"] = answer;
  return program.call(speaks_icpc(program) ? Words{"input", "answer", kFeedbackFolder}
                                           : Words{"input", output_file, "answer"},
                      std::move(files));
}

}  // namespace

Call checker_call(const ProblemProgram& checker, std::string_view input, std::string_view answer,
                  std::string_view output) {
  Call call = call_with_files(checker, input, answer, "output");
  if (!speaks_icpc(checker)) call.files["output"] = output;
  return call;
}

Call interactor_call(const ProblemProgram& interactor, std::string_view input, std::string_view answer) {
  return call_with_files(interactor, input, answer, std::string(kFeedbackFolder) + kInteractorOutput);
}

bool is_deliberate(const ProblemProgram& program, const Execution& execution) {
  constexpr int kLastTestlibStatus = 8;
  const int status = execution.outcome.usage.exit_code;
  return program.chose_its_status(execution) &&
         (speaks_icpc(program) ? status == kIcpcAccepted || status == kIcpcRejected
                               : status <= kLastTestlibStatus);
}

Judgement read_judgement(const ProblemProgram& program, const Execution& execution) {
  if (!program.chose_its_status(execution)) program.fail(execution, kOccasion);
  return speaks_icpc(program) ? read_icpc(program, execution) : read_testlib(program, execution);
}

std::optional<std::string> read_objection(const ProblemProgram& validator, const Execution& execution) {
  // A failed assertion is a usual way for a validator to object. Any other crash is a fault.
  const Usage& usage = execution.outcome.usage;
  const bool asserted = execution.verdict == Verdict::runtime_error &&
                        contains(lower_case(execution.outcome.diagnostics), "assertion");
  if (!asserted && !validator.chose_its_status(execution)) validator.fail(execution, "an input");
  if (usage.signal == 0 && usage.exit_code == (speaks_icpc(validator) ? kIcpcAccepted : 0))
    return std::nullopt;
  const std::string reason =
      brief(execution.outcome.diagnostics.empty() ? execution.outcome.output : execution.outcome.diagnostics);
  return fmt::format("{} rejects it: {}", validator.title(),
                     reason.empty() ? "it " + describe_ending(usage) : reason);
}

}  // namespace judge

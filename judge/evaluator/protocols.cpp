#include "judge/evaluator/protocols.h"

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

double score_in(const ProblemProgram& program, std::string_view text, std::optional<double> most,
                bool own_scale) {
  text = trim(text);
  const std::optional<double> score = parse_decimal(text.substr(0, text.find_first_of(" \n)")));
  // A test's points may be a quotient, which the checker has rounded.
  constexpr double kRounding = 1e-6;
  if (!score || (most && (*score < 0 || *score > *most + (own_scale ? 0 : kRounding)))) {
    throw JudgeError(fmt::format("{} gave the score {}, which is not {}{}", program.title(), quote(text),
                                 most ? fmt::format("from 0 to {:g}", *most) : "a number",
                                 own_scale ? "; 'out_of' sets its scale" : ""));
  }
  return std::min(*score, most.value_or(*score));
}

// For a score on the scale of `out_of`, or without that on the problem's.
Judgement scored(const ProblemProgram& program, std::string_view text, std::optional<double> out_of,
                 const Worth* worth, const std::string& message) {
  using Scores = Worth::Scores;
  if (worth == nullptr) {
    const double scale = out_of.value_or(program.file().out_of);
    const double score = score_in(program, text, scale, !out_of && !program.file().package);
    return score == 0 ? rejection(message) : Judgement{true, score / scale, message};
  }
  if (worth->scores == Scores::ignored) return {};
  if (worth->scores == Scores::percent) out_of = 100;
  if (worth->scores == Scores::capped && !out_of && worth->accepted > 0) out_of = worth->accepted;
  if (out_of && worth->scores == Scores::required)
    throw JudgeError(program.title() + " gave a multiplier for a test whose score has no maximum");
  const double score = score_in(program, text, out_of, false);
  if (score == 0 && !speaks_icpc(program)) return rejection(message);
  if (out_of)
    return {.credit = score / *out_of, .message = message, .points = score / *out_of * worth->accepted};
  return {.message = message, .points = worth->scores == Scores::capped ? 0 : score};
}

Judgement read_testlib(const ProblemProgram& program, const Execution& execution, const Worth* worth) {
  constexpr std::string_view kPoints = "points ";
  constexpr std::string_view kPartially = "partially correct (";
  constexpr int kPointsStatus = 7;
  const std::string message = brief(execution.outcome.diagnostics);
  const int status = execution.outcome.usage.exit_code;
  // Its exit status is the percentage, which collides with the other statuses.
  if (message.starts_with(kPartially))
    return scored(program, message.substr(kPartially.size()), 100, worth, message);
  if (status == kPointsStatus && message.starts_with(kPoints))
    return scored(program, message.substr(kPoints.size()), std::nullopt, worth, message);
  if (status == 0) return {};
  if (status == 1 || status == 2 || status == 4 || status == 8) return rejection(message);
  program.fail(execution, kOccasion);
}

Judgement read_icpc(const ProblemProgram& program, const Execution& execution, const Worth* worth) {
  const auto feedback = [&](const char* name) {
    const auto found = execution.feedback.find(name);
    return found != execution.feedback.end() ? std::optional<std::string_view>(found->second) : std::nullopt;
  };
  std::string message = brief(feedback(kJudgeMessage).value_or(""));
  if (message.empty()) message = brief(feedback("teammessage.txt").value_or(execution.outcome.diagnostics));
  const int status = execution.outcome.usage.exit_code;
  if (status == kIcpcRejected && feedback(kNextPass))
    throw JudgeError(fmt::format("{} rejected the output, and yet wrote {}", program.title(), kNextPass));
  if (status == kIcpcRejected) return rejection(message);
  if (status != kIcpcAccepted) {
    Execution odd = execution;
    odd.message = fmt::format("exited with status {}, not 42 or 43", status);
    program.fail(odd, kOccasion);
  }
  if (const auto multiplier = feedback("score_multiplier.txt"))
    return scored(program, *multiplier, 1, worth, message);
  if (const auto score = feedback("score.txt")) return scored(program, *score, std::nullopt, worth, message);
  if (worth != nullptr && worth->scores == Worth::Scores::required && !feedback(kNextPass))
    throw JudgeError(program.title() + " wrote no score.txt for a test whose score has no maximum");
  return {};
}

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

Call call_with_files(const ProblemProgram& program, const Stimulus& stimulus, std::string_view answer,
                     const std::string& output_file) {
  FileSet files{{kFeedbackFolder, ""}};
  files["input"] = stimulus.input;
  files["answer"] = answer;
  for (const auto& [name, bytes] : stimulus.feedback) files[kFeedbackFolder + name] = bytes;
  Call call = program.call(speaks_icpc(program) ? Words{"input", "answer", kFeedbackFolder}
                                                : Words{"input", output_file, "answer"},
                           std::move(files));
  if (stimulus.settings != nullptr) append(call.arguments, stimulus.settings->checker_arguments);
  return call;
}

}  // namespace

Call checker_call(const ProblemProgram& checker, const Stimulus& stimulus, std::string_view answer,
                  std::string_view output) {
  Call call = call_with_files(checker, stimulus, answer, "output");
  if (!speaks_icpc(checker)) call.files["output"] = output;
  return call;
}

Call interactor_call(const ProblemProgram& interactor, const Stimulus& stimulus, std::string_view answer) {
  return call_with_files(interactor, stimulus, answer, std::string(kFeedbackFolder) + kInteractorOutput);
}

Call validator_call(const ProblemProgram& validator, const Stimulus& stimulus) {
  Call call = validator.call();
  if (stimulus.settings == nullptr) return call;
  append(call.arguments, stimulus.settings->validator_arguments);
  const fs::path& path = validator.file().path;
  for (const auto& [name, arguments] : stimulus.settings->arguments_by_validator) {
    if (name == path.filename() || name == path.stem()) append(call.arguments, arguments);
  }
  call = with_settings(std::move(call), stimulus);
  call.output_file.clear();
  return call;
}

bool is_deliberate(const ProblemProgram& program, const Execution& execution) {
  constexpr int kLastTestlibStatus = 8;
  const int status = execution.outcome.usage.exit_code;
  return program.chose_its_status(execution) &&
         (speaks_icpc(program) ? status == kIcpcAccepted || status == kIcpcRejected
                               : status <= kLastTestlibStatus);
}

Judgement read_judgement(const ProblemProgram& program, const Execution& execution,
                         const Stimulus& stimulus) {
  if (!program.chose_its_status(execution)) program.fail(execution, kOccasion);
  const Worth* worth =
      stimulus.settings != nullptr && stimulus.settings->worth ? &*stimulus.settings->worth : nullptr;
  if (!speaks_icpc(program)) return read_testlib(program, execution, worth);
  Judgement judgement = read_icpc(program, execution, worth);
  judgement.feedback = execution.feedback;
  return judgement;
}

std::optional<std::string> read_objection(const ProblemProgram& validator, const Execution& execution) {
  // A failed assertion is a usual way for a validator to object. Any other crash is a fault.
  const Usage& usage = execution.outcome.usage;
  const bool asserted = execution.verdict == Verdict::runtime_error &&
                        contains(lower_case(execution.outcome.diagnostics), "assertion");
  // For a package, so is any other: its format says only what acceptance is.
  const bool crash_objects = validator.file().package && execution.verdict == Verdict::runtime_error;
  if (!asserted && !crash_objects && !validator.chose_its_status(execution))
    validator.fail(execution, "an input");
  if (usage.signal == 0 && usage.exit_code == (speaks_icpc(validator) ? kIcpcAccepted : 0))
    return std::nullopt;
  const std::string reason = brief(execution.outcome.diagnostics.empty() ? execution.outcome.output.view()
                                                                         : execution.outcome.diagnostics);
  return fmt::format("{} rejects it: {}", validator.title(),
                     reason.empty() ? "it " + describe_ending(usage) : reason);
}

}  // namespace judge

#include "judge/core/evaluator/protocols.h"

#include <fmt/core.h>

#include "judge/core/evaluator/testlib_outcome.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr int kIcpcAccepted = 42;
constexpr int kIcpcRejected = 43;
constexpr std::string_view kThisTest = "this test";

// Whether a checker's maximum score is fixed by the package format, or set by a problem file's `out_of`.
enum class ScoreScale { from_format, from_problem_file };

bool speaks_icpc(const ProblemProgram& program) { return program.file().protocol == Protocol::icpc; }

std::string short_message(std::string_view message) {
  constexpr size_t kMaxLength = 1000;
  return truncated(trim(message), kMaxLength);
}

CheckerResult rejection(const std::string& message) {
  return {false, 0, message.empty() ? "rejected, with no reason given" : message};
}

// Parses the score at the start of `text`. Throws JudgeError if the score is not a number, or if `max_score`
// is set and the score is not between 0 and `max_score`.
double parse_score(const ProblemProgram& program, std::string_view text, std::optional<double> max_score,
                   ScoreScale scale = ScoreScale::from_format) {
  text = trim(text);
  const std::optional<double> score = parse_decimal(text.substr(0, text.find_first_of(" \n)")));
  // A test's points may be a fraction such as 100/3, which the checker has rounded.
  constexpr double kRounding = 1e-6;
  const double slack = scale == ScoreScale::from_problem_file ? 0 : kRounding;
  if (!score || (max_score && (*score < 0 || *score > *max_score + slack))) {
    const std::string expected = max_score ? fmt::format("from 0 to {:g}", *max_score) : "a number";
    const char* hint = scale == ScoreScale::from_problem_file ? "; 'out_of' sets its scale" : "";
    throw JudgeError(
        fmt::format("{} gave the score {}, which is not {}{}", program.title(), quote(text), expected, hint));
  }
  return std::min(*score, max_score.value_or(*score));
}

// Turns the score that a checker printed into a result. `out_of` is the score for full credit, if the
// protocol fixes one; otherwise the problem's scale applies. `points` is null unless the test carries points,
// and then says how to interpret the score.
CheckerResult result_for_score(const ProblemProgram& program, std::string_view text,
                               std::optional<double> out_of, const TestPoints* points,
                               const std::string& message) {
  using Scores = TestPoints::Scores;
  if (points == nullptr) {
    const double max_score = out_of.value_or(program.file().out_of);
    const ScoreScale scale =
        out_of || program.file().package ? ScoreScale::from_format : ScoreScale::from_problem_file;
    const double score = parse_score(program, text, max_score, scale);
    return score == 0 ? rejection(message) : CheckerResult{true, score / max_score, message};
  }
  if (points->scores == Scores::ignored) return {};
  if (points->scores == Scores::threshold || points->scores == Scores::measured) {
    const double score = parse_score(program, text, std::nullopt);
    if (score > 0 && score <= points->accepted) return {.message = message};
    const std::string excess =
        fmt::format("the outcome {:g} is over the threshold of {:g}", score, points->accepted);
    CheckerResult result = rejection(score > 0 && message.empty() ? excess : message);
    if (points->scores == Scores::measured) result.points = score;
    return result;
  }
  if (points->scores == Scores::refused)
    throw JudgeError(program.title() + " gave a score in a pass-fail group");
  if (points->scores == Scores::percent) out_of = 100;
  if (points->scores == Scores::capped && !out_of && points->accepted > 0) out_of = points->accepted;
  if (out_of && points->scores == Scores::required)
    throw JudgeError(program.title() + " gave a multiplier for a test whose score has no maximum");
  const double score = parse_score(program, text, out_of);
  if (score == 0 && !speaks_icpc(program)) return rejection(message);
  if (points->scores == Scores::factor) return {.message = message, .points = score * points->accepted};
  if (points->scores == Scores::required && score < 0)
    throw JudgeError(program.title() + " gave a score below zero");
  if (out_of)
    return {.credit = score / *out_of, .message = message, .points = score / *out_of * points->accepted};
  return {.message = message, .points = points->scores == Scores::capped ? 0 : score};
}

CheckerResult read_testlib(const ProblemProgram& program, const Execution& execution,
                           const TestPoints* points) {
  using Kind = TestlibOutcome::Kind;
  constexpr int kPointsStatus = 7;
  const std::string& diagnostics = execution.outcome.diagnostics;
  const int status = execution.outcome.usage.exit_code;
  const TestlibOutcome outcome = find_testlib_outcome(diagnostics, status);
  const std::string message = short_message(outcome.kind == Kind::none ? diagnostics : outcome.message);
  const std::string_view number = outcome.detail.substr(0, outcome.detail.find_first_of(")\n"));
  // For "partially correct", testlib's exit status is the percentage. That collides with the other statuses,
  // so this outcome is checked first.
  if (outcome.kind == Kind::partial) return result_for_score(program, number, 100, points, message);
  if (outcome.kind == Kind::points && status == kPointsStatus)
    return result_for_score(program, number, std::nullopt, points, message);
  if (status == 0 && outcome.kind != Kind::ok && outcome.kind != Kind::none)
    throw JudgeError(
        fmt::format("{} exited with status 0, and yet said {}", program.title(), quote(message)));
  if (status == 0) return {};
  // testlib exits with 1 for a wrong answer, 2 for a presentation error, 4 for extra output and 8 for an
  // unexpected end of file. When it is built for ejudge, it exits with 5 for a wrong answer.
  if (status == 1 || status == 2 || status == 4 || status == 8 ||
      (status == 5 && outcome.kind == Kind::rejected))
    return rejection(message);
  program.fail(execution, kThisTest);
}

CheckerResult read_icpc(const ProblemProgram& program, const Execution& execution, const TestPoints* points) {
  const auto feedback = [&](const char* name) {
    const auto found = execution.feedback.find(name);
    return found != execution.feedback.end() ? std::optional<std::string_view>(found->second) : std::nullopt;
  };
  std::string message = short_message(feedback(kJudgeMessage).value_or(""));
  if (message.empty())
    message = short_message(feedback(kTeamMessage).value_or(execution.outcome.diagnostics));
  const int status = execution.outcome.usage.exit_code;
  if (status == kIcpcRejected && feedback(kNextPass))
    throw JudgeError(fmt::format("{} rejected the output, and yet wrote {}", program.title(), kNextPass));
  const std::optional<std::string_view> multiplier = feedback("score_multiplier.txt");
  const std::optional<std::string_view> score = feedback("score.txt");
  if (multiplier && score)
    throw JudgeError(program.title() + " wrote both score.txt and score_multiplier.txt");
  if (status == kIcpcRejected) return rejection(message);
  if (status != kIcpcAccepted) {
    Execution unexpected = execution;
    unexpected.message = fmt::format("exited with status {}, not 42 or 43", status);
    program.fail(unexpected, kThisTest);
  }
  if (multiplier) return result_for_score(program, *multiplier, 1, points, message);
  if (score) return result_for_score(program, *score, std::nullopt, points, message);
  if (points != nullptr && points->scores == TestPoints::Scores::required && !feedback(kNextPass))
    throw JudgeError(program.title() + " wrote no score.txt for a test whose score has no maximum");
  return {};
}

// Expands the stock messages that a CMS checker gives only by name, such as "translate:success".
std::string translate_cms_message(std::string_view message) {
  static const std::map<std::string_view, std::string_view> kStockMessages{
      {"translate:success", "the output is right"},
      {"translate:wrong", "the output is wrong"},
      {"translate:partial", "the output is partly right"}};
  const auto found = kStockMessages.find(trim(message));
  return short_message(found != kStockMessages.end() ? found->second : message);
}

// Reads the result of a CMS checker or manager, which prints the score on standard output and a message on
// standard error. A task-maker controller needs its standard output to request processes, so it prints both
// on standard error, with labels.
CheckerResult read_cms(const ProblemProgram& program, const Execution& execution, const TestPoints* points) {
  if (execution.verdict != Verdict::accepted) program.fail(execution, kThisTest);
  std::string_view score = trim(execution.outcome.output);
  std::string message = translate_cms_message(execution.outcome.diagnostics);
  if (score.empty()) {
    Strings messages;
    for (const std::string_view line : split_lines(execution.outcome.diagnostics)) {
      const std::string_view rest = line.substr(line.find(' ') + 1);
      if (line.starts_with("SCORE: ")) score = rest;
      if (line.starts_with("USER_MESSAGE: ") || line.starts_with("ADMIN_MESSAGE: "))
        messages.push_back(translate_cms_message(rest));
    }
    if (score.empty())
      throw JudgeError(fmt::format("{} printed no score{}", program.title(),
                                   message.empty() ? "" : ", but said " + quote(message)));
    message = short_message(join(messages, ": "));
  }
  CheckerResult checked = result_for_score(program, score, std::nullopt, points, message);
  if (checked.credit == 1) checked.message.clear();
  return checked;
}

void append(Strings& words, const Strings& more) { words.insert(words.end(), more.begin(), more.end()); }

// Returns an invocation that passes the input, the answer and a feedback folder as files. `output_file` is
// the second argument of a program that does not use the ICPC protocol.
Invocation invocation_with_test_files(const ProblemProgram& program, const TestInput& input,
                                      const Blob& answer, const std::string& output_file) {
  BlobSet files{{kFeedbackFolder, {}}, {"input", input.text}, {"answer", answer}};
  for (const auto& [name, bytes] : input.feedback) files[kFeedbackFolder + name] = bytes;
  Invocation invocation =
      program.invocation(speaks_icpc(program) ? Strings{"input", "answer", kFeedbackFolder}
                                              : Strings{"input", output_file, "answer"},
                         std::move(files));
  invocation.gives_feedback = true;
  return invocation;
}

}  // namespace

Invocation checker_invocation(const ProblemProgram& checker, const TestInput& input, const Blob& answer,
                              const Blob& output) {
  Invocation invocation = invocation_with_test_files(checker, input, answer, "output");
  // CMS passes the answer before the output, and testlib after it.
  if (checker.file().protocol == Protocol::cms) std::swap(invocation.arguments[1], invocation.arguments[2]);
  if (!speaks_icpc(checker)) invocation.files["output"] = output;
  if (input.settings != nullptr) append(invocation.arguments, input.settings->checker_arguments);
  return invocation;
}

Invocation interactor_invocation(const ProblemProgram& interactor, const TestInput& input,
                                 const Blob& answer) {
  Invocation invocation =
      invocation_with_test_files(interactor, input, answer, std::string(kFeedbackFolder) + kInteractorOutput);
  // A testlib interactor gets no extra arguments, because it would take the first as the name of a report
  // file.
  if (input.settings != nullptr && speaks_icpc(interactor))
    append(invocation.arguments, input.settings->checker_arguments);
  return invocation;
}

Invocation validator_invocation(const ProblemProgram& validator, const TestInput& input) {
  Invocation invocation = validator.invocation();
  if (validator.file().protocol == Protocol::cms) invocation.files[kValidatedFile] = input.text;
  if (input.settings == nullptr) return invocation;
  invocation.environment = input.settings->validator_environment;
  append(invocation.arguments, input.settings->validator_arguments);
  const fs::path& path = validator.file().path;
  for (const auto& [name, arguments] : input.settings->arguments_by_validator) {
    if (name == path || name == path.filename() || name == path.stem())
      append(invocation.arguments, arguments);
  }
  invocation = with_settings(std::move(invocation), input);
  invocation.output_file.clear();
  return invocation;
}

bool is_deliberate(const ProblemProgram& program, const Execution& execution) {
  constexpr int kLastTestlibStatus = 8;
  const int status = execution.outcome.usage.exit_code;
  if (program.file().protocol == Protocol::cms) return execution.verdict == Verdict::accepted;
  return program.exited_deliberately(execution) &&
         (speaks_icpc(program) ? status == kIcpcAccepted || status == kIcpcRejected
                               : status <= kLastTestlibStatus);
}

CheckerResult read_checker_result(const ProblemProgram& program, const Execution& execution,
                                  const TestInput& input) {
  if (program.file().protocol == Protocol::library_checker && execution.verdict == Verdict::runtime_error)
    return rejection(short_message(execution.outcome.diagnostics));
  if (!program.exited_deliberately(execution)) program.fail(execution, kThisTest);
  const TestPoints* points =
      input.settings != nullptr && input.settings->points ? &*input.settings->points : nullptr;
  if (program.file().protocol == Protocol::cms) return read_cms(program, execution, points);
  if (!speaks_icpc(program)) return read_testlib(program, execution, points);
  CheckerResult checked = read_icpc(program, execution, points);
  checked.feedback = execution.feedback;
  return checked;
}

std::optional<std::string> read_validation_error(const ProblemProgram& validator,
                                                 const Execution& execution) {
  // A failed assertion is a common way for a validator to reject an input. Any other crash is a fault of the
  // problem.
  const Usage& usage = execution.outcome.usage;
  const bool asserted = execution.verdict == Verdict::runtime_error &&
                        contains(lower_case(execution.outcome.diagnostics), "assertion");
  // In a package, every crash of a validator is a rejection, because the format defines only how a validator
  // accepts. The judge's checktestdata interpreter is the exception, as it tells a faulty program from an
  // invalid input.
  const bool crash_rejects = validator.file().package && !validator.file().is_checktestdata() &&
                             execution.verdict == Verdict::runtime_error;
  if (!asserted && !crash_rejects && !validator.exited_deliberately(execution))
    validator.fail(execution, "an input");
  if (usage.signal == 0 && usage.exit_code == (speaks_icpc(validator) ? kIcpcAccepted : 0))
    return std::nullopt;
  const std::string reason =
      short_message(execution.outcome.diagnostics.empty() ? execution.outcome.output.view()
                                                          : execution.outcome.diagnostics);
  return fmt::format("{} rejects it: {}", validator.title(),
                     reason.empty() ? "it " + describe_ending(usage) : reason);
}

bool accepts(const ProblemProgram& interactor, const Execution& execution, const TestInput& input) {
  try {
    return read_checker_result(interactor, execution, input).accepted;
  } catch (const JudgeError&) {
    return false;
  }
}

}  // namespace judge

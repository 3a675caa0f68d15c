#include "judge/commands/stress/stress_reports.h"

#include <fmt/core.h>

#include "judge/commands/infer/inferred_input.h"
#include "judge/core/evaluator/excerpt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"

namespace judge {
namespace {

std::string render_counterexample(const StressResult& result, const Counterexample& found,
                                  const Paint& paint) {
  constexpr size_t kLinesShown = 40;
  const Verdict verdict = found.result.verdict;
  std::string text = fmt::format(
      "{} on case {}", paint.verdict(verdict, fmt::format("{} ({})", code_of(verdict), name_of(verdict))),
      result.cases);
  if (found.input.size() < found.found_size)
    text += fmt::format(", made smaller from {} to {}", to_text(Size{found.found_size}),
                        to_text(Size{found.input.size()}));
  Evidence evidence = *found.result.evidence;
  evidence.input = excerpt_of_start(found.input, kLinesShown);
  text += fmt::format(":\n{}{}", indented(found.result.message, 2),
                      render_evidence(evidence, result.as_class, paint, found.has_answer));
  if (join(evidence.input.lines, "\n").size() + 1 < found.input.size())
    text += "  The input is cut short here; --json and --save have all of it.\n";
  return text;
}

std::string render_slowest(const SlowestRun& slowest, const Paint& paint) {
  constexpr size_t kLinesShown = 6;

  return fmt::format("The slowest took {} on {}{}:\n{}", rounded_text(slowest.cpu),
                     to_text(Size{slowest.input.size()}),
                     slowest.made_with.empty() ? "" : ", with " + slowest.made_with,
                     render_excerpt("Input", excerpt_of_start(slowest.input, kLinesShown), paint));
}

std::string render_inference(const infer::Inference& inference) {
  std::string text =
      "The input is not described, so the search assumed this:\n" + indented(inference.text(), 2);
  const std::map<infer::Basis, Strings> facts = inference.facts();
  if (facts.contains(infer::Basis::guess))
    text += indented("Guessed: " + join(facts.at(infer::Basis::guess), "; "), 0);
  return text + "\n";
}

std::string render_unverified(const Strings& guesses, const Paint& paint) {
  return paint.warning("Unverified") +
         ": no validator has checked this input, so compare it with the statement.\n" +
         (guesses.empty() ? "" : indented("It depends on these guesses: " + join(guesses, "; "), 0));
}

std::string render_doubtful(const DoubtfulInputs& doubtful, const Paint& paint) {
  constexpr size_t kLinesShown = 8;
  return fmt::format("Skipped {}, which may break a rule that the description lacks. The smallest:\n{}{}",
                     pluralize(doubtful.count, "doubtful input"), indented(doubtful.reason, 2),
                     render_excerpt("Input", excerpt_of_start(doubtful.smallest, kLinesShown), paint));
}

// Returns the guesses that an unverified counterexample depends on.
Strings guesses_of(const SearchReport& report) {
  const std::optional<Counterexample>& found = report.result.counterexample;
  return found && found->is_unverified ? report.inference->guesses_behind(found->input) : Strings();
}

}  // namespace

std::string render_stress(const SearchReport& report, const Paint& paint) {
  const auto& [result, seed, command, inference, saved] = report;
  if (result.compile_error)
    return paint.bad("CE (compile error)") + "\n" + render_message(*result.compile_error);
  std::string text = result.interrupted ? "Interrupted. This is how far it got.\n" : "";
  if (inference != nullptr) text += render_inference(*inference);
  if (result.judge_error) {
    text += paint.verdict(Verdict::judge_error, "JE (judge error)") + ", and no fault of the solution:\n" +
            render_message(*result.judge_error);
  } else if (result.counterexample) {
    text += render_counterexample(result, *result.counterexample, paint);
    if (result.counterexample->is_unverified) text += render_unverified(guesses_of(report), paint);
  } else {
    const double seconds = static_cast<double>(result.searched.count()) / 1e6;
    text += fmt::format("{} in {} of up to {}, in {:.1f} s", paint.good("No failure"),
                        pluralize(result.cases, "case"), to_text(Size{result.largest_input}), seconds);
    text += seconds > 0 ? fmt::format(" ({:.0f} a second).\n", static_cast<double>(result.cases) / seconds)
                        : ".\n";
  }
  if (result.slowest && !result.counterexample && !result.judge_error)
    text += render_slowest(*result.slowest, paint);
  if (result.doubtful.count > 0) text += render_doubtful(result.doubtful, paint);
  for (const std::string& note : result.notes) text += indented(note, 0);
  if (!saved.empty()) text += "Saved as " + printable_line(saved.native()) + "\n";
  return text + fmt::format("Seed {}. Repeat with\n  {}\n", seed, printable_line(command));
}

std::string stress_json(const SearchReport& report) {
  const StressResult& result = report.result;
  Json counterexample;
  Verdict verdict = Verdict::accepted;
  if (result.compile_error) verdict = Verdict::compile_error;
  if (result.judge_error) verdict = Verdict::judge_error;
  std::string message = result.judge_error.value_or(result.compile_error.value_or(""));
  if (const std::optional<Counterexample>& found = result.counterexample) {
    verdict = found->result.verdict;
    message = found->result.message;
    counterexample = {{"verdict", code_of(verdict)},
                      {"input", found->input},
                      {"expected", found->has_answer ? Json(found->expected) : Json()},
                      {"output", found->output},
                      {"message", message},
                      {"stderr", excerpt_json(found->result.evidence->diagnostics)},
                      {"found_bytes", found->found_size},
                      {"unverified", found->is_unverified},
                      {"guesses", guesses_of(report)},
                      {"saved", or_null(report.saved)}};
  }
  Json json({{"cases", result.cases},
             {"seconds", milliseconds(result.searched) / 1e3},
             {"seed", report.seed},
             {"inferred", report.inference != nullptr ? Json(report.inference->one_line()) : Json()},
             {"verdict", code_of(verdict)},
             {"message", message},
             {"largest_input_bytes", result.largest_input},
             {"interrupted", result.interrupted},
             {"notes", result.notes},
             {"counterexample", counterexample}});
  if (result.slowest)
    json["slowest"] = {{"cpu_ms", milliseconds(result.slowest->cpu)},
                       {"input", result.slowest->input.text()}};
  if (result.doubtful.count > 0)
    json["doubtful"] = {{"count", result.doubtful.count},
                        {"input", result.doubtful.smallest},
                        {"message", result.doubtful.reason}};
  return document(json);
}

}  // namespace judge

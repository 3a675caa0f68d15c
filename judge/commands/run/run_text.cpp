
#include "judge/commands/run/run_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/evaluator/excerpt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

std::string milliseconds_text(Duration time) {
  return fmt::format("{:.1f} ms", static_cast<double>(time.count()) / 1e3);
}
std::string mebibytes(Size size) {
  return fmt::format("{:.1f} MiB", static_cast<double>(size.bytes) / static_cast<double>(mib(1).bytes));
}

std::string result_text(const Judgement& result) {
  return result.score ? out_of(*result.score, result.max_score) : "no score";
}

Usage peak_usage(const Judgement& result) {
  Usage peak;
  for (const TestResult& test : result.tests) {
    peak.cpu = std::max(peak.cpu, test.usage.cpu);
    peak.memory = std::max(peak.memory, test.usage.memory);
  }
  return peak;
}

std::string render_title(const Judgement& result, const Paint& paint) {
  return fmt::format("\n{} {}\n", paint.bold(printable_line(result.solution)),
                     paint.faint(fmt::format("({}{})", printable_line(result.language),
                                             result.as_class ? ", as a class" : "")));
}

std::string render_row_start(const TestResult& test, size_t width, const Paint& paint) {
  return fmt::format("  {:{}}  {}", printable_line(test.name), width,
                     paint.verdict(test.verdict, fmt::format("{:4}", code_of(test.verdict))));
}

std::string render_row(const TestResult& test, size_t width, const Paint& paint) {
  std::string text = fmt::format("{} {:>10} {:>10} {:>10}", render_row_start(test, width, paint),
                                 milliseconds_text(test.usage.cpu), milliseconds_text(test.usage.wall),
                                 mebibytes(test.usage.memory));
  if (test.points && test.credit == 1) text += fmt::format("  {:g} points", *test.points);
  if (test.verdict == Verdict::accepted && test.credit < 1)
    text += paint.warning(fmt::format("  {:.4g}%", 100 * test.credit));
  if (!test.message.empty()) text += "  " + printable_line(truncated(test.message, 100));
  if (test.rerun)
    text += paint.warning(test.verdict == Verdict::accepted ? "  (near the limit; run again alone)"
                                                            : "  (run again alone)");
  return text + "\n" + indented(test.diagnostics.value_or(""), 6);
}

// Shows a run on an input that has no answer, with more of its output than a failed test gets.
std::string render_unjudged(const TestResult& run, bool as_class, const Paint& paint) {
  constexpr size_t kLinesShown = 100;
  Evidence evidence = *run.evidence;
  evidence.hides_answer = true;
  evidence.output = excerpt_of_start(run.output.value_or(""), kLinesShown, kWideLineWidth);
  if (run.diagnostics) evidence.diagnostics = excerpt_of_start(*run.diagnostics, SIZE_MAX / 2, SIZE_MAX / 2);
  return fmt::format("\n{} {}\n{}", paint.warning(printable_line(run.name) + " has no answer:"),
                     render_ending(run, paint), render_evidence(evidence, as_class, paint));
}

std::string render_failure(const Judgement& result, const TestResult& failure, const std::string& command,
                           const Paint& paint) {
  std::string text = fmt::format(
      "\n{} {}\n",
      paint.verdict(failure.verdict,
                    fmt::format("{} on {}:", code_of(failure.verdict), printable_line(failure.name))),
      printable(failure.message));
  if (failure.evidence) {
    Evidence evidence = *failure.evidence;
    // With --stderr, the standard error has already been printed under the test's row.
    if (failure.diagnostics) evidence.diagnostics = {};
    text += render_evidence(evidence, result.as_class, paint);
    if (evidence.diagnostics.lines.size() < evidence.diagnostics.total_lines)
      text += paint.faint("    --stderr shows all of it") + "\n";
  }
  for (const std::string& note : result.notes) text += indented("Note: " + note, 2);
  return text + fmt::format("  {}\n    {} --test {}\n", paint.bold("Repeat with"), printable_line(command),
                            printable_line(shell_quote(failure.name)));
}

std::string render_groups(const std::vector<GroupScore>& groups) {
  if (std::ranges::none_of(groups, [](const GroupScore& group) { return group.max_score > 0; })) return "";
  size_t width = 0;
  for (const GroupScore& group : groups) width = std::max(width, group.name.size());
  std::string text = "\n";
  for (const GroupScore& group : groups) {
    text += fmt::format("  {:{}}  {:>7} passed", printable_line(group.name), width,
                        fmt::format("{}/{}", group.passed, group.tests));
    text += group.max_score > 0 ? fmt::format("  {} points\n", out_of(group.score, group.max_score)) : "\n";
  }
  return text;
}

}  // namespace

std::string render_ending(const TestResult& run, const Paint& paint) {
  const std::string used =
      fmt::format("{} and {}", milliseconds_text(run.usage.cpu), mebibytes(run.usage.memory));
  if (!is_failure(run.verdict)) return "ended normally, using " + used;
  return fmt::format("{} after {}: {}", paint.verdict(run.verdict, code_of(run.verdict)), used,
                     printable_line(run.message));
}

std::string SolutionText::start(const Judgement& result) {
  started_ = true;
  width_ = 0;
  for (const TestResult& test : result.tests) width_ = std::max(width_, test.name.size());
  std::string title = render_title(result, paint_) + render_message(result.warnings);
  if (result.tests.empty()) return title;
  return title +
         paint_.faint(
             fmt::format("  {:{}}  {:4} {:>10} {:>10} {:>10}", "test", width_, "", "cpu", "wall", "memory")) +
         "\n";
}

std::string SolutionText::add(const TestResult& test) {
  if (test.verdict != Verdict::skipped) return take_skipped() + render_row(test, width_, paint_);
  skipped_.push_back(test.name);
  return "";
}

std::string SolutionText::take_skipped() {
  const std::vector<std::string> names = std::exchange(skipped_, {});
  if (names.empty()) return "";
  std::string text = render_row_start({names.front()}, width_, paint_);
  if (names.size() > 1)
    text += paint_.faint(fmt::format(" and {} more, to {}", names.size() - 1, printable_line(names.back())));
  return text + "\n";
}

std::string SolutionText::finish(const Judgement& result, const std::string& command,
                                 const std::string& preferred_failure) {
  const Paint& paint = paint_;
  const bool has_table = std::exchange(started_, false);
  std::string text = has_table ? take_skipped() : render_title(result, paint);
  const auto passed = std::ranges::count_if(
      result.tests, [](const TestResult& test) { return test.verdict == Verdict::accepted; });
  const TestResult* failure = result.first_failure();
  const auto preferred = std::ranges::find(result.tests, preferred_failure, &TestResult::name);
  if (preferred != result.tests.end() && is_failure(preferred->verdict)) failure = &*preferred;
  const bool ran = passed > 0 || failure != nullptr;
  for (const TestResult& run : result.unjudged) text += render_unjudged(run, result.as_class, paint);
  if (failure != nullptr) {
    text += render_failure(result, *failure, command, paint);
  } else {
    if (!ran && has_table && !result.tests.empty())
      text += "\nThe remaining tests could not be generated, so the results above do not count:";
    if (result.verdict != Verdict::accepted) text += (has_table ? "\n" : "") + render_message(result.message);
    for (const std::string& note : result.notes) text += "\n" + indented("Note: " + note, 2);
  }
  if (ran && result.score) text += render_groups(result.groups);

  text += fmt::format(
      "\n{}  {}",
      paint.verdict(result.verdict, fmt::format("{} ({})", code_of(result.verdict), name_of(result.verdict))),
      result_text(result));
  if (ran) {
    const Usage peak = peak_usage(result);
    text +=
        fmt::format("  {} of {} passed, at most {} and {}", passed, pluralize(result.tests.size(), "test"),
                    milliseconds_text(peak.cpu), mebibytes(peak.memory));
  }
  return text + "\n";
}

std::string render_overview(const std::vector<Judgement>& results, const Paint& paint) {
  std::string text = "\n" + paint.bold("Summary") + "\n";
  for (const Judgement& result : results) {
    const Usage peak = peak_usage(result);
    text += fmt::format("  {} {:>9} {:>10} {:>10}  {}\n",
                        paint.verdict(result.verdict, fmt::format("{:4}", code_of(result.verdict))),
                        result_text(result), milliseconds_text(peak.cpu), mebibytes(peak.memory),
                        printable_line(result.solution));
  }
  return text;
}

}  // namespace judge

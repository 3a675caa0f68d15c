#include "judge/render/disclosure.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/evaluator/excerpt.h"

namespace judge {
namespace {

// Replaces the excerpts of files that contestants may not see with the text that the statement shows instead.
// If the statement shows none, the excerpt is hidden.
Evidence public_evidence(const Problem& problem, const ExampleDisplay* display, Evidence evidence) {
  constexpr size_t kLinesShown = 12;
  const bool has_texts = display != nullptr && !problem.is_conversation();
  if (!shows_input_file(problem, display)) {
    evidence.hides_input = !has_texts || !display->input;
    evidence.input = evidence.hides_input ? Excerpt() : excerpt_of_start(*display->input, kLinesShown);
  }
  if (!shows_answer_file(problem, display)) {
    evidence.hides_answer = !has_texts || display->output.value_or("").empty();
    evidence.expected = evidence.hides_answer ? Excerpt() : excerpt_of_start(*display->output, kLinesShown);
    evidence.output.marked_line.reset();
    evidence.output.marked_byte.reset();
  }
  return evidence;
}

}  // namespace

void disclose_example(const Problem& problem, TestResult& test, const ExampleDisplay* display) {
  // ICPC's judgemessage.txt is for judges only, and the built-in comparison quotes the answer file.
  const auto is_icpc = [](const ProgramFile& file) { return file.protocol == Protocol::icpc; };
  const bool hides_checker_message = std::ranges::any_of(problem.checkers, is_icpc) ||
                                     (problem.interactor() != nullptr && is_icpc(*problem.interactor())) ||
                                     (!problem.is_conversation() && !shows_answer_file(problem, display));
  const bool from_checker = test.verdict == Verdict::wrong_answer || test.verdict == Verdict::accepted;
  if (test.verdict == Verdict::judge_error || (hides_checker_message && from_checker))
    test.message = test.team_message;
  test.remarks.clear();
  if (test.evidence)
    test.evidence = std::make_shared<Evidence>(public_evidence(problem, display, *test.evidence));
}

Judgement disclosed(const Problem& problem, Judgement result) {
  // The CPU time of a hidden test is rounded up to a multiple of this step.
  constexpr Duration kTimeStep = std::chrono::milliseconds(10);
  size_t examples = 0;
  size_t hidden_tests = 0;
  auto plan = problem.tests.begin();
  for (TestResult& test : result.tests) {
    plan = std::find_if(plan, problem.tests.end(),
                        [&](const PlannedTest& other) { return other.name == test.name; });
    const bool is_example = plan != problem.tests.end() && plan->is_example;
    test.name = is_example ? fmt::format("Example {}", ++examples) : fmt::format("Test {}", ++hidden_tests);
    // A hidden test with full feedback is shared only with those who fail it.
    const bool is_shared = plan != problem.tests.end() && plan->full_feedback.value_or(is_example) &&
                           (is_example || is_failure(test.verdict));
    if (is_shared) {
      disclose_example(problem, test, plan->display.get());
      if (is_failure(test.verdict) && !plan->hint.empty())
        test.message += (test.message.empty() ? "Hint: " : "\nHint: ") + plan->hint;
    } else {
      test = {.name = test.name,
              .verdict = test.verdict,
              .usage = {.cpu = (test.usage.cpu + kTimeStep - Duration(1)) / kTimeStep * kTimeStep},
              .credit = test.credit};
    }
  }
  if (result.verdict == Verdict::judge_error) {
    result.message = "The judge could not grade this. It is not your fault, and it is not a zero.";
    result.groups.clear();
  } else if (const TestResult* failure = result.first_failure()) {
    result.message = fmt::format("{}: {}", failure->name,
                                 failure->message.empty() ? name_of(failure->verdict) : failure->message);
  }
  return result;
}

}  // namespace judge

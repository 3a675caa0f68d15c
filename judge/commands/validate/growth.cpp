#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/commands/validate/checks.h"
#include "judge/commands/validate/growth_fit.h"
#include "judge/core/evaluator/excerpt.h"
#include "judge/core/evaluator/test_run.h"
#include "judge/core/generate/generate.h"
#include "judge/core/prepare/input_maker.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

using input::Style;

// Inputs by their size.
struct Ladder {
  std::map<double, TestInput> rungs;
  bool by_value = false;  // the size is the input's largest number, and not its length
};

double largest_number(std::string_view text) {
  double largest = 0;
  for (const std::string_view line : split_lines(text)) {
    for (const std::string_view word : split(line, ' '))
      largest = std::max(largest, std::abs(parse_decimal(word).value_or(0)));
  }
  return largest;
}

Ladder generated_ladder(const Validation& validation) {
  constexpr int kStep = 40;
  const input::Description& description = *validation.problem.input;
  Ladder ladder{.by_value = std::ranges::count(description.is_size, true) == 0};
  const auto add = [&](const Style& style) {
    try {
      std::string text = generate(description, {}, style, validation.options.seed);
      if (validation.prepared.validation_error({text})) return;
      const double size = ladder.by_value ? largest_number(text) : static_cast<double>(text.size());
      ladder.rungs.emplace(size, input_for(validation.problem, std::move(text)));
    } catch (const input::GenerationError&) {
      // Other sizes will do.
    }
  };
  add({Style::Sizes::smallest, Style::Values::lowest});
  // The first theme is one large case of uniformly random values.
  const Style largest = input::preset_style(0);
  // A list whose length is not printed has a size all the same.
  constexpr size_t kLongerThanAnyNumbers = 1000;
  if (ladder.by_value && generate(description, {}, largest, 0).size() > kLongerThanAnyNumbers) ladder = {};
  for (int reach = input::kFullReach % kStep; reach <= input::kFullReach; reach += kStep) {
    validation.evaluator.progress("making inputs of rising size", static_cast<size_t>(reach),
                                  input::kFullReach);
    if (ladder.by_value) {
      add({.values = Style::Values::highest, .reach = reach, .value_reach = reach});
    } else {
      Style scaled_down = largest;
      scaled_down.reach = reach;
      add(scaled_down);
    }
  }
  add(largest);
  return ladder;
}

Ladder ladder_of_tests(const Validation& validation) {
  constexpr double kMinStep = 1.3;
  Ladder ladder;
  std::vector<size_t> tests = by_size(validation.tests);
  std::ranges::reverse(tests);
  for (const size_t test : tests) {
    const auto size = static_cast<double>(validation.tests[test].input.size());
    if (ladder.rungs.empty() || size * kMinStep < ladder.rungs.begin()->first)
      ladder.rungs.emplace(size, validation.tests[test].load());
  }
  return ladder;
}

// The fastest of a few runs, where those are short; or one that fails.
TestResult run_on(const Validation& validation, const Invocation& invocation, const TestInput& input) {
  constexpr Duration kLong = std::chrono::milliseconds(100);
  const auto run_once = [&]() -> TestResult {
    if (validation.problem.is_conversation()) return run_test(validation.prepared, invocation, input, "");
    const Execution run = solve(invocation, input);
    return {.verdict = run.verdict, .message = run.message, .usage = run.outcome.usage};
  };
  TestResult best;
  validation.evaluator.cores.run_exclusively([&] {
    best = run_once();
    for (int run = 1; run < 3 && best.usage.cpu < kLong && best.verdict == Verdict::accepted; ++run)
      best.usage.cpu = std::min(best.usage.cpu, run_once().usage.cpu);
  });
  input.text.release();
  return best;
}

// The tests have been run already, so only a generated input can show something new.
void report_crash(const Validation& validation, const TestInput& input, const TestResult& result,
                  Check& check) {
  constexpr size_t kLinesShown = 12;
  if (!validation.problem.input || validation.problem.reference_is_accepted_solution)
    return check.skip("the reference fails: it " + result.message);
  check.findings.push_back({Severity::error,
                            fmt::format("{} fails on a valid input: it {}",
                                        validation.programs.reference->title(), result.message),
                            "Fix it, and add a test of this size.", input.text.text(),
                            std::make_shared<Evidence>(Evidence{excerpt_of_start(input.text, kLinesShown)})});
}

std::string in_words(double exponent) {
  if (exponent > 4.5) return "faster than size^4, so likely exponentially";
  const char* name = exponent < 0.7   ? "less than linear"
                     : exponent < 1.3 ? "linear, or n log n"
                     : exponent < 1.7 ? "between linear and quadratic"
                     : exponent < 2.4 ? "quadratic"
                                      : "cubic or worse";
  return fmt::format("like size^{:.1f} ({})", exponent, name);
}

}  // namespace

void check_growth(Validation& validation, Check& check) {
  if (!validation.programs.reference) return check.skip(kNoReference);
  if (validation.problem.is_conversation() && validation.problem.conventions.tests_are_final)
    return check.skip("the size of an input says little about a dialogue");
  Ladder ladder;
  validation.evaluator.cores.run_once([&] {
    ladder = validation.problem.input ? generated_ladder(validation) : ladder_of_tests(validation);
  });
  if (ladder.rungs.size() < 3) return check.skip("the inputs hardly vary in size");
  const auto size_text = [&](double size) {
    return ladder.by_value ? fmt::format("numbers up to {:g}", size)
                           : "an input of " + to_text(Size{static_cast<uint64_t>(size)});
  };
  const Duration limit = validation.problem.limits.time;
  Invocation invocation = validation.programs.reference->invocation();
  invocation.limits.cpu = 2 * limit;
  std::vector<TimeAtSize> points;
  TimeAtSize last;
  for (const auto& [size, input] : ladder.rungs) {
    validation.evaluator.progress("timing the reference at rising sizes", points.size(), ladder.rungs.size());
    const TestResult result = run_on(validation, invocation, input);
    if (result.verdict == Verdict::runtime_error || result.verdict == Verdict::memory_limit ||
        result.verdict == Verdict::output_limit)
      return report_crash(validation, input, result, check);
    last = {size, result.usage.cpu};
    if (last.cpu < invocation.limits.cpu) points.push_back(last);
    if (last.cpu > limit) break;
  }
  const std::optional<double> exponent = validation.report.growth = fit_growth(points);
  const std::string top =
      fmt::format("{}{} for {}", last.cpu >= invocation.limits.cpu ? "over " : "",
                  rounded_text(std::min(last.cpu, invocation.limits.cpu)), size_text(last.size));
  check.summary = exponent ? fmt::format("the reference's time grows {}, to {}", in_words(*exponent), top)
                  : last.cpu > limit ? "the reference's time rises too suddenly to tell: " + top
                                     : "the reference's times are too small or too even to tell: " + top;
  if (last.cpu <= limit) return;
  check.warn(fmt::format("the reference passes the time limit of {} on {}, and the problem allows {}",
                         to_text(limit), size_text(last.size), size_text(ladder.rungs.rbegin()->first)),
             "Make sure that some solution meets the limit at the largest sizes, or lower the bounds.");
}

}  // namespace judge

// The check `growth`, which estimates the reference's time complexity. It times the reference on inputs of
// increasing size, and fit_growth() then finds the exponent k for which the times grow like size^k.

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

// Inputs of increasing size, on which the reference is timed.
struct SizedInputs {
  std::map<double, TestInput> by_size;
  // Whether an input's size is its largest number rather than its length in bytes. This is for problems whose
  // input always has about the same length.
  bool by_value = false;
};

double largest_number(std::string_view text) {
  double largest = 0;
  for (const std::string_view line : split_lines(text)) {
    for (const std::string_view word : split(line, ' '))
      largest = std::max(largest, std::abs(parse_decimal(word).value_or(0)));
  }
  return largest;
}

// Generates inputs from the smallest to the largest. A style's `reach` says how far up each range to go, on a
// logarithmic scale, so equal steps in it make the sizes grow geometrically.
SizedInputs generate_sized_inputs(const Validation& validation) {
  constexpr int kStep = 40;
  const input::Description& description = *validation.problem.input;
  SizedInputs inputs{.by_value = std::ranges::count(description.is_size, true) == 0};
  const auto add = [&](const Style& style) {
    try {
      std::string text = generate(description, {}, style, validation.options.seed);
      if (validation.prepared.validation_error({text})) return;
      const double size = inputs.by_value ? largest_number(text) : static_cast<double>(text.size());
      inputs.by_size.emplace(size, input_for(validation.problem, std::move(text)));
    } catch (const input::GenerationError&) {
      // The description may allow no input of this size. The other sizes are enough.
    }
  };
  add({Style::Sizes::smallest, Style::Values::lowest});
  // The first preset makes one large case with uniformly random values.
  const Style largest = input::preset_style(0);
  // An input can be long without any value that gives a size, if a list's length is not printed. Measure such
  // an input by its length after all.
  constexpr size_t kLongerThanAnyNumbers = 1000;
  if (inputs.by_value && generate(description, {}, largest, 0).size() > kLongerThanAnyNumbers) inputs = {};
  for (int reach = input::kFullReach % kStep; reach <= input::kFullReach; reach += kStep) {
    validation.evaluator.progress("making inputs of rising size", static_cast<size_t>(reach),
                                  input::kFullReach);
    if (inputs.by_value) {
      add({.values = Style::Values::highest, .reach = reach, .value_reach = reach});
    } else {
      Style scaled_down = largest;
      scaled_down.reach = reach;
      add(scaled_down);
    }
  }
  add(largest);
  return inputs;
}

// Picks tests whose sizes differ by at least a factor of kMinStep, for a problem that does not describe its
// input.
SizedInputs sized_inputs_from_tests(const Validation& validation) {
  constexpr double kMinStep = 1.3;
  SizedInputs inputs;
  std::vector<size_t> tests = by_size(validation.tests);
  std::ranges::reverse(tests);
  for (const size_t test : tests) {
    const auto size = static_cast<double>(validation.tests[test].input.size());
    if (inputs.by_size.empty() || size * kMinStep < inputs.by_size.begin()->first)
      inputs.by_size.emplace(size, validation.tests[test].load());
  }
  return inputs;
}

// Times the program with the other cores idle. A short successful run is repeated, and the fastest time
// counts.
TestResult run_on(const Validation& validation, const Invocation& invocation, const TestInput& input) {
  constexpr Duration kLongRun = std::chrono::milliseconds(100);
  const auto run_once = [&]() -> TestResult {
    if (validation.problem.is_conversation()) return run_test(validation.prepared, invocation, input, "");
    const Execution run = solve(invocation, input);
    return {.verdict = run.verdict, .message = run.message, .usage = run.outcome.usage};
  };
  TestResult best;
  validation.evaluator.cores.run_exclusively([&] {
    best = run_once();
    for (int run = 1; run < 3 && best.usage.cpu < kLongRun && best.verdict == Verdict::accepted; ++run)
      best.usage.cpu = std::min(best.usage.cpu, run_once().usage.cpu);
  });
  input.text.release();
  return best;
}

// Reports that the reference failed while it was timed. This is an error only on a generated input and for a
// real reference, since other checks have already run the tests.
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

const char* complexity_name(double exponent) {
  if (exponent < 0.7) return "less than linear";
  if (exponent < 1.3) return "linear, or n log n";
  if (exponent < 1.7) return "between linear and quadratic";
  if (exponent < 2.4) return "quadratic";
  return "cubic or worse";
}

std::string in_words(double exponent) {
  if (exponent > 4.5) return "faster than size^4, so likely exponentially";
  return fmt::format("like size^{:.1f} ({})", exponent, complexity_name(exponent));
}

}  // namespace

void check_growth(Validation& validation, Check& check) {
  if (!validation.programs.reference) return check.skip(kNoReference);
  if (validation.problem.is_conversation() && validation.problem.conventions.tests_are_final)
    return check.skip("the size of an input says little about the length of a conversation");
  SizedInputs inputs;
  validation.evaluator.cores.run_once([&] {
    inputs =
        validation.problem.input ? generate_sized_inputs(validation) : sized_inputs_from_tests(validation);
  });
  if (inputs.by_size.size() < 3) return check.skip("the inputs hardly vary in size");
  const auto size_text = [&](double size) {
    return inputs.by_value ? fmt::format("numbers up to {:g}", size)
                           : "an input of " + to_text(Size{static_cast<uint64_t>(size)});
  };
  const Duration limit = validation.problem.limits.time;
  Invocation invocation = validation.programs.reference->invocation();
  invocation.limits.cpu = 2 * limit;
  std::vector<TimeAtSize> points;
  TimeAtSize last;
  for (const auto& [size, input] : inputs.by_size) {
    validation.evaluator.progress("timing the reference at rising sizes", points.size(),
                                  inputs.by_size.size());
    const TestResult result = run_on(validation, invocation, input);
    if (result.verdict == Verdict::runtime_error || result.verdict == Verdict::memory_limit ||
        result.verdict == Verdict::output_limit)
      return report_crash(validation, input, result, check);
    last = {size, result.usage.cpu};
    if (last.cpu < invocation.limits.cpu) points.push_back(last);
    if (last.cpu > limit) break;
  }
  const std::optional<double> exponent = fit_growth(points);
  validation.report.growth = exponent;
  const std::string last_timing =
      fmt::format("{}{} for {}", last.cpu >= invocation.limits.cpu ? "over " : "",
                  rounded_text(std::min(last.cpu, invocation.limits.cpu)), size_text(last.size));
  if (exponent) {
    check.summary = fmt::format("the reference's time grows {}, to {}", in_words(*exponent), last_timing);
  } else if (last.cpu > limit) {
    check.summary = "the reference's time rises too suddenly to tell: " + last_timing;
  } else {
    check.summary = "the reference's times are too small or too even to tell: " + last_timing;
  }
  if (last.cpu <= limit) return;
  check.warn(fmt::format("the reference exceeds the time limit of {} on {}, and the problem allows {}",
                         to_text(limit), size_text(last.size), size_text(inputs.by_size.rbegin()->first)),
             "Make sure that some solution meets the limit at the largest sizes, or lower the bounds.");
}

}  // namespace judge

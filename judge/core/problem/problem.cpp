#include "judge/core/problem/problem.h"

#include <algorithm>
#include <array>

#include "judge/core/support/text.h"

namespace judge {

bool KnownSolution::passes_every_test() const {
  const Verdicts accepted{Verdict::accepted};
  return unsupported_reason.empty() && std::ranges::any_of(expectations, [&](const Expectation& expectation) {
           return expectation.overall == accepted ||
                  (expectation.permitted == accepted && !expectation.scope.names);
         });
}

bool Problem::takes_outputs() const {
  return is_output_only() || std::ranges::any_of(tests, [](const PlannedTest& test) {
           return test.settings && !test.settings->output_name.empty();
         });
}

bool Problem::needs_secret_seed() const {
  // Contestants are given the inputs of an output-only task, perhaps long before anything is graded.
  if (format != Format::judge || seed_source == SeedSource::problem_file || is_output_only()) return false;
  return std::ranges::any_of(tests, [](const PlannedTest& test) {
    if (test.is_example) return false;
    if (const auto* generated = std::get_if<GeneratedTest>(&test.source)) return !generated->seed;
    const auto* scripted = std::get_if<ScriptedTest>(&test.source);
    return scripted != nullptr && contains(join(scripted->arguments, " "), "{seed}");
  });
}

std::vector<ProgramFile> Problem::programs() const {
  std::vector<ProgramFile> all = checkers;
  all.insert(all.end(), validators.begin(), validators.end());
  if (reference) all.push_back(*reference);
  if (brute) all.push_back(*brute);
  if (interactor() != nullptr) all.push_back(*interactor());
  if (match) all.push_back(match->referee);
  if (group_grader) all.push_back(*group_grader);
  for (const PlannedTest& test : tests) {
    const auto* scripted = std::get_if<ScriptedTest>(&test.source);
    if (scripted != nullptr && (all.empty() || all.back().path != scripted->generator.path))
      all.push_back(scripted->generator);
    if (test.solver) all.push_back(*test.solver);
  }
  return all;
}

void Problem::replace_comparison(const Comparison& replacement) {
  const auto clear_comparison = [](std::shared_ptr<const TestSettings>& shared) {
    if (!shared || !shared->comparison) return;
    TestSettings changed = *shared;
    changed.comparison.reset();
    shared = std::make_shared<const TestSettings>(std::move(changed));
  };
  checkers.clear();
  comparison = replacement;
  clear_comparison(settings);
  for (PlannedTest& test : tests) clear_comparison(test.settings);
}

void Problem::change_settings(const std::function<void(TestSettings&)>& change) {
  // Tests that share their settings also share the changed copy.
  std::map<std::shared_ptr<const TestSettings>, std::shared_ptr<TestSettings>> copies;
  const auto apply = [&](std::shared_ptr<const TestSettings>& shared) {
    std::shared_ptr<TestSettings>& copy = copies[shared];
    if (!copy) {
      copy = std::make_shared<TestSettings>(shared ? *shared : TestSettings());
      change(*copy);
    }
    shared = copy;
  };
  apply(settings);
  for (PlannedTest& test : tests) apply(test.settings);
}

void Problem::use_files(const std::string& input_file, const std::string& output_file) {
  change_settings([&](TestSettings& test_settings) {
    if (!input_file.empty()) test_settings.input_file = input_file;
    if (!output_file.empty()) test_settings.output_file = output_file;
  });
}

void Problem::accept_programs_for_all_tests() {
  if (is_output_only() || !takes_outputs()) return;
  change_settings([](TestSettings& test_settings) {
    if (test_settings.submission_kind == SubmissionKind::output)
      test_settings.submission_kind = SubmissionKind::output_or_program;
  });
}

void Problem::share_libraries(const std::vector<fs::path>& folders) {
  for (std::optional<ProgramFile>* solver : {&reference, &brute}) {
    if (*solver && !package && !folders.empty())
      (*solver)->setup = std::make_shared<UserSetup>(UserSetup{.folders = folders});
  }
}

void Problem::ignore_case() {
  change_settings([&](TestSettings& test_settings) {
    Comparison changed = test_settings.comparison.value_or(comparison);
    changed.ignore_case = true;
    // The modes `text` and `exact` compare bytes, so they give way to the strictest mode that compares words.
    if (changed.mode > Comparison::Mode::spaced) changed.mode = Comparison::Mode::spaced;
    test_settings.comparison = changed;
  });
}

bool shows_input_file(const Problem& problem, const ExampleDisplay* display) {
  return problem.interactor() == nullptr &&
         (display == nullptr || (!display->input && !display->interaction));
}

bool shows_answer_file(const Problem& problem, const ExampleDisplay* display) {
  return !problem.is_conversation() && (display == nullptr || (!display->output && !display->interaction));
}

}  // namespace judge

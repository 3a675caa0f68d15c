#include "judge/core/prepare/steps.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// Returns why a program cannot be run on this machine, or nothing if it can. `role` is its name in the
// message.
std::optional<std::string> why_unusable(Evaluator& evaluator, const Problem& problem, const ProgramFile& file,
                                        std::string_view role) {
  try {
    const Sources sources = program_sources(evaluator.languages, problem, file, nullptr);
    std::ignore = evaluator.builder.toolchain(*sources.language);
    return std::nullopt;
  } catch (const UserError& error) {
    return fmt::format("its {} {} cannot be run: {}", role, file.path.filename().native(),
                       without_path(error, file));
  }
}

// Removes the tests that cannot be made. A verdict on only some of the requested tests could be wrong, so
// this throws UserError if an affected test was asked for, except for `stress` and `validate`.
void drop_tests(Problem& problem, const PrepareOptions& options, const std::string& reason,
                const std::function<bool(const PlannedTest&)>& is_affected) {
  Strings names;
  for (const PlannedTest& test : problem.tests) {
    if (is_affected(test)) names.push_back(test.name);
  }
  if (names.empty()) return problem.skipped_checks.push_back(reason);
  bool is_asked_for = options.test_patterns.empty();
  for (const std::string& pattern : options.test_patterns)
    is_asked_for |= std::ranges::any_of(problem.tests_named(pattern),
                                        [&](const PlannedTest* test) { return is_affected(*test); });
  const std::string message =
      fmt::format("{}. So these tests cannot be made: {}", reason, abbreviated_list(names, 5));
  const bool can_continue =
      !is_asked_for || options.purpose == Purpose::stress || options.purpose == Purpose::validating;
  if (!can_continue || names.size() == problem.tests.size()) throw UserError({problem.file}, message);
  if (options.purpose == Purpose::validating && problem.unsupported_reason.empty()) {
    problem.unsupported_reason = message;
  } else if (options.purpose == Purpose::validating) {
    problem.validation_errors.push_back(message);
  }
  std::erase_if(problem.tests, is_affected);
}

// Marks the problem as unsupported if its interactor, a checker or its grader cannot be run.
void remove_unusable_checkers(Evaluator& evaluator, Problem& problem) {
  std::optional<std::string> reason;
  if (problem.interactor() != nullptr)
    reason = why_unusable(evaluator, problem, *problem.interactor(), "interactor");
  for (const ProgramFile& checker : problem.checkers) {
    if (!reason) reason = why_unusable(evaluator, problem, checker, "checker");
  }
  if (!reason && problem.group_grader)
    reason = why_unusable(evaluator, problem, *problem.group_grader, "grader");
  if (!reason) return;
  problem.unsupported_reason = *reason;
  problem.checkers.clear();
  problem.group_grader.reset();
}

void remove_unusable_generators(Evaluator& evaluator, Problem& problem, const PrepareOptions& options) {
  std::map<fs::path, ProgramFile> generators;
  for (const PlannedTest& test : problem.tests) {
    if (const auto* scripted = std::get_if<ScriptedTest>(&test.source))
      generators.try_emplace(scripted->generator.path, scripted->generator);
  }
  for (const auto& entry : generators) {
    const std::optional<std::string> reason = why_unusable(evaluator, problem, entry.second, "generator");
    if (!reason) continue;
    drop_tests(problem, options, *reason, [&](const PlannedTest& test) {
      const auto* scripted = std::get_if<ScriptedTest>(&test.source);
      return scripted != nullptr && scripted->generator.path == entry.first;
    });
  }
}

// If the reference cannot be run, takes the missing answers from an accepted solution, or else drops the
// tests that lack an answer.
void replace_unusable_reference(Evaluator& evaluator, Problem& problem, const PrepareOptions& options) {
  const ProgramFile main = problem.reference.value();
  const auto lacks_answer = [&](const PlannedTest& test) {
    return !test.states_answer() && !test.solver && problem.interactor() == nullptr;
  };
  std::optional<std::string> reason = why_unusable(evaluator, problem, main, "main solution");
  const bool is_needed =
      options.purpose != Purpose::judging || !std::ranges::all_of(problem.tests, &PlannedTest::states_answer);
  if (!reason && is_needed &&
      !evaluator.build(program_sources(evaluator.languages, problem, main, problem.function())).program)
    reason = fmt::format("its main solution {} does not compile", main.path.filename().native());
  if (!reason) return;
  problem.reference.reset();
  if (std::ranges::any_of(problem.tests, lacks_answer)) use_accepted_as_reference(evaluator, problem);
  if (!problem.reference) return drop_tests(problem, options, *reason, lacks_answer);
  problem.reference_is_accepted_solution = false;
  problem.notices.push_back(
      fmt::format("{}. So the answers come from {}", *reason, problem.reference->path.filename().native()));
}

}  // namespace

void remove_unusable_programs(Evaluator& evaluator, Problem& problem, const PrepareOptions& options) {
  if (!problem.conventions.tests_are_final) return;
  remove_unusable_generators(evaluator, problem, options);
  if (problem.reference) replace_unusable_reference(evaluator, problem, options);
  remove_unusable_checkers(evaluator, problem);
  const auto is_python = [](const KnownSolution& known) { return known.file.path.extension() == ".py"; };
  if (problem.conventions.python_is_pypy && std::ranges::any_of(problem.solutions, is_python) &&
      !is_installed(evaluator.languages.named("pypy")))
    problem.notices.emplace_back(
        "its Python solutions are meant for PyPy, and run more slowly on CPython; install the package pypy3");
}

void use_accepted_as_reference(Evaluator& evaluator, Problem& problem) {
  if (problem.reference || !problem.conventions.tests_are_final) return;
  const ProblemSources reader(evaluator.languages, problem);
  // C and C++ solutions are tried first, because they are the fastest and can be sanitized and mutated.
  for (const bool wants_c : {true, false}) {
    for (const KnownSolution& known : problem.solutions) {
      try {
        if (!known.passes_every_test()) continue;
        const Sources sources = reader.solution(known.file);
        if ((sources.language->syntax == Syntax::c) != wants_c || !evaluator.build(sources).program) continue;
        problem.reference = known.file;
        problem.reference->is_solution = true;
        problem.reference_is_accepted_solution = true;
        return;
      } catch (const UserError&) {
        // The next solution may be in a language that is installed.
      }
    }
  }
}

}  // namespace judge

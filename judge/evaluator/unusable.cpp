#include "judge/evaluator/unusable.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/evaluator/completion.h"
#include "judge/evaluator/problem_sources.h"
#include "judge/support/text.h"

namespace judge {
namespace {

std::optional<std::string> why_unusable(Engine& engine, const Problem& problem, const ProgramFile& file,
                                        std::string_view job) {
  try {
    const Sources sources = program_sources(engine.languages, problem, file, std::nullopt);
    std::ignore = engine.builder.toolchain(*sources.language);
    return std::nullopt;
  } catch (const UserError& error) {
    return fmt::format("its {} {} cannot be run: {}", job, file.path.filename().native(),
                       without_path(error, file));
  }
}

// A score from only some of the tests would mislead, so there is none.
void skip_tests(Problem& problem, const std::string& reason,
                const std::function<bool(const PlannedTest&)>& is_lost) {
  Words names;
  for (const PlannedTest& test : problem.tests) {
    if (is_lost(test)) names.push_back(test.name);
  }
  if (names.size() == problem.tests.size()) throw UserError({problem.file}, reason);
  if (names.empty()) return problem.skipped_checks.push_back(reason);
  std::erase_if(problem.tests, is_lost);
  problem.has_scores = false;
  problem.notices.push_back(
      fmt::format("{}. So there is no score, and these tests are skipped: {}", reason, first_few(names, 5)));
}

void set_aside_judges(Engine& engine, Problem& problem) {
  std::optional<std::string> reason;
  if (problem.interactor) reason = why_unusable(engine, problem, *problem.interactor, "interactor");
  for (const ProgramFile& checker : problem.checkers) {
    if (!reason) reason = why_unusable(engine, problem, checker, "checker");
  }
  if (!reason) return;
  problem.obstacle = *reason;
  problem.interactor.reset();
  problem.checkers.clear();
}

void set_aside_generators(Engine& engine, Problem& problem) {
  std::map<fs::path, ProgramFile> generators;
  for (const PlannedTest& test : problem.tests) {
    if (const auto* scripted = std::get_if<ScriptedTest>(&test.source))
      generators.try_emplace(scripted->generator.path, scripted->generator);
  }
  for (const auto& entry : generators) {
    const std::optional<std::string> reason = why_unusable(engine, problem, entry.second, "generator");
    if (!reason) continue;
    skip_tests(problem, *reason, [&](const PlannedTest& test) {
      const auto* scripted = std::get_if<ScriptedTest>(&test.source);
      return scripted != nullptr && scripted->generator.path == entry.first;
    });
  }
}

void set_aside_reference(Engine& engine, Problem& problem) {
  const std::optional<std::string> reason =
      why_unusable(engine, problem, problem.reference.value(), "main solution");
  if (!reason) return;
  problem.reference.reset();
  const auto lacks_answer = [&](const PlannedTest& test) {
    return !test.states_answer() && !problem.interactor;
  };
  if (std::any_of(problem.tests.begin(), problem.tests.end(), lacks_answer))
    borrow_reference(engine, problem);
  if (!problem.reference) return skip_tests(problem, *reason, lacks_answer);
  problem.reference_is_borrowed = false;
  problem.notices.push_back(
      fmt::format("{}. So the answers come from {}", *reason, problem.reference->path.filename().native()));
}

}  // namespace

void set_aside_unusable(Engine& engine, Problem& problem) {
  if (!problem.trusts_its_tests()) return;
  set_aside_generators(engine, problem);
  if (problem.reference) set_aside_reference(engine, problem);
  set_aside_judges(engine, problem);
}

}  // namespace judge

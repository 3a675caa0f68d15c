#include "judge/service/fingerprint/fingerprint.h"

#include "judge/core/support/hash.h"
#include "judge/service/fingerprint/fields.h"

namespace judge {
namespace {

// Raise this revision in a release that corrects verdicts, so that stored results are judged again.
constexpr std::string_view kRevision = "judging 1";
// Short keys are safe, because only the problem's author chooses what is hashed.
constexpr size_t kKeyLength = 24;

Strings test_keys(const PreparedProblem& problem, const std::string& running) {
  std::string builds;
  for (const ProblemProgram& checker : problem.programs.checkers)
    builds += checker.invocation().program->key();
  if (problem.programs.interactor) builds += problem.programs.interactor->invocation().program->key();
  const std::string shared = hash_of({kRevision, running, builds});
  // Identical tests are numbered, so that each still gets a different key.
  std::map<std::string, size_t> copies;
  Strings keys;
  for (const TestCase& test : problem.tests) {
    const std::string data = hash_of({packed(test_data_json(test))});
    keys.push_back(hash_of({shared, data, std::to_string(copies[data]++)}).substr(0, kKeyLength));
  }
  return keys;
}

// Returns the rules for how a submission is turned into sources, and for which submissions are refused.
Json building_json(const Problem& problem, const IncludedTexts& texts) {
  // running_json() has the limits, the comparison and the checkers, and scoring_json() the grader and the
  // rounding. The `settings` and the `match` do not apply to the tests.
  const auto& [limits, type, included, needs_grader, recursion, max_program_size, comparison, settings,
               checkers, group_grader, score_decimals, match] = static_cast<const JudgingRules&>(problem);
  Json additions = Json::array();
  for (const auto& [language, addition] : included) {
    FileSet files;
    for (const auto& [name, path] : addition.files) files[name] = texts.contains(path) ? texts.at(path) : "";
    // Some languages save a solution under the problem's name, for the grader to find it.
    additions.push_back(Json::array({language, files, addition.grader, addition.is_optional, problem.name}));
  }
  const Package none;
  const Package& package = problem.package ? *problem.package : none;
  return Json::array({type.index(), problem.function() != nullptr ? Json(*problem.function()) : Json(),
                      additions, needs_grader, recursion, max_program_size, problem.format,
                      problem.conventions.python_is_pypy, package.constants, package.languages,
                      package.max_source_size, package.compile_limits});
}

Json scoring_json(const PreparedProblem& problem) {
  Json tests = Json::array();
  for (const TestCase& test : problem.tests)
    tests.push_back(Json::array({test.name, test.group, test.also_in, test_data_json(test)}));
  const std::optional<ProblemProgram>& grader = problem.programs.group_grader;
  return Json::array({problem.source->groups, std::move(tests), grader ? program_json(*grader) : Json(),
                      problem.source->score_decimals, problem.fault.has_value()});
}

}  // namespace

Fingerprint fingerprint_of(const PreparedProblem& problem, const IncludedTexts& included) {
  const std::string running = packed(running_json(problem));
  const std::string whole = hash_of(
      {kRevision, running, packed(building_json(*problem.source, included)), packed(scoring_json(problem))});
  return {whole.substr(0, kKeyLength), test_keys(problem, running)};
}

std::string fingerprint_of(const Sources& sources) { return hash_of({packed(sources_json(sources))}); }

}  // namespace judge

#include "judge/render/html/judgement.h"

#include <fmt/core.h>
#include <algorithm>

#include "judge/render/disclosure.h"
#include "judge/render/html/excerpts.h"
#include "judge/render/html/scoring_rule.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

bool has_partial_credit(const TestResult& test) {
  return test.verdict == Verdict::accepted && test.credit < 1;
}

std::string time_taken(const TestResult& test, const PreparedProblem& problem) {
  using std::chrono::milliseconds;
  if (problem.source->is_output_only() || test.verdict == Verdict::skipped) return "";
  if (test.verdict != Verdict::time_limit)
    return to_text(std::max<Duration>(std::chrono::ceil<milliseconds>(test.usage.cpu), milliseconds(1)));
  return test.usage.cpu >= problem.limits.time ? "stopped at " + to_text(problem.limits.time)
                                               : "stopped while waiting";
}

// Returns the data for the small coloured tile that stands for one test.
Json tile_data(const TestResult& test, const PreparedProblem& problem) {
  const bool is_partial = has_partial_credit(test);
  const std::string code(code_of(test.verdict));
  const std::string label = is_partial ? fmt::format("{:.0f}%", 100 * test.credit) : code;
  return {{"kind", is_partial ? "partial" : code},
          {"words", name_of(test.verdict)},
          {"name", test.name},
          {"shown", label},
          {"took", time_taken(test, problem)}};
}

// Lists the tests that were run as a single group without a name.
Json ungrouped_data(const PreparedProblem& problem, const Judgement& result) {
  Json tests = Json::array();
  for (const TestResult& test : result.tests) {
    if (test.verdict != Verdict::skipped) tests.push_back(tile_data(test, problem));
  }
  return Json::array({Json{{"has_tests", true}, {"tests", std::move(tests)}}});
}

// Lists the tests under their groups. If `is_scored` is set, each group also gets its points and its scoring
// rule.
Json groups_data(const PreparedProblem& problem, const Judgement& result, bool is_scored) {
  const Problem& source = *problem.source;
  std::vector<Json> tests(source.groups.size());
  for (size_t index = 0; index < result.tests.size(); ++index)
    tests[problem.tests[index].group].push_back(tile_data(result.tests[index], problem));
  Json groups = Json::array();
  for (size_t group = 0; group < tests.size(); ++group) {
    const auto scored = std::ranges::find(result.groups, source.groups[group].name, &GroupScore::name);
    const bool has_score = is_scored && scored != result.groups.end();
    const bool has_tests = !tests[group].empty();
    if (!has_tests && !has_score) continue;
    std::string tally =
        scored != result.groups.end() ? fmt::format("{} of {} passed", scored->passed, scored->tests) : "";
    if (has_score && scored->max_score > 0)
      tally += ", " + out_of(scored->score, scored->max_score) + " points";
    groups.push_back({{"group_name", source.groups[group].name},
                      {"tally", tally},
                      {"rule", has_score ? scoring_rule(source, group, scored->max_score) : ""},
                      {"has_tests", has_tests},
                      {"tests", std::move(tests[group])}});
  }
  return groups;
}

}  // namespace

Json badge_data(Verdict verdict) {
  return {{"code", code_of(verdict)},
          {"words", verdict == Verdict::judge_error ? "not graded yet" : name_of(verdict)}};
}

Json failure_data(const std::string& heading, const TestResult& test, bool as_class) {
  return {{"heading", heading},
          {"verdict", badge_data(test.verdict)},
          {"said", test.message},
          {"evidence", test.evidence ? evidence_data(*test.evidence, as_class) : Json()}};
}

Json judgement_data(const PreparedProblem& problem, const Judgement& result, bool shows_points) {
  const bool is_compile_error = result.verdict == Verdict::compile_error;
  Json data{{"compiler_message", ""}, {"said", ""}, {"notes", result.notes}};
  data[is_compile_error ? "compiler_message" : "said"] = result.message;
  if (is_compile_error || result.verdict == Verdict::judge_error) return data;
  const bool is_scored =
      std::ranges::any_of(result.groups, [](const GroupScore& group) { return group.max_score > 0; });
  data["groups"] = shows_points ? groups_data(problem, result, is_scored) : ungrouped_data(problem, result);
  data["all_or_nothing"] = shows_points && !is_scored ? score_text(result.max_score) : "";
  data["has_partial_credit"] = shows_points && std::ranges::any_of(result.tests, has_partial_credit);
  for (const TestResult& test : result.tests) {
    if (test.evidence || (is_failure(test.verdict) && !test.message.empty()))
      data["failures"].push_back(failure_data(test.name, test, result.as_class));
  }
  return data;
}

Json counterexample_data(const Problem& problem, TestResult failure, bool as_class) {
  disclose_example(problem, failure);
  return failure_data(problem.interactor() != nullptr ? "A small case that your program gets wrong"
                                                      : "A small input that your program gets wrong",
                      failure, as_class);
}

}  // namespace judge

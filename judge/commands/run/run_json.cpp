#include "judge/commands/run/run_json.h"

#include "judge/render/json.h"

namespace judge {
namespace {

Json solution_json(const Judgement& result) {
  return {{"solution", result.solution},
          {"language", result.language},
          {"verdict", code_of(result.verdict)},
          {"score", number(result.score)},
          {"max_score", number(result.max_score)},
          {"message", result.message},
          {"notes", result.notes},
          {"warnings", result.warnings},
          {"unjudged", array_of(result.unjudged, test_json)},
          {"groups", result.score ? array_of(result.groups, group_json) : Json::array()},
          {"tests", array_of(result.tests, test_json)}};
}

}  // namespace

std::string run_json(const Problem& problem, const ProblemLimits& limits, Tier tier,
                     const std::vector<Judgement>& results) {
  return document({{"problem", problem.name},
                   {"isolation", name_of(tier)},
                   {"limits", limits_json(limits)},
                   {"notices", problem.notices},
                   {"results", array_of(results, solution_json)}});
}

}  // namespace judge

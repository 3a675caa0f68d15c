#include "judge/render/gradescope.h"

#include "judge/render/json.h"

#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/disclosure.h"
#include "judge/render/json.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

Json entry(const std::string& name, bool passed, const std::string& output) {
  return {{"name", printable_line(name)}, {"name_format", "text"},   {"status", passed ? "passed" : "failed"},
          {"output", printable(output)},  {"output_format", "text"}, {"visibility", "visible"}};
}

Json test_entry(const TestResult& test, bool as_class) {
  std::string output(name_of(test.verdict));
  if (!test.message.empty()) output += ": " + test.message;
  if (test.evidence) output += "\n" + render_evidence(*test.evidence, as_class, Paint::plain());
  return entry(test.name, test.verdict == Verdict::accepted && test.credit >= 1, output);
}

}  // namespace

std::string gradescope_json(const Problem& problem, const Judgement& result) {
  const Judgement shown = disclosed(problem, result);
  std::string output =
      fmt::format("{} ({})\n{}", code_of(shown.verdict), name_of(shown.verdict), shown.message);
  for (const std::string& note : shown.notes) output += "\nNote: " + note;
  Json json{{"output", printable(output)}, {"output_format", "text"}, {"stdout_visibility", "hidden"}};
  if (result.score) {
    json["score"] = number(*result.score);
    Json& tests = json["tests"] = Json::array();
    for (const GroupScore& group : shown.groups) {
      if (group.max_score <= 0) continue;
      Json scored = entry(group.name, group.score >= group.max_score,
                          fmt::format("{} of {} passed", group.passed, pluralize(group.tests, "test")));
      scored["score"] = number(group.score);
      if (!std::isinf(group.max_score)) scored["max_score"] = number(group.max_score);
      tests.push_back(std::move(scored));
    }
    for (const TestResult& test : shown.tests) {
      if (test.verdict != Verdict::skipped) tests.push_back(test_entry(test, shown.as_class));
    }
  }
  return json_text(json, JsonStyle::indented) + "\n";
}

}  // namespace judge

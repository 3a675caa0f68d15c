#include "judge/commands/problems/problem_reports.h"

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"
#include "judge/statement/describe.h"
#include "judge/statement/statement_text.h"

namespace judge {
namespace {

Json problem_json(const Problem& problem) {
  return {{"name", problem.name},
          {"title", problem.title},
          {"file", problem.file.string()},
          {"kind", name_of(problem.format)},
          {"limits", limits_json(problem.limits)},
          {"tests", problem.tests.size()},
          {"type", problem.type_name()},
          {"interactive", problem.interactor() != nullptr},
          {"match", problem.match.has_value()}};
}

Json function_json(const Signature& function) {
  const auto parameter_json = [](const Parameter& parameter) {
    return Json{{"name", parameter.name}, {"type", parameter.type.name()}};
  };
  const Json changed_parameter =
      function.changed_parameter ? Json(function.parameters.at(*function.changed_parameter).name) : Json();
  return {{"class", function.class_name},
          {"method", function.method},
          {"parameters", array_of(function.parameters, parameter_json)},
          {"returns", function.changed_parameter ? "void" : function.return_type.name()},
          {"changes", changed_parameter}};
}

}  // namespace

std::string gen_json(uint64_t seed, const std::vector<WrittenPair>& pairs) {
  const auto pair_json = [](const WrittenPair& pair) {
    return Json{{"name", pair.test}, {"input", pair.input.string()}, {"answer", pair.answer.string()}};
  };
  return document({{"seed", seed}, {"tests", array_of(pairs, pair_json)}});
}

std::string export_json(const Exported& exported) {
  return document({{"package", exported.path.string()},
                   {"tests", exported.tests},
                   {"solutions", exported.solutions},
                   {"notices", exported.notices}});
}

std::string problem_list_json(const std::vector<Problem>& problems) {
  return document({{"problems", array_of(problems, problem_json)}});
}

std::string statement_json(const Problem& problem, const std::string& source) {
  Json json = problem_json(problem);
  json["statement"] = source;
  json["constraints"] = problem.input ? Json(describe(*problem.input)) : Json();
  json["function"] = problem.function() != nullptr ? function_json(*problem.function()) : Json();
  json["examples"] = Json::array();
  for (const Example& example : examples_of(problem)) {
    json["examples"].push_back({{"input", or_null(example.input)},
                                {"output", or_null(example.output)},
                                {"interaction", or_null(example.interaction)},
                                {"note", example.note}});
  }
  json["markdown"] = render_statement(problem);
  return document(json);
}

std::string render_problem_list(const std::vector<Problem>& problems) {
  size_t name_width = 0;
  size_t title_width = 0;
  for (const Problem& problem : problems) {
    name_width = std::max(name_width, problem.name.size());
    title_width = std::max(title_width, problem.title.size());
  }
  std::string text;
  for (const Problem& problem : problems) {
    text += fmt::format("{:{}}  {:{}}  {}, {}, {}", problem.name, name_width, problem.title, title_width,
                        pluralize(problem.tests.size(), "test"), to_text(problem.limits.time),
                        to_text(problem.limits.memory));
    if (problem.interactor() != nullptr) text += ", interactive";
    if (problem.match) text += ", match";
    text += "\n";
  }
  return printable(text);
}

}  // namespace judge

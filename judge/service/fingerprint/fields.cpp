#include "judge/service/fingerprint/fields.h"

namespace judge {

Json sources_json(const Sources& sources) {
  return Json::array(
      {sources.language->id, Json(sources), sources.fallback ? sources_json(*sources.fallback) : Json()});
}

Json program_json(const ProblemProgram& program) {
  const ProgramFile& file = program.file();
  return {{"name", file.path.filename().native()},
          {"sources", sources_json(program.sources())},
          {"arguments", file.arguments},
          {"protocol", file.protocol},
          {"out_of", file.out_of},
          {"from_package", file.package != nullptr}};
}

Json running_json(const PreparedProblem& problem) {
  const Problem& source = *problem.source;
  const ProblemPrograms& programs = problem.programs;
  Json checkers = Json::array();
  for (const ProblemProgram& checker : programs.checkers) checkers.push_back(program_json(checker));
  Json communication;
  if (source.communication() != nullptr) {
    const auto& [manager, processes, channels, shares_time_limit] = *source.communication();
    communication = {{"processes", processes}, {"channels", channels}, {"adds_times", shares_time_limit}};
  }
  return {{"limits", problem.limits},
          {"own_limits", source.limits},
          {"comparison", source.comparison},
          {"passes", source.max_passes()},
          {"checkers", std::move(checkers)},
          {"interactor", programs.interactor ? program_json(*programs.interactor) : Json()},
          {"communication", std::move(communication)}};
}

Json test_data_json(const TestCase& test) {
  std::map<std::string, Digest> files;
  for (const auto& [name, data] : test.files) files[name] = data.digest();
  return {{"is_example", test.is_example},
          {"input", test.input.digest()},
          {"arguments", test.arguments.digest()},
          {"answer", test.answer.digest()},
          {"settings", test.settings},
          {"files", files}};
}

std::string packed(const Json& json) {
  std::string bytes;
  Json::to_msgpack(json, bytes);
  return bytes;
}

}  // namespace judge

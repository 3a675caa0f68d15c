#include "judge/prepare/codec.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/support/hash.h"
#include "judge/support/unicode.h"

namespace nlohmann {

template <typename T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& to, const std::optional<T>& value) { to = value ? json(*value) : json(); }
  static void from_json(const json& from, std::optional<T>& value) {
    value = from.is_null() ? std::nullopt : std::optional<T>(from.get<T>());
  }
};

template <>
struct adl_serializer<judge::Duration> {
  static void to_json(json& to, judge::Duration value) { to = value.count(); }
  static void from_json(const json& from, judge::Duration& value) {
    value = judge::Duration(from.get<int64_t>());
  }
};

}  // namespace nlohmann

namespace judge {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Size, bytes)

void to_json(nlohmann::json& json, MethodType type) {
  json = {{"base", type.base}, {"array", type.depth > 0}};
  if (type.depth > 1) json["depth"] = type.depth;
}

void from_json(const nlohmann::json& json, MethodType& type) {
  type = {json.at("base"), json.value("depth", json.at("array").get<bool>() ? 1 : 0)};
  if (type.base < MethodType::Base::integer || type.base > MethodType::Base::tree_node || type.depth < 0 ||
      type.depth > MethodType::kDeepest)
    throw JudgeError("a message from the queue names an unknown type");
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Parameter, name, type)
// The rest of it is in the driver.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Signature, class_name, method, parameters, returns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sources, shown_name, files, source, main, units, data, signature, hints)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProblemLimits, time, memory, output, own_time)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompileLimits, time, memory)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Comparison, mode, tolerance, absolute_tolerance, relative_tolerance,
                                   ignore_case)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestPoints, accepted, rejected, scores)
// Its points go by another name, and nothing for validators is sent.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestSettings, comparison, checker_arguments, solution_arguments,
                                   input_file, output_file)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Nesting, parent, rule, passes, stops, scores_anyway, counts, best)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Group, name, points, each, needs, nesting)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Digest, hash, size)
namespace task {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Communication, processes, channels, adds_times)
}

namespace {

using Json = nlohmann::json;

// Raise it in a release that corrects verdicts, and stored results are judged again.
constexpr std::string_view kJudgingRevision = "judging 1";

std::string bytes_of(const Json& json) {
  std::string bytes;
  Json::to_msgpack(json, bytes);
  return bytes;
}

template <typename Read>
auto decode(std::string_view bytes, const Read& read) {
  try {
    return read(Json::from_msgpack(bytes));
  } catch (const Json::exception& error) {
    throw JudgeError(std::string("a message from the queue cannot be read: ") + error.what());
  }
}

void require(bool holds) {
  if (!holds) throw JudgeError("a message from the queue contradicts itself");
}

// The judge writes files under these names, outside any sandbox.
void check_name(const fs::path& name) {
  if (name.is_absolute() || std::ranges::count(name, "..") > 0)
    throw JudgeError("a message from the queue names a file outside its folder: " + quote(name.native()));
}

void check_names(const FileSet& files) {
  for (const auto& file : files) check_name(file.first);
}

void check_groups(const std::vector<Group>& groups) {
  require(!groups.empty());
  for (size_t index = 0; index < groups.size(); ++index) {
    const Group& group = groups[index];
    for (const size_t needed : group.needs) require(needed < groups.size());
    require(group.nesting.has_value() == groups.front().nesting.has_value());
    require(!group.nesting || group.nesting->parent < std::max<size_t>(index, 1));
  }
}

// Of a checker or an interactor.
Json program_json(const ProblemProgram& program) {
  const ProgramFile& file = program.file();
  return {{"name", file.path.filename().native()},
          {"language", program.sources().language->id},
          {"sources", encode(program.sources())},
          {"arguments", file.arguments},
          // A release that knows only the first two must not take another for one of them.
          {"protocol", file.protocol <= Protocol::icpc ? Json(file.protocol) : Json::array({file.protocol})},
          {"out_of", file.out_of},
          {"from_package", file.package != nullptr}};
}

std::pair<ProgramFile, Sources> program_from(const Json& json, const LanguageTable& languages) {
  const Json& protocol = json.at("protocol");
  const ProgramFile file{.path = json.at("name").get<std::string>(),
                         .arguments = json.at("arguments").get<Words>(),
                         .protocol = protocol.is_array() ? protocol.at(0) : protocol,
                         .out_of = json.at("out_of"),
                         .package = json.at("from_package") ? std::make_shared<Package>() : nullptr};
  return {file, decode_sources(json.at("sources").get<std::string>(), languages)};
}

Json rules_json(const PreparedProblem& problem) {
  const ProblemPrograms& programs = problem.programs;
  Json checkers = Json::array();
  for (const ProblemProgram& checker : programs.checkers) checkers.push_back(program_json(checker));
  Json rules{{"limits", problem.limits},
             {"own_limits", problem.source->limits},
             {"comparison", problem.source->comparison},
             {"most_passes", problem.source->most_passes()},
             {"checkers", std::move(checkers)},
             {"interactor", programs.interactor ? program_json(*programs.interactor) : Json()}};
  if (problem.source->limits.own_memory > Size()) rules["own_memory"] = problem.source->limits.own_memory;
  if (const task::Communication* communication = problem.source->communication())
    rules["communication"] = *communication;
  return rules;
}

Json test_json(const TestCase& test) {
  Json files = Json::object();
  for (const auto& [name, data] : test.files) files[name] = data.digest();
  Json settings;
  if (test.settings) (settings = *test.settings)["worth"] = test.settings->points;
  if (test.settings && !test.settings->handed_in.empty()) settings["handed_in"] = test.settings->handed_in;
  if (test.settings && !test.settings->may_write_files) settings["may_write_files"] = false;
  if (test.settings && test.settings->takes != Takes::as_the_task_does)
    settings["takes"] = test.settings->takes;
  return {{"name", test.name},
          {"group", test.group},
          {"is_example", test.is_example},
          {"input", test.input.digest()},
          {"arguments", test.arguments.digest()},
          {"answer", test.answer.digest()},
          {"settings", std::move(settings)},
          {"files", std::move(files)}};
}

TestCase test_from(const Json& json, const std::function<TestData(const Digest&)>& data_of) {
  TestCase test{json.at("name"), json.at("group"), json.at("is_example")};
  if (auto settings = json.at("settings").get<std::optional<TestSettings>>()) {
    json.at("settings").at("worth").get_to(settings->points);
    settings->handed_in = json.at("settings").value("handed_in", "");
    settings->may_write_files = json.at("settings").value("may_write_files", true);
    settings->takes = json.at("settings").value("takes", Takes::as_the_task_does);
    for (const std::string& name : {settings->input_file, settings->output_file}) check_name(name);
    test.settings = std::make_shared<const TestSettings>(std::move(*settings));
  }
  for (const auto& [name, digest] : json.at("files").get<std::map<std::string, Digest>>()) {
    check_name(name);
    test.files[name] = data_of(digest);
  }
  test.input = data_of(json.at("input"));
  test.arguments = data_of(json.at("arguments"));
  test.answer = data_of(json.at("answer"));
  return test;
}

// With only what judging and scoring look at.
Problem problem_from(const Json& json) {
  const Json& rules = json.at("rules");
  Problem problem;
  rules.at("own_limits").get_to(problem.limits);
  problem.limits.own_memory = rules.value("own_memory", Size());
  rules.at("comparison").get_to(problem.comparison);
  const size_t passes = rules.at("most_passes");
  if (passes > 1) problem.type = task::MultiPass{passes};
  if (!rules.at("interactor").is_null()) problem.type = task::Interactive{{}, passes};
  if (rules.contains("communication")) {
    const size_t processes =
        problem.type.emplace<task::Communication>(rules.at("communication").get<task::Communication>())
            .processes;
    require(processes <= task::Communication::kMostProcesses);
  }
  check_groups(json.at("groups").get_to(problem.groups));
  return problem;
}

}  // namespace

Json sources_json(const Sources& sources) {
  Json json = sources;
  json["language"] = sources.language->id;
  if (!sources.flags.empty()) json["flags"] = sources.flags;
  if (sources.recursion == Recursion::stock) json["recursion"] = sources.recursion;
  if (sources.limits.time || sources.limits.memory) json["limits"] = sources.limits;
  if (sources.fallback) json["fallback"] = sources_json(*sources.fallback);
  return json;
}

Sources sources_from(const Json& json, const LanguageTable& languages) {
  auto sources = json.get<Sources>();
  const std::string language = json.at("language");
  sources.language = languages.find_named(language);
  if (sources.language == nullptr) throw JudgeError("this machine has no language " + quote(language));
  sources.flags = json.value("flags", Words());
  sources.recursion = json.value("recursion", Recursion::lifted);
  sources.limits = json.value("limits", CompileLimits());
  check_names(sources.files);
  check_names(sources.data);
  if (json.contains("fallback"))
    sources.fallback = std::make_shared<Sources>(sources_from(json.at("fallback"), languages));
  return sources;
}

std::string encode(const Sources& sources) { return bytes_of(sources_json(sources)); }

Sources decode_sources(std::string_view bytes, const LanguageTable& languages) {
  return decode(bytes, [&](const Json& json) { return sources_from(json, languages); });
}

std::string encode(const PreparedProblem& problem) {
  Json tests = Json::array();
  for (const TestCase& test : problem.tests) tests.push_back(test_json(test));
  return bytes_of(
      {{"rules", rules_json(problem)}, {"groups", problem.source->groups}, {"questions", std::move(tests)}});
}

DecodedProblem decode_problem(std::string_view bytes, const LanguageTable& languages,
                              const std::function<TestData(const Digest&)>& fetch) {
  return decode(bytes, [&](const Json& json) {
    const Json& rules = json.at("rules");
    DecodedProblem decoded{{std::make_shared<const Problem>(problem_from(json)), rules.at("limits")}};
    for (const Json& test : json.at("questions"))
      require(decoded.problem.tests.emplace_back(test_from(test, fetch)).group < json.at("groups").size());
    for (const Json& checker : rules.at("checkers"))
      decoded.checkers.push_back(program_from(checker, languages));
    if (!rules.at("interactor").is_null())
      decoded.interactor = program_from(rules.at("interactor"), languages);
    return decoded;
  });
}

Words result_keys(const PreparedProblem& problem, std::optional<Duration> time_limit) {
  // Only the problem's author chooses what goes in, so a short key will do.
  constexpr size_t kKeyLength = 24;
  Json rules = rules_json(problem);
  if (time_limit) rules["limits"]["time"] = rules["own_limits"]["time"] = *time_limit;
  std::string builds;
  for (const ProblemProgram& checker : problem.programs.checkers) builds += checker.call().program->key();
  if (problem.programs.interactor) builds += problem.programs.interactor->call().program->key();
  const std::string shared = hash_of({kJudgingRevision, bytes_of(rules), builds});
  std::map<std::string, size_t> copies;
  Words keys;
  for (TestCase test : problem.tests) {
    // A test that is renumbered or moved keeps its result.
    test.name.clear();
    test.group = 0;
    const std::string bytes = bytes_of(test_json(test));
    keys.push_back(
        hash_of({shared, bytes, std::to_string(copies[hash_of({bytes})]++)}).substr(0, kKeyLength));
  }
  return keys;
}

}  // namespace judge

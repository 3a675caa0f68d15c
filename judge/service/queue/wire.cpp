#include "judge/service/queue/wire.h"

#include <algorithm>

#include "judge/core/support/unicode.h"
#include "judge/service/fingerprint/fields.h"

namespace judge::queue {
namespace {

template <typename Read>
auto decode(std::string_view bytes, const Read& read) {
  try {
    return read(Json::from_msgpack(bytes));
  } catch (const Json::exception& error) {
    throw JudgeError(std::string("a message from the queue cannot be read: ") + error.what());
  }
}

void require(bool condition) {
  if (!condition) throw JudgeError("a message from the queue has invalid or inconsistent values");
}

// Rejects a file name that could leave its folder, because the judge writes files under these names outside
// any sandbox.
void check_name(const fs::path& name) {
  if (name.is_absolute() || std::ranges::count(name, "..") > 0)
    throw JudgeError("a message from the queue names a file outside its folder: " + quote(name.native()));
}

void check_names(const FileSet& files) {
  for (const auto& file : files) check_name(file.first);
}

// Checks that the groups form a valid list or tree, in which every parent comes before its children.
void check_groups(const std::vector<Group>& groups) {
  for (size_t index = 0; index < groups.size(); ++index) {
    const Group& group = groups[index];
    for (const size_t needed : group.needs) require(needed < groups.size());
    require(group.nesting.has_value() == groups.front().nesting.has_value());
    require(!group.nesting || group.nesting->parent < std::max<size_t>(index, 1));
  }
}

void check_settings(const TestSettings& settings) {
  for (const std::string& name : {settings.input_file, settings.output_file}) check_name(name);
}

void check_type(MethodType type) {
  require(type.base >= MethodType::Base::integer && type.base <= MethodType::Base::tree_node);
  require(type.depth >= 0 && type.depth <= MethodType::kMaxDepth);
}

void check_verdict(Verdict verdict) { require(verdict >= Verdict::accepted && verdict <= Verdict::skipped); }

void check_verdicts(const Judgement& judgement) {
  check_verdict(judgement.verdict);
  for (const std::vector<TestResult>* results : {&judgement.tests, &judgement.unjudged}) {
    for (const TestResult& result : *results) check_verdict(result.verdict);
  }
}

Sources sources_from(const Json& json, const LanguageTable& languages) {
  auto sources = json.at(1).get<Sources>();
  const std::string language = json.at(0);
  sources.language = languages.find_named(language);
  if (sources.language == nullptr) throw JudgeError("this machine has no language " + quote(language));
  require(!sources.sanitize || sources.language->sanitize);
  check_names(sources.files);
  check_names(sources.data);
  if (sources.signature) {
    check_type(sources.signature->return_type);
    for (const Parameter& parameter : sources.signature->parameters) check_type(parameter.type);
  }
  if (!json.at(2).is_null())
    sources.fallback = std::make_shared<Sources>(sources_from(json.at(2), languages));
  return sources;
}

std::pair<ProgramFile, Sources> program_from(const Json& json, const LanguageTable& languages) {
  const ProgramFile file{.path = json.at("name").get<std::string>(),
                         .arguments = json.at("arguments").get<Strings>(),
                         .protocol = json.at("protocol"),
                         .out_of = json.at("out_of"),
                         .package = json.at("from_package") ? std::make_shared<Package>() : nullptr};
  return {file, sources_from(json.at("sources"), languages)};
}

TestCase test_from(const Json& json, const std::function<TestData(const Digest&)>& fetch) {
  TestCase test{json.at("name"), json.at("group"), json.at("is_example")};
  json.at("also_in").get_to(test.also_in);
  json.at("settings").get_to(test.settings);
  if (test.settings) check_settings(*test.settings);
  for (const auto& [name, digest] : json.at("files").get<std::map<std::string, Digest>>()) {
    check_name(name);
    test.files[name] = fetch(digest);
  }
  test.input = fetch(json.at("input").get<Digest>());
  test.arguments = fetch(json.at("arguments").get<Digest>());
  test.answer = fetch(json.at("answer").get<Digest>());
  return test;
}

// Decodes the parts of a problem that judging and scoring use.
Problem problem_from(const Json& json) {
  Problem problem;
  json.at("own_limits").get_to(problem.limits);
  json.at("comparison").get_to(problem.comparison);
  const size_t passes = json.at("passes");
  if (passes > 1) problem.type = task::MultiPass{passes};
  if (!json.at("interactor").is_null()) problem.type = task::Interactive{{}, passes};
  if (const Json& rules = json.at("communication"); !rules.is_null()) {
    const task::Communication communication{
        {}, rules.at("processes"), rules.at("channels"), rules.at("adds_times")};
    require(communication.processes <= task::Communication::kMaxProcesses);
    problem.type = communication;
  }
  check_groups(json.at("groups").get_to(problem.groups));
  return problem;
}

}  // namespace

std::string encode(const PreparedProblem& problem) {
  Json tests = Json::array();
  for (const TestCase& test : problem.tests) {
    Json& json = tests.emplace_back(test_data_json(test));
    json.update({{"name", test.name}, {"group", test.group}, {"also_in", test.also_in}});
  }
  Json json = running_json(problem);
  json["groups"] = problem.source->groups;
  json["tests"] = std::move(tests);
  return packed(json);
}

DecodedProblem decode_problem(std::string_view bytes, const LanguageTable& languages,
                              const std::function<TestData(const Digest&)>& fetch) {
  return decode(bytes, [&](const Json& json) {
    DecodedProblem decoded{
        {std::make_shared<const Problem>(problem_from(json)), json.at("limits").get<ProblemLimits>()}};
    const size_t groups = decoded.problem.source->groups.size();
    for (const Json& test_json : json.at("tests")) {
      const TestCase& test = decoded.problem.tests.emplace_back(test_from(test_json, fetch));
      require(test.group < groups &&
              std::ranges::all_of(test.also_in, [&](size_t group) { return group < groups; }));
    }
    for (const Json& checker : json.at("checkers"))
      decoded.checkers.push_back(program_from(checker, languages));
    if (!json.at("interactor").is_null()) decoded.interactor = program_from(json.at("interactor"), languages);
    return decoded;
  });
}

std::string encode(const Job& job, const Solution& solution) {
  return packed({{"name", solution.name},
                 {"sources", sources_json(solution.sources)},
                 {"key", solution.key},
                 {"listing", solution.listing},
                 {"policy", job.policy},
                 {"own_runs", job.custom_runs}});
}

Job decode_job(std::string_view bytes, std::shared_ptr<const PreparedProblem> problem,
               const LanguageTable& languages) {
  return decode(bytes, [&](const Json& json) {
    const Solution solution{.name = json.at("name"),
                            .sources = sources_from(json.at("sources"), languages),
                            .key = json.at("key"),
                            .listing = json.at("listing").get<FileSet>()};
    Job job{std::move(problem), [solution] { return Solution(solution); },
            json.at("policy").get<TestPolicy>(), json.at("own_runs").get<CustomRuns>()};
    for (const size_t test : job.policy.tests.value_or(std::vector<size_t>()))
      require(test < job.problem->tests.size());
    for (const TestResult& earlier : job.policy.earlier) check_verdict(earlier.verdict);
    require(job.custom_runs.repeats > 0 && job.policy.max_parallel > 0);
    for (const CustomInput& input : job.custom_runs.inputs) {
      check_settings(input.settings);
      check_names(input.files);
    }
    return job;
  });
}

std::string pack_judgement(const Judgement& judgement) { return packed(Json(judgement)); }

Judgement unpack_judgement(std::string_view bytes) {
  Judgement judgement = decode(bytes, [](const Json& json) { return json.get<Judgement>(); });
  check_verdicts(judgement);
  return judgement;
}

std::string encode(const JobEvent& event) {
  return packed(
      {{"job", event.job}, {"number", event.number}, {"started", event.started}, {"test", event.test}});
}

JobEvent decode_event(std::string_view bytes) {
  return decode(bytes, [](const Json& json) {
    JobEvent event{json.at("job"), json.at("number")};
    json.at("started").get_to(event.started);
    json.at("test").get_to(event.test);
    require(event.number == 0 ? event.started.has_value() : event.test.has_value());
    if (event.started) check_verdicts(*event.started);
    if (event.test) check_verdict(event.test->verdict);
    return event;
  });
}

}  // namespace judge::queue

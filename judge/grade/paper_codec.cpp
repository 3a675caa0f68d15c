#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/grade/codec.h"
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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MethodType, base, array)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Parameter, name, type)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Signature, class_name, method, parameters, returns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sources, shown_name, files, source, main, units, data, signature, hints)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProblemLimits, time, memory, output, own_time)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Comparison, mode, tolerance, absolute_tolerance, relative_tolerance,
                                   ignore_case)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Worth, accepted, rejected, scores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestSettings, comparison, checker_arguments, solution_arguments,
                                   input_file, output_file, worth)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Nesting, parent, rule, passes, stops, scores_anyway, counts, best)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Group, name, points, each, needs, nesting)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Content, hash, size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Examiner, name, language, sources, arguments, protocol, out_of,
                                   from_package)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rules, limits, own_limits, comparison, most_passes, checkers, interactor)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Question, name, group, is_example, input, arguments, answer, settings,
                                   files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Paper, rules, groups, questions)

namespace {

using Json = nlohmann::json;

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
  if (name.is_absolute() || std::count(name.begin(), name.end(), "..") > 0)
    throw JudgeError("a message from the queue names a file outside its folder: " + quote(name.native()));
}

template <typename Map>
void check_names(const Map& files) {
  for (const auto& file : files) check_name(file.first);
}

Json sources_json(const Sources& sources) {
  Json json = sources;
  json["language"] = sources.language->id;
  if (sources.fallback) json["fallback"] = sources_json(*sources.fallback);
  return json;
}

Sources sources_from(const Json& json, const LanguageTable& languages) {
  auto sources = json.get<Sources>();
  const std::string language = json.at("language");
  sources.language = languages.find_named(language);
  if (sources.language == nullptr) throw JudgeError("this machine has no language " + quote(language));
  check_names(sources.files);
  check_names(sources.data);
  if (json.contains("fallback"))
    sources.fallback = std::make_shared<Sources>(sources_from(json.at("fallback"), languages));
  return sources;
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

}  // namespace

Content Content::of(std::string_view bytes) { return {hash_of({bytes}), bytes.size()}; }

std::string encode(const Sources& sources) { return bytes_of(sources_json(sources)); }
std::string encode(const Rules& rules) { return bytes_of(rules); }
std::string encode(const Question& question) { return bytes_of(question); }
std::string encode(const Paper& paper) { return bytes_of(paper); }

std::string encode(const Task& task) {
  return bytes_of(
      {{"sources", sources_json(task.sources)}, {"tests", task.tests}, {"record", encode(task.record)}});
}

Sources decode_sources(std::string_view bytes, const LanguageTable& languages) {
  return decode(bytes, [&](const Json& json) { return sources_from(json, languages); });
}

Paper decode_paper(std::string_view bytes) {
  Paper paper = decode(bytes, [](const Json& json) { return json.get<Paper>(); });
  check_groups(paper.groups);
  for (const Question& question : paper.questions) {
    require(question.group < paper.groups.size());
    check_names(question.files);
    if (!question.settings) continue;
    check_name(question.settings->input_file);
    check_name(question.settings->output_file);
  }
  return paper;
}

Task decode_task(std::string_view bytes, const LanguageTable& languages) {
  Task task = decode(bytes, [&](const Json& json) {
    return Task{sources_from(json.at("sources"), languages), json.at("tests").get<std::vector<size_t>>(),
                decode_record(json.at("record").get<std::string>())};
  });
  require(task.tests.size() == task.record.tests.size());
  return task;
}

}  // namespace judge

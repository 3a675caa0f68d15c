#include "judge/service/store/judgement_codec.h"

#include "judge/core/json/evidence_json.h"

namespace judge {
namespace {

Verdict verdict_from(const std::string& code) {
  for (int value = 0; value <= static_cast<int>(Verdict::skipped); ++value) {
    if (code_of(static_cast<Verdict>(value)) == code) return static_cast<Verdict>(value);
  }
  throw JudgeError("a result has an unknown verdict");
}

double default_credit(Verdict verdict) { return verdict == Verdict::accepted ? 1 : 0; }

// Encodes a test's result as the array [key, verdict, CPU microseconds, wall microseconds, memory bytes]. If
// any other field differs from its default, an object with those fields is appended.
Json result_json(const TestResult& result, const Judgement& judgement) {
  Json json = Json::array({result.key, code_of(result.verdict), result.usage.cpu.count(),
                           result.usage.wall.count(), result.usage.memory.bytes});
  Json extras;
  if (result.worker != judgement.worker) extras["worker"] = result.worker;
  if (!result.message.empty()) extras["message"] = result.message;
  if (result.credit != default_credit(result.verdict)) extras["credit"] = result.credit;
  if (result.points) extras["points"] = *result.points;
  if (!result.team_message.empty()) extras["team_message"] = result.team_message;
  if (result.rerun) extras["rerun"] = true;
  if (!result.output_hash.empty()) extras["output"] = result.output_hash;
  if (result.evidence) extras["excerpts"] = evidence_json(*result.evidence);
  if (!extras.is_null()) json.push_back(std::move(extras));
  return json;
}

TestResult test_from(const Json& json, const Judgement& judgement) {
  constexpr size_t kFixedMembers = 5;
  TestResult result{.key = json.at(0), .worker = judgement.worker};
  result.verdict = verdict_from(json.at(1));
  result.usage = {.cpu = Duration(json.at(2).get<int64_t>()),
                  .wall = Duration(json.at(3).get<int64_t>()),
                  .memory = {json.at(4).get<uint64_t>()}};
  result.credit = default_credit(result.verdict);
  if (json.size() == kFixedMembers) return result;
  const Json& extras = json.at(kFixedMembers);
  result.worker = extras.value("worker", result.worker);
  result.message = extras.value("message", "");
  result.credit = extras.value("credit", result.credit);
  result.team_message = extras.value("team_message", "");
  result.rerun = extras.value("rerun", false);
  result.output_hash = extras.value("output", "");
  if (extras.contains("points")) result.points = extras.at("points").get<double>();
  if (extras.contains("excerpts"))
    result.evidence = std::make_shared<Evidence>(evidence_from(extras.at("excerpts")));
  return result;
}

}  // namespace

std::string encode(const Judgement& judgement) {
  Json json{{"sources_key", judgement.sources_key}, {"toolchain_key", judgement.toolchain_key},
            {"worker", judgement.worker},           {"language", judgement.language},
            {"listing", judgement.listing},         {"looks_like_class", judgement.looks_like_class},
            {"as_class", judgement.as_class},       {"notes", judgement.hints}};
  if (judgement.verdict == Verdict::compile_error) json["compile_error"] = judgement.message;
  if (judgement.compiler_was_stopped) json["compiler_was_stopped"] = true;
  if (!judgement.too_deep_on.empty()) json["too_deep_on"] = judgement.too_deep_on;
  Json& tests = json["tests"] = Json::array();
  for (const TestResult& test : judgement.tests) tests.push_back(result_json(test, judgement));
  return json_text(json);
}

Judgement decode_judgement(std::string_view bytes) try {
  const Json json = Json::parse(bytes);
  Judgement judgement{.language = json.at("language"),
                      .as_class = json.at("as_class"),
                      .looks_like_class = json.at("looks_like_class"),
                      .verdict = json.contains("compile_error") ? Verdict::compile_error : Verdict::accepted,
                      .message = json.value("compile_error", ""),
                      .compiler_was_stopped = json.value("compiler_was_stopped", false),
                      .hints = json.at("notes").get<std::vector<std::string>>(),
                      .too_deep_on = json.value("too_deep_on", ""),
                      .sources_key = json.at("sources_key"),
                      .toolchain_key = json.at("toolchain_key"),
                      .worker = json.at("worker"),
                      .listing = json.at("listing").get<FileSet>()};
  judgement.tests.reserve(json.at("tests").size());
  for (const Json& test : json.at("tests")) judgement.tests.push_back(test_from(test, judgement));
  return judgement;
} catch (const Json::exception& error) {
  throw JudgeError(std::string("a result cannot be read: ") + error.what());
}

}  // namespace judge

#include "judge/report/json.h"

#include "judge/input/describe.h"
#include "judge/report/json_values.h"
#include "judge/report/statement.h"
#include "judge/report/text.h"
#include "judge/sandbox/probe.h"

namespace judge {
namespace {

Json solution_json(const Judgement& result) {
  return {{"solution", result.solution},
          {"language", result.language},
          {"verdict", code_of(result.verdict)},
          {"score", result.score ? number(*result.score) : Json()},
          {"max_score", number(result.max_score)},
          {"message", result.message},
          {"notes", result.notes},
          {"warnings", result.warnings},
          {"unjudged", array_of(result.unjudged, test_json)},
          {"groups", result.score ? array_of(result.groups, group_json) : Json::array()},
          {"tests", array_of(result.tests, test_json)}};
}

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
  return {{"class", function.class_name},
          {"method", function.method},
          {"parameters", array_of(function.parameters, parameter_json)},
          {"returns", function.changes ? "void" : function.returns.name()},
          {"changes", function.changes ? Json(function.parameters.at(*function.changes).name) : Json()}};
}

}  // namespace

std::string document(const Json& members) {
  Json all{{"format", 1}};
  all.update(members);
  // Escaping all but ASCII keeps the document harmless on a terminal too.
  return all.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

Json limits_json(const ProblemLimits& limits) {
  return {{"time_ms", number(milliseconds(limits.time))},
          {"memory_kib", limits.memory.kib()},
          {"output_kib", limits.output.kib()}};
}

Json test_json(const TestResult& test) {
  Json json{{"name", test.name},
            {"verdict", code_of(test.verdict)},
            {"cpu_ms", milliseconds(test.usage.cpu)},
            {"wall_ms", milliseconds(test.usage.wall)},
            {"memory_kib", test.usage.memory.kib()},
            {"message", test.message},
            {"credit", number(test.credit)},
            {"rerun", test.rerun}};
  if (test.points) json["points"] = number(*test.points);
  if (test.evidence) json["excerpts"] = *test.evidence;
  if (test.diagnostics) json["stderr"] = *test.diagnostics;
  if (test.output) json["output"] = *test.output;
  return json;
}

Json group_json(const GroupScore& group) {
  return {{"name", group.name},
          {"tests", group.tests},
          {"passed", group.passed},
          {"score", number(group.score)},
          {"max_score", number(group.max_score)}};
}

std::string run_json(const Problem& problem, const ProblemLimits& limits, Tier tier,
                     const std::vector<Judgement>& results) {
  return document({{"problem", problem.name},
                   {"isolation", name_of(tier)},
                   {"limits", limits_json(limits)},
                   {"notices", problem.notices},
                   {"results", array_of(results, solution_json)}});
}

std::string stress_json(const StressResult& result, uint64_t seed, const fs::path& saved) {
  Json counterexample;
  Verdict verdict = result.judge_error     ? Verdict::judge_error
                    : result.compile_error ? Verdict::compile_error
                                           : Verdict::accepted;
  std::string message = result.judge_error.value_or(result.compile_error.value_or(""));
  if (const std::optional<Counterexample>& found = result.counterexample) {
    verdict = found->result.verdict;
    message = found->result.message;
    counterexample = {{"verdict", code_of(verdict)},
                      {"input", found->input},
                      {"expected", found->has_answer ? Json(found->expected) : Json()},
                      {"output", found->output},
                      {"message", message},
                      {"stderr", found->result.evidence->diagnostics},
                      {"found_bytes", found->found_size},
                      {"saved", or_null(saved)}};
  }
  Json report({{"cases", result.cases},
               {"seconds", milliseconds(result.searched) / 1e3},
               {"seed", seed},
               {"verdict", code_of(verdict)},
               {"message", message},
               {"largest_input_bytes", result.largest_input},
               {"interrupted", result.interrupted},
               {"notes", result.notes},
               {"counterexample", counterexample}});
  if (result.slowest)
    report["slowest"] = {{"cpu_ms", milliseconds(result.slowest->cpu)},
                         {"input", result.slowest->input.text()}};
  return document(report);
}

std::string match_json(const MatchResult& result) {
  const auto standing_json = [](const PlayerStanding& row) {
    return Json{{"player", row.player}, {"wins", row.wins},         {"draws", row.draws},
                {"losses", row.losses}, {"forfeits", row.forfeits}, {"margin", row.margin}};
  };
  const auto game_json = [&](const Game& game) {
    const auto name = [&](size_t side) { return result.players.at(game.players.at(side)); };
    return Json{{"number", game.number},
                {"first", name(0)},
                {"second", name(1)},
                {"input", result.boards.at(game.board)},
                {"margin", game.margin},
                {"winner", game.winner ? Json(name(*game.winner)) : Json()},
                {"forfeit", game.forfeit ? Json(code_of(*game.forfeit)) : Json()},
                {"message", game.message},
                {"moves", array_of(game.moves, [](const Move& move) { return move.text; })}};
  };
  return document({{"standings", array_of(result.standings, standing_json)},
                   {"games", array_of(result.games, game_json)}});
}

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

std::string files_json(const std::vector<fs::path>& files) {
  return document({{"files", array_of(files, [](const fs::path& file) { return file.string(); })}});
}

std::string served_json(const std::string& url, const std::string& setup) {
  return document({{"url", url}, {"setup_url", setup.empty() ? Json() : Json(setup)}});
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

std::string checkup_json(const Checkup& checkup) {
  const auto tier_json = [](const TierHealth& tier) {
    return Json{
        {"name", name_of(tier.tier)}, {"works", !tier.obstacle}, {"message", tier.obstacle.value_or("")}};
  };
  const auto language_json = [](const LanguageHealth& language) {
    return Json{{"id", language.id},     {"name", language.name},       {"status", name_of(language.status)},
                {"tool", language.tool}, {"version", language.version}, {"message", language.message}};
  };
  return document(
      {{"isolation", checkup.in_use ? Json(name_of(*checkup.in_use)) : Json()},
       {"reason", checkup.reason},
       {"tiers", array_of(checkup.tiers, tier_json)},
       {"landlock_abi", checkup.landlock_abi},
       {"cgroup",
        {{"folder", checkup.cgroup.folder.empty() ? Json() : Json(checkup.cgroup.folder.native())},
         {"message", checkup.cgroup.obstacle}}},
       {"cores", checkup.cores},
       {"languages", array_of(checkup.languages, language_json)}});
}

std::string cache_json(const Cache& cache) {
  const auto shelf_json = [](const Cache::Contents& shelf) {
    return Json{{"name", shelf.shelf}, {"entries", shelf.entries}, {"bytes", shelf.size.bytes}};
  };
  return document({{"folder", cache.folder().string()},
                   {"limit_bytes", cache.limit().bytes},
                   {"contents", array_of(cache.contents(), shelf_json)}});
}

std::string error_json(std::string_view message) { return document({{"error", message}}); }

}  // namespace judge

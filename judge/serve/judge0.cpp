// The routes of Judge0 1.13.1 that programs use to run code.

#include <fmt/core.h>

#include "judge/serve/call.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::serve {
namespace {

constexpr size_t kLargestBatch = 20;

const std::map<int, std::string> kJudge0Languages{
    {48, "c"},      {49, "c"},    {50, "c"},       {51, "csharp"}, {52, "cpp"},        {53, "cpp"},
    {54, "cpp"},    {60, "go"},   {61, "haskell"}, {62, "java"},   {63, "javascript"}, {67, "pascal"},
    {71, "python"}, {72, "ruby"}, {73, "rust"},    {75, "c"},      {76, "cpp"},        {78, "kotlin"}};

// The usual value and the greatest, in seconds or kilobytes.
const std::map<std::string, std::pair<int, int>> kJudge0Limits{{"cpu_time_limit", {5, 15}},
                                                               {"cpu_extra_time", {1, 5}},
                                                               {"wall_time_limit", {10, 20}},
                                                               {"memory_limit", {128'000, 512'000}},
                                                               {"stack_limit", {64'000, 512'000}},
                                                               {"max_file_size", {1024, 4096}},
                                                               {"max_processes_and_or_threads", {120, 256}},
                                                               {"number_of_runs", {1, 20}}};

// Null if it is not offered.
const Language* judge0_language(const Site& site, int id) {
  const auto named = kJudge0Languages.find(id);
  if (named == kJudge0Languages.end()) return nullptr;
  const auto found = std::ranges::find(site.languages, named->second, &Language::id);
  return found != site.languages.end() ? *found : nullptr;
}

bool says_true(const Json& value) { return value == true || value == "true"; }
bool is_in_base64(const Call& call) { return call.request.parameter("base64_encoded") == "true"; }

// Each field that is wrong gets an entry in `errors`.
class Judge0Reader {
 public:
  Judge0Reader(const Call& call, const Json& body) : call_(call), body_(body) {}

  Judge0Request read() {
    const auto seconds = [&](const char* name) { return Duration(std::llround(limit(name) * 1e6)); };
    const auto kilobytes = [&](const char* name) { return kib(static_cast<uint64_t>(limit(name))); };
    const bool is_encoded = is_in_base64(call_);
    Judge0Request request{
        .language_id = static_cast<int>(std::clamp(number("language_id").value_or(0), 0.0, 1e6)),
        .source = text("source_code", is_encoded).value_or(""),
        .input = text("stdin", is_encoded),
        .answer = text("expected_output", is_encoded),
        .zip = text("additional_files", true).value_or(""),
        .compiler_options = text("compiler_options", false).value_or(""),
        .arguments = text("command_line_arguments", false).value_or(""),
        .limits = {seconds("cpu_time_limit"), seconds("wall_time_limit"), kilobytes("memory_limit"),
                   kilobytes("max_file_size"), kilobytes("max_file_size")},
        .merges_streams = says_true(value("redirect_stderr_to_stdout"))};
    request.language = judge0_language(call_.site, request.language_id);
    if (request.source.empty()) fail("source_code", "can't be blank");
    if (request.language == nullptr)
      fail("language_id", value("language_id").is_null()
                              ? "can't be blank"
                              : fmt::format("language with id {} doesn't exist", request.language_id));
    if (request.limits.memory < ProblemLimits::kLeastMemory) fail("memory_limit", "must be at least 4096");
    if (!text("callback_url", false).value_or("").empty()) fail("callback_url", "callbacks are not allowed");
    if (says_true(value("enable_network"))) fail("enable_network", "enabling network is not allowed");
    for (const char* name : {"compiler_options", "command_line_arguments"}) {
      const std::string words = text(name, false).value_or("");
      if (words.size() > 512 || contains(words, {"\0", 1}))
        fail(name, "must be text of at most 512 characters");
    }
    return request;
  }

  Json errors;

 private:
  [[nodiscard]] Json value(const char* name) const {
    return body_.is_object() ? body_.value(name, Json()) : Json();
  }
  void fail(const char* name, const std::string& cause) { errors[name] = Json::array({cause}); }

  std::optional<std::string> text(const char* name, bool is_encoded) {
    const Json given = value(name);
    if (given.is_null()) return std::nullopt;
    const std::string plain = given.is_string() ? given.get<std::string>() : json_text(given);
    std::optional<std::string> decoded = is_encoded ? from_base64(plain) : plain;
    if (!decoded) fail(name, "is not base64");
    return decoded;
  }

  std::optional<double> number(const char* name) {
    const std::string given = text(name, false).value_or("");
    const std::optional<double> parsed = parse_decimal(given);
    if (!given.empty() && !parsed) fail(name, "is not a number");
    return parsed;
  }

  double limit(const char* name) {
    const auto [usual, most] = kJudge0Limits.at(name);
    const double given = number(name).value_or(usual);
    if (given > 0 && given <= most) return given;
    fail(name, fmt::format("must be greater than 0, and less than or equal to {}", most));
    return usual;
  }

  const Call& call_;
  const Json& body_;
};

Json judge0_fields(const Call& call, const Judge0Runs::Run& run) {
  const auto& [token, request, created, result] = run;
  const auto seconds = [](Duration time) {
    return fmt::format("{:.3f}", std::chrono::duration<double>(time).count());
  };
  const auto text = [](const std::string& given) { return given.empty() ? Json() : Json(given); };
  const Usage usage = result.usage.value_or(Usage());
  const auto measured = [&](const Json& value) { return run.result.usage ? value : Json(); };
  Json all{
      {"token", token},
      {"source_code", request.source},
      {"stdin", text(request.input.value_or(""))},
      {"expected_output", text(request.answer.value_or(""))},
      {"stdout", text(result.output)},
      {"stderr", text(result.diagnostics)},
      {"compile_output", text(result.compiler_output)},
      {"message", text(result.message)},
      {"status_id", result.status},
      {"status",
       {{"id", result.status}, {"description", kJudge0Statuses.at(static_cast<size_t>(result.status) - 1)}}},
      {"language_id", request.language_id},
      {"language", {{"id", request.language_id}, {"name", request.language->name}}},
      {"time", measured(seconds(usage.cpu))},
      {"wall_time", measured(seconds(usage.wall))},
      {"memory", measured(usage.memory.kib())},
      {"exit_code", measured(usage.exit_code)},
      {"exit_signal", usage.signal != 0 ? Json(usage.signal) : Json()},
      {"created_at", contest::absolute_text(created)},
      {"finished_at", text(result.finished ? contest::absolute_text(*result.finished) : "")},
      {"cpu_time_limit", seconds(request.limits.cpu)},
      {"wall_time_limit", seconds(request.limits.wall)},
      {"memory_limit", request.limits.memory.kib()},
      {"compiler_options", text(request.compiler_options)},
      {"command_line_arguments", text(request.arguments)},
      {"callback_url", nullptr}};
  std::string wanted = call.request.parameter("fields");
  if (wanted.empty()) wanted = "token,stdout,stderr,compile_output,message,time,memory,status";
  Json chosen = wanted == "*" ? all : Json::object();
  for (const std::string_view name : wanted == "*" ? std::vector<std::string_view>() : split(wanted, ',')) {
    const std::string field(trim(name));
    if (!all.contains(field) && !kJudge0Limits.contains(field))
      throw UserError("invalid fields: [" + field + "]");
    chosen[field] = all.value(field, Json());
  }
  for (const char* name :
       {"source_code", "stdin", "expected_output", "stdout", "stderr", "compile_output", "message"}) {
    const auto found = chosen.find(name);
    if (found == chosen.end() || found->is_null()) continue;
    if (is_in_base64(call)) *found = base64_of(found->get_ref<const std::string&>());
    if (find_invalid_utf8(found->get_ref<const std::string&>()))
      return {{"token", token}, {"error", "some of its fields are not UTF-8; ask with base64_encoded=true"}};
  }
  return chosen;
}

// Returns its token. `then` is called once it has ended.
std::string start_judge0_run(Site& site, Judge0Request request,
                             const std::shared_ptr<std::function<void()>>& then = {}) {
  const std::shared_ptr<const Judge0Runs::Run> run = site.judge0.add(std::move(request));
  if (!run) throw Refusal(503, "queue is full");
  site.trials.add("judge0", [&site, run, then] {
    site.server.post([&site, run, then, result = run_for_judge0(site.evaluator, run->request)] {
      site.judge0.finish(run->token, result);
      if (then && *then) (*then)();
    });
  });
  return run->token;
}

Response create_judge0_run(const Call& call) {
  Json body = call.request.form.empty() ? json_body(call.request) : Json::object();
  for (const http::Part& part : call.request.form) body[part.name] = part.bytes;
  Judge0Reader reader(call, body);
  Judge0Request request = reader.read();
  if (!reader.errors.is_null()) return json_response(reader.errors, 422);
  const auto then = std::make_shared<std::function<void()>>();
  const std::string token = start_judge0_run(call.site, std::move(request), then);
  if (call.request.parameter("wait") != "true") return json_response({{"token", token}}, 201);
  return {.deferred = [call, token, then](const http::Reply& reply) {
    *then = [=] {
      reply(guarded(call,
                    [&] { return json_response(judge0_fields(call, *call.site.judge0.find(token)), 201); }));
    };
  }};
}

Response get_judge0_run(const Call& call) {
  const Judge0Runs::Run* run = call.site.judge0.find(call.parts[0]);
  if (run == nullptr) not_found();
  const Json fields = judge0_fields(call, *run);
  return json_response(fields, fields.contains("error") ? 400 : 200);
}

void check_batch_size(size_t count) {
  if (count == 0 || count > kLargestBatch) throw UserError("a batch has from 1 to 20 submissions");
}

Response create_judge0_batch(const Call& call) {
  const Json batch = json_body(call.request).value("submissions", Json());
  check_batch_size(batch.is_array() ? batch.size() : 0);
  Json answers = Json::array();
  for (const Json& body : batch) {
    Judge0Reader reader(call, body);
    Judge0Request request = reader.read();
    answers.push_back(reader.errors.is_null()
                          ? Json{{"token", start_judge0_run(call.site, std::move(request))}}
                          : reader.errors);
  }
  const bool has_token =
      std::ranges::any_of(answers, [](const Json& answer) { return answer.contains("token"); });
  return json_response(answers, has_token ? 201 : 422);
}

Response get_judge0_batch(const Call& call) {
  const std::string list = call.request.parameter("tokens");
  const std::vector<std::string_view> tokens = split(list, ',');
  check_batch_size(list.empty() ? 0 : tokens.size());
  Json runs = Json::array();
  for (const std::string_view token : tokens) {
    const Judge0Runs::Run* run = call.site.judge0.find(std::string(token));
    runs.push_back(run != nullptr ? judge0_fields(call, *run) : Json());
  }
  return json_response({{"submissions", runs}});
}

Response judge0_languages(const Call& call) {
  Json all = Json::array();
  for (const auto& entry : kJudge0Languages) {
    const Language* language = judge0_language(call.site, entry.first);
    if (language == nullptr) continue;
    all.push_back({{"id", entry.first}, {"name", language->name}, {"is_archived", false}});
    if (call.parts == Words{std::to_string(entry.first)}) return json_response(all.back());
  }
  if (!call.parts.empty() && call.parts[0] != "all") not_found();
  return json_response(all);
}

Response judge0_statuses(const Call&) {
  Json all = Json::array();
  for (const std::string& name : kJudge0Statuses)
    all.push_back({{"id", all.size() + 1}, {"description", name}});
  return json_response(all);
}

Response judge0_config(const Call&) {
  Json config{{"allowed_languages_for_compile_options", Json::array()},
              {"max_extract_size", 10'240},
              {"max_queue_size", Judge0Runs::kMostWaiting},
              {"max_submission_batch_size", kLargestBatch}};
  for (const auto& [name, values] : kJudge0Limits) {
    config[name] = values.first;
    config["max_" + name] = values.second;
  }
  for (const char* name : {"callbacks_max_tries", "callbacks_timeout", "submission_cache_duration"})
    config[name] = 0;
  for (const std::string name : {"additional_files", "batched_submissions", "command_line_arguments",
                                 "compiler_options", "wait_result"})
    config["enable_" + name] = true;
  for (const std::string name :
       {"network", "per_process_and_thread_memory_limit", "per_process_and_thread_time_limit"})
    config["enable_" + name] = config["allow_enable_" + name] = false;
  for (const char* name : {"enable_callbacks", "enable_submission_delete", "maintenance_mode",
                           "redirect_stderr_to_stdout", "use_docs_as_homepage"})
    config[name] = false;
  return json_response(config);
}

// Clients take their table of languages from the version.
Response judge0_about(const Call&) {
  return json_response(
      {{"version", "1.13.1"}, {"homepage", ""}, {"source_code", ""}, {"maintainer", "judge " JUDGE_VERSION}});
}

}  // namespace

Routes judge0_routes() {
  constexpr Access kToken = Access::judge0_token;
  return {{"POST", "/judge0/submissions", kToken, create_judge0_run, mib(8)},
          {"POST", "/judge0/submissions/batch", kToken, create_judge0_batch, mib(16)},
          {"GET", "/judge0/submissions/batch", kToken, get_judge0_batch},
          {"GET", "/judge0/submissions/{}", kToken, get_judge0_run},
          {"GET", "/judge0/languages", kToken, judge0_languages},
          {"GET", "/judge0/languages/{}", kToken, judge0_languages},
          {"GET", "/judge0/statuses", kToken, judge0_statuses},
          {"GET", "/judge0/config_info", kToken, judge0_config},
          {"GET", "/judge0/about", kToken, judge0_about},
          {"POST", "/judge0/authenticate", kToken, [](const Call&) { return Response(); }}};
}

}  // namespace judge::serve

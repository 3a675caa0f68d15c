#include <fmt/core.h>

#include "judge/core/formats/icpc.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::icpc {
namespace {

constexpr Size kMaxSettingsFileSize = mib(1);

// The values in DOMjudge's domjudge-problem.ini, keyed by their keys in lower case.
using IniValues = std::map<std::string, Yaml>;

// Reads domjudge-problem.ini, if the package has that file. A value is in quotes, or else ends at a ';'.
IniValues read_ini(const PackageFiles& files) {
  constexpr const char* kFile = "domjudge-problem.ini";
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  const std::string text = replace_all(files.text(kFile, kMaxSettingsFileSize), kNoBreakSpace, " ");
  IniValues values;
  int line_number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++line_number;
    const size_t equals = line.find('=');
    if (equals == std::string_view::npos) continue;
    std::string_view value = trim(line.substr(equals + 1));
    const bool quoted = value.starts_with('"') || value.starts_with('\'');
    value =
        quoted ? value.substr(1, value.find(value.front(), 1) - 1) : trim(value.substr(0, value.find(';')));
    if (value.empty()) continue;
    values.try_emplace(lower_case(trim(line.substr(0, equals))),
                       Yaml{.where = {files.top / kFile, line_number}, .scalar = std::string(value)});
  }
  return values;
}

std::optional<Yaml> ini_value(const IniValues& ini, const std::string& key) {
  const auto found = ini.find(key);
  return found != ini.end() ? std::optional(found->second) : std::nullopt;
}

// Reads the time limit and its margins. The limit comes from `limits.time_limit`, or else PC^2's `timeout`,
// DOMjudge's domjudge-problem.ini or the file .timelimit. If none of them states it, the limit is derived
// from the solutions later, as the format specifies.
void read_time_limit(const IcpcContext& context, const Yaml* root, const IniValues& ini) {
  const Yaml* limits = value_of(root, "limits");
  Problem& problem = context.problem;
  const auto seconds = [](const Yaml& value) {
    return value.duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime);
  };
  std::optional<Yaml> stated = ini_value(ini, "timelimit");
  // A later key in this list overrides an earlier one.
  for (const Yaml* value :
       {value_of(root, "timeout"), value_of(limits, "timeout"), value_of(limits, "time_limit")}) {
    if (value != nullptr) stated = *value;
  }
  const Yaml timelimit_file{
      .where = {context.files.top / ".timelimit", 1},
      .scalar = std::string(trim(context.files.text(".timelimit", kMaxSettingsFileSize)))};
  if (stated && !timelimit_file.scalar.empty() && seconds(timelimit_file) != seconds(*stated))
    timelimit_file.fail(fmt::format("this time limit contradicts the {} of {}", to_text(seconds(*stated)),
                                    stated->where.text()));
  if (!stated && !timelimit_file.scalar.empty()) stated = timelimit_file;

  // This limit is used only if no solution can be timed.
  constexpr Duration kFallbackTimeLimit = std::chrono::seconds(10);
  problem.limits.time = stated ? seconds(*stated) : kFallbackTimeLimit;
  if (!stated) problem.time_rule.emplace();
  if (const Yaml* step = value_of(limits, "time_resolution"); step != nullptr && !stated)
    problem.time_rule->step = seconds(*step);

  constexpr double kMaxFactor = 1000;
  const Yaml* multipliers = value_of(limits, "time_multipliers");
  if (multipliers != nullptr) context.check_keys(*multipliers, "ac_to_time_limit time_limit_to_tle", "");
  const auto factor = [&](const char* legacy_key, const char* modern_key, double default_value) {
    const Yaml* value = value_of(multipliers, modern_key);
    if (value == nullptr) value = value_of(limits, legacy_key);
    return value != nullptr ? read_number(*value, 1, kMaxFactor) : default_value;
  };
  // Each version of the format has different default margins.
  const TimeMargins defaults = context.modern ? TimeMargins{2, 1.5} : TimeMargins{5, 2};
  problem.margins = {factor("time_multiplier", "ac_to_time_limit", defaults.above_accepted),
                     factor("time_safety_margin", "time_limit_to_tle", defaults.below_too_slow)};
}

// Returns the output limit for a package that states none: the format's 8 MiB, or twice the largest answer if
// that is more, up to 1 GiB. The limit is at least 256 MiB if some answer has yet to be computed.
Size default_output_limit(const Problem& problem) {
  Size limit = mib(8);
  for (const PlannedTest& test : problem.tests) {
    // The size of an answer that has yet to be computed is unknown, so the limit has to be generous.
    if (!test.states_answer() && !problem.is_conversation()) limit = std::max(limit, mib(256));
    const auto* stored = std::get_if<StoredTest>(&test.source);
    std::error_code error;
    const uint64_t size = stored != nullptr && stored->answer ? fs::file_size(*stored->answer, error) : 0;
    if (!error) limit = std::max(limit, std::min(Size{size} * 2, gib(1)));
  }
  return limit;
}

}  // namespace

void read_limits(const IcpcContext& context, const Yaml* root) {
  Problem& problem = context.problem;
  const Yaml* limits = value_of(root, "limits");
  if (limits != nullptr) {
    context.check_keys(
        *limits,
        "time_limit timeout time_resolution time_multipliers time_multiplier time_safety_margin memory "
        "output code compilation_time compilation_memory validation_passes",
        "validation_time validation_memory validation_output generator_time visualizer_time");
  }
  const IniValues ini = read_ini(context.files);
  read_time_limit(context, root, ini);
  problem.limits.memory = gib(2);
  for (const Yaml* memory : {value_of(root, "memory-limit-in-Meg"), value_of(limits, "memory")}) {
    // To PC^2, zero means no limit.
    if (memory != nullptr && memory->text() != "0")
      problem.limits.memory = memory->size(ProblemLimits::kMinMemory, ProblemLimits::kMaxMemory);
  }
  problem.limits.output = default_output_limit(problem);
  if (const Yaml* output = value_of(root, "max-output-size-K"); output != nullptr && output->text() != "0")
    problem.limits.output =
        kib(static_cast<uint64_t>(output->integer(1, static_cast<int64_t>(gib(1).kib()))));
  if (const Yaml* output = value_of(limits, "output")) problem.limits.output = output->size({1}, gib(1));
  if (const Yaml* time = value_of(limits, "validation_time"))
    problem.limits.min_program_time = time->duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime);
  if (const Yaml* time = value_of(limits, "generator_time"))
    context.files.package->generator_time = time->duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime);
  const auto memory_of = [&](const char* key) -> std::optional<Size> {
    const Yaml* value = value_of(limits, key);
    return value != nullptr ? std::optional(value->size({1}, ProblemLimits::kMaxMemory)) : std::nullopt;
  };
  problem.limits.min_program_memory = memory_of("validation_memory").value_or(Size());
  CompileLimits& compile_limits = context.files.package->compile_limits;
  compile_limits.memory = memory_of("compilation_memory");
  if (const Yaml* time = value_of(limits, "compilation_time"))
    compile_limits.time = time->duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime);
  if (const Yaml* code = value_of(limits, "code"))
    context.files.package->max_source_size = kib(static_cast<uint64_t>(code->integer(1, INT32_MAX)));
  if (const std::optional<Yaml> name = ini_value(ini, "name"); name && problem.title == problem.name)
    problem.title = name->scalar;
  // DOMjudge's special_compare and special_run name scripts that are stored on its server. Its default
  // scripts are called "compare" and "run".
  for (const std::string script_kind : {"compare", "run"}) {
    const std::optional<Yaml> script = ini_value(ini, "special_" + script_kind);
    if (script && script->scalar != script_kind && !context.custom_validator)
      problem.unsupported_reason =
          fmt::format("the problem needs the {} script {} of a DOMjudge server, which is not in the package",
                      script_kind, quote(script->scalar));
  }
}

}  // namespace judge::icpc

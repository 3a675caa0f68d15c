#include "judge/commands/listen/companion.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "judge/exchange/yaml_text.h"

namespace judge {
namespace {

constexpr size_t kMaxSamples = 1000;
constexpr size_t kMaxNameLength = 1000;
constexpr int kMaxPayloadDepth = 16;

// Returns a member of a JSON object, or null if it is missing. Throws UserError if it has the wrong type. The
// type number_float matches any number.
const nlohmann::json& member(const nlohmann::json& object, const char* key, nlohmann::json::value_t type) {
  static const nlohmann::json none;
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return none;
  const bool has_right_type =
      type == nlohmann::json::value_t::number_float ? found->is_number() : found->type() == type;
  if (!has_right_type)
    throw UserError(fmt::format("'{}' is of the type {}, not {}", key, found->type_name(),
                                nlohmann::json(type).type_name()));
  return *found;
}

std::string text_in(const nlohmann::json& object, const char* key) {
  const nlohmann::json& value = member(object, key, nlohmann::json::value_t::string);
  return value.is_null() ? "" : value.get<std::string>();
}

std::string line_in(const nlohmann::json& object, const char* key) {
  return printable_line(truncated(trim(text_in(object, key)), kMaxNameLength));
}

// Reads a time or memory limit and clamps it to the range that the judge supports. The extension sends zero
// if the site states no limit, and `fallback` is used then.
int64_t limit_in(const nlohmann::json& object, const char* key, int64_t fallback, int64_t min, int64_t max) {
  const nlohmann::json& value = member(object, key, nlohmann::json::value_t::number_float);
  if (value.is_null() || value.get<double>() <= 0) return fallback;
  return std::llround(std::clamp(value.get<double>(), static_cast<double>(min), static_cast<double>(max)));
}

// Returns the name of the input or output file, or an empty string for the standard stream.
std::string file_in(const nlohmann::json& root, const char* key, Strings& notices) {
  const nlohmann::json& stream = member(root, key, nlohmann::json::value_t::object);
  if (text_in(stream, "type") != "file") return "";
  std::string name = text_in(stream, "fileName");
  if (is_plain_name(name)) return name;
  notices.push_back(
      fmt::format("{} cannot be the {} file, so the standard stream is used", quote(name), key));
  return "";
}

// Indents the text as a Markdown code block, so that nothing in it is treated as markup.
std::string as_code_block(std::string_view text) {
  std::string block;
  for (const std::string_view line : split_lines(text)) block += fmt::format("    {}\n", line);
  return block;
}

}  // namespace

ReceivedProblem parse_companion(std::string_view payload) {
  // The extension puts this line in front of the JSON when it posts to CHelper's port.
  if (payload.starts_with("json\n")) payload.remove_prefix(payload.find('\n'));
  nlohmann::json root;
  try {
    root = nlohmann::json::parse(payload, [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
      if (depth > kMaxPayloadDepth) throw UserError(fmt::format("it nests deeper than {}", kMaxPayloadDepth));
      return true;
    });
  } catch (const nlohmann::json::exception& error) {
    throw UserError("it is not JSON: " + truncated(error.what(), kMaxNameLength));
  }
  if (!root.contains("name") || !root.contains("tests"))
    throw UserError("it does not describe a problem: 'name' or 'tests' is missing");
  ReceivedProblem problem{line_in(root, "name"), line_in(root, "group"), line_in(root, "url"),
                          member(root, "interactive", nlohmann::json::value_t::boolean) == true};
  const auto in_ms = [](Duration time) { return time / std::chrono::milliseconds(1); };
  const auto in_mib = [](Size size) { return static_cast<int64_t>(size.mib()); };
  ProblemLimits& limits = problem.limits;
  limits.time = std::chrono::milliseconds(limit_in(
      root, "timeLimit", in_ms(limits.time), in_ms(ProblemLimits::kMinTime), in_ms(ProblemLimits::kMaxTime)));
  limits.memory = mib(
      static_cast<uint64_t>(limit_in(root, "memoryLimit", in_mib(limits.memory),
                                     in_mib(ProblemLimits::kMinMemory), in_mib(ProblemLimits::kMaxMemory))));
  const nlohmann::json& tests = member(root, "tests", nlohmann::json::value_t::array);
  if (tests.size() > kMaxSamples) throw UserError(fmt::format("it has more than {} samples", kMaxSamples));
  for (const nlohmann::json& test : tests) {
    if (!test.contains("input")) throw UserError("a sample has no 'input'");
    problem.samples.emplace_back(decode_text(text_in(test, "input")), decode_text(text_in(test, "output")));
  }
  // The input type "regex" means that the contestant downloads the input and runs the solution locally, so no
  // file names are required.
  if (!problem.interactive &&
      text_in(member(root, "input", nlohmann::json::value_t::object), "type") != "regex") {
    problem.input_file = file_in(root, "input", problem.notices);
    problem.output_file = file_in(root, "output", problem.notices);
    if (problem.output_file == problem.input_file) problem.output_file.clear();
  }
  if (problem.interactive)
    problem.notices.emplace_back(
        "it is interactive, so its samples cannot be run; use --stdin - to type the interactor's replies "
        "yourself");
  return problem;
}

std::string problem_file_mark(const ReceivedProblem& problem) {
  return fmt::format("# {} <{}>\n", problem.name, problem.url);
}

std::string problem_file_text(const ReceivedProblem& problem) {
  std::string statement = "\n" + as_code_block(problem.group + "\n" + problem.url);
  if (problem.interactive) {
    for (const auto& [input, output] : problem.samples)
      statement += fmt::format("\nThe solution reads\n\n{}\nand writes\n\n{}", as_code_block(input),
                               as_code_block(output));
  }
  YAML::Emitter out;
  out << YAML::BeginMap << "format" << 1 << "generation" << input::kLatestGeneration << "title"
      << YAML::DoubleQuoted << problem.name;
  emit_text("From\n" + statement, out << "statement");
  out << "limits" << YAML::Flow << YAML::BeginMap << "time"
      << fmt::format("{} ms", problem.limits.time / std::chrono::milliseconds(1)) << "memory"
      << fmt::format("{} MiB", problem.limits.memory.mib()) << YAML::EndMap;
  if (!problem.input_file.empty() || !problem.output_file.empty()) {
    out << "files" << YAML::Flow << YAML::BeginMap;
    if (!problem.input_file.empty()) out << "input" << YAML::DoubleQuoted << problem.input_file;
    if (!problem.output_file.empty()) out << "output" << YAML::DoubleQuoted << problem.output_file;
    out << YAML::EndMap;
  }
  out << "examples" << YAML::BeginSeq;
  for (const auto& [input, output] : problem.samples) {
    if (problem.interactive) break;
    emit_text(input, out << YAML::BeginMap << "input");
    emit_text(output, out << "output");
    out << YAML::EndMap;
  }
  out << YAML::EndSeq << YAML::EndMap;
  std::string text = problem_file_mark(problem) + with_final_newline(out.c_str());
  if (text.size() > kMaxYamlFileSize.bytes) throw UserError("its samples are too large for a problem file");
  return text;
}

}  // namespace judge

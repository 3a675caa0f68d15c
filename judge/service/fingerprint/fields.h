#pragma once

// This file lists the members of the structs that a fingerprint hashes and that the queue transmits. A struct
// is serialised as a JSON array of its members. Each list is a structured binding, so a member that is added
// to a struct causes a compile error until it is listed here or left out on purpose.

#include <tuple>

#include "judge/core/json/json.h"
#include "judge/service/job.h"

namespace nlohmann {

template <typename Value>
struct adl_serializer<std::optional<Value>> {
  static void to_json(judge::Json& to, const std::optional<Value>& value) {
    to = value ? judge::Json(*value) : judge::Json();
  }
  static void from_json(const judge::Json& from, std::optional<Value>& value) {
    value.reset();
    if (!from.is_null()) from.get_to(value.emplace());
  }
};

template <typename Value>
struct adl_serializer<std::shared_ptr<const Value>> {
  static void to_json(judge::Json& to, const std::shared_ptr<const Value>& value) {
    to = value ? judge::Json(*value) : judge::Json();
  }
  static void from_json(const judge::Json& from, std::shared_ptr<const Value>& value) {
    value = from.is_null() ? nullptr : std::make_shared<const Value>(from.get<Value>());
  }
};

template <>
struct adl_serializer<judge::Duration> {
  static void to_json(judge::Json& to, judge::Duration value) { to = value.count(); }
  static void from_json(const judge::Json& from, judge::Duration& value) {
    value = judge::Duration(from.get<int64_t>());
  }
};

}  // namespace nlohmann

namespace judge {

template <typename Self, typename Type>
concept MaybeConst = std::same_as<std::remove_const_t<Self>, Type>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define JUDGE_ALL_FIELDS(Type, ...)             \
  auto fields_of(MaybeConst<Type> auto& self) { \
    auto& [__VA_ARGS__] = self;                 \
    return std::tie(__VA_ARGS__);               \
  }
// NOLINTEND(bugprone-macro-parentheses)

JUDGE_ALL_FIELDS(Size, bytes)
JUDGE_ALL_FIELDS(Digest, hash, size)
JUDGE_ALL_FIELDS(MethodType, base, depth)
JUDGE_ALL_FIELDS(Parameter, name, type)
JUDGE_ALL_FIELDS(Signature, class_name, method, parameters, returns, changes, python_lists)
JUDGE_ALL_FIELDS(CompileLimits, time, memory, program_size)
JUDGE_ALL_FIELDS(ProblemLimits, time, memory, output, min_program_time, min_program_memory)
JUDGE_ALL_FIELDS(Limits, cpu, wall, memory, output, file, tasks)
JUDGE_ALL_FIELDS(Comparison, mode, tolerance, absolute_tolerance, relative_tolerance, ignore_case)
JUDGE_ALL_FIELDS(TestPoints, accepted, rejected, scores)
JUDGE_ALL_FIELDS(Usage, stopped, exit_code, signal, cpu, wall, memory, refused, shared_memory, written)
JUDGE_ALL_FIELDS(Excerpt, lines, first_line, total_lines, marked_line, marked_byte)
JUDGE_ALL_FIELDS(Evidence, input, expected, output, diagnostics, transcript, hides_input, hides_answer)
JUDGE_ALL_FIELDS(TestResult, name, verdict, message, usage, credit, points, remarks, rerun, only_case_differs,
                 evidence, output_hash, diagnostics, output, team_message, key, worker)
JUDGE_ALL_FIELDS(GroupScore, name, tests, passed, score, max_score)
JUDGE_ALL_FIELDS(Judgement, solution, language, as_class, looks_like_class, verdict, message,
                 compiler_was_stopped, hints, too_deep_on, tests, warnings, unjudged, score, max_score,
                 groups, subtasks, notes, sources_key, toolchain_key, worker, listing)
JUDGE_ALL_FIELDS(TestPolicy, tests, earlier, has_follow_up, all, stops_at, reruns, for_storing,
                 keeps_diagnostics, max_parallel, activity)
JUDGE_ALL_FIELDS(CustomInput, name, text, arguments, settings, files)
JUDGE_ALL_FIELDS(CustomRuns, inputs, repeats, limits, merges_streams, max_kept_output)

#undef JUDGE_ALL_FIELDS

// The validators' settings are left out because they play no part in judging. `files` is left out because a
// test carries the contents of its files.
auto fields_of(MaybeConst<TestSettings> auto& self) {
  auto& [comparison, checker_arguments, validator_arguments, arguments_by_validator, validator_environment,
         solution_arguments, files, input_file, output_file, may_write_files, points, output_name,
         submission_kind] = self;
  return std::tie(comparison, checker_arguments, solution_arguments, input_file, output_file, may_write_files,
                  points, output_name, submission_kind);
}

// `declared_max` is left out because only `judge validate` uses it.
auto fields_of(MaybeConst<GroupNesting> auto& self) {
  auto& [parent, rule, passes, stops_at_failure, keeps_score_on_failure, counts_for_parent, max_score,
         declared_max, reports_first_error, grader_flags] = self;
  return std::tie(parent, rule, passes, stops_at_failure, keeps_score_on_failure, counts_for_parent,
                  max_score, reports_first_error, grader_flags);
}

// The constraints and the validator are left out because they matter only while the tests are made, and the
// description because it is only for the statement.
auto fields_of(MaybeConst<Group> auto& self) {
  auto& [name, points, scores_each_test, needs, nesting, multiplies, constraints, description, has_validator,
         threshold] = self;
  return std::tie(name, points, scores_each_test, needs, nesting, multiplies, threshold);
}

// `origins` is left out because paths mean nothing on another machine. sources_json() adds the language and
// the fallback.
auto fields_of(MaybeConst<Sources> auto& self) {
  auto& [language, shown_name, files, source, main, units, data, signature, fallback, sanitize, recursion,
         limits, flags, origins, hints, is_user_solution, keeps_messages, shown_paths] = self;
  return std::tie(shown_name, files, source, main, units, data, signature, sanitize, recursion, limits, flags,
                  hints, is_user_solution, keeps_messages, shown_paths);
}

template <typename Record>
concept HasFields = requires(Record& record) {
  fields_of(record);
};

template <HasFields Record>
void to_json(Json& json, const Record& record) {
  json = Json::array();
  std::apply([&](const auto&... members) { (json.emplace_back(members), ...); }, fields_of(record));
}

template <HasFields Record>
void from_json(const Json& json, Record& record) {
  size_t next = 0;
  std::apply([&](auto&... members) { (json.at(next++).get_to(members), ...); }, fields_of(record));
}

// Returns an array of the language's id, the other members, and the fallback sources or null.
Json sources_json(const Sources& sources);
// Returns the sources of a checker, an interactor or a grader, and how the program is called.
Json program_json(const ProblemProgram& program);
// Returns the rules for running a solution and checking its output, which are common to all tests.
Json running_json(const PreparedProblem& problem);
// Returns one test's data hashes and settings, without its name and its groups.
Json test_data_json(const TestCase& test);

// Encodes JSON as MessagePack. Equal values give equal bytes on every machine.
std::string packed(const Json& json);

}  // namespace judge

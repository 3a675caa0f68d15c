// Reads the solutions of a CMS task. task-maker lets a solution state its expected results in comments such
// as "@check-wrong-answer: subtask2 subtask3", where each word is a glob for the names of subtasks.

#include <fmt/format.h>
#include <fnmatch.h>
#include <algorithm>
#include <cmath>
#include "judge/core/formats/cms.h"
#include "judge/core/formats/expected_results.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace cms {
namespace {

// Returns what a check with this name, such as "wrong-answer", expects of a subtask.
Expectation expectation_for(const Yaml& result) {
  const std::string& name =
      result.one_of("check", {"accepted", "partial-score", "wrong-answer", "time-limit-exceeded",
                              "memory-limit-exceeded", "runtime-error", "zero"});
  if (name == "accepted") return {.permitted = {Verdict::accepted}, .min_credit = {{1, 1}}};
  // For a partial score, the lowest credit lies strictly between 0 and 1.
  if (name == "partial-score") return {.min_credit = {{std::nextafter(0.0, 1.0), std::nextafter(1.0, 0.0)}}};
  if (name == "zero") return {.min_credit = {{0, 0}}};
  // Under task-maker, a program that is denied memory crashes, so a run-time error includes MLE and OLE.
  return {.required = name == "runtime-error" ? kCrashes : verdicts_named(name)};
}

// Adds the expectations of one check. `check` is the text after "@check-", such as "accepted: subtask1".
void add_check(const Location& where, std::string_view check, const std::vector<TestScope>& subtasks,
               KnownSolution& known) {
  constexpr size_t kMaxChecks = 2 * kMaxGroups;
  const size_t colon = check.find(':');
  if (colon == std::string_view::npos)
    throw UserError(where, "expected a check such as '@check-accepted: subtask1'");
  Expectation expected = expectation_for({.where = where, .scalar = std::string(check.substr(0, colon))});
  for (const std::string& pattern : words_of(check.substr(colon + 1))) {
    // The check may be in a block comment of C or Pascal that ends on the same line.
    if (pattern == "*/" || pattern == "*)") break;
    const size_t before = known.expectations.size();
    for (const TestScope& subtask : subtasks) {
      if (::fnmatch(pattern.c_str(), subtask.pattern.c_str(), 0) != 0) continue;
      expected.scope = subtask;
      known.expectations.push_back(expected);
      if (!expected.permitted.empty()) known.timings.push_back({Timing::Pace::fast_enough, subtask});
      if (expected.required.contains(Verdict::time_limit))
        known.timings.push_back({Timing::Pace::too_slow, subtask});
    }
    if (known.expectations.size() == before) throw UserError(where, "no subtask matches " + quote(pattern));
    if (known.expectations.size() > kMaxChecks)
      throw UserError(where, fmt::format("there are more than {} checks", kMaxChecks));
  }
}

// Returns whether a file in sol/ is a solution, rather than a grader, a header, a note or a compiler's
// output. `all_names` lists that folder.
bool is_a_solution(const fs::path& name, const Strings& all_names) {
  const auto is_source_of_file = [&](const fs::path& other) { return other != name && other.stem() == name; };
  return !has_item({"grader", "stub", "template"}, name.stem().native()) && !is_header(name) &&
         !name.native().ends_with("lib.pas") &&
         !has_item({".o", ".class", ".pyc", ".txt", ".md"}, name.extension().native()) &&
         (name.has_extension() || std::ranges::none_of(all_names, is_source_of_file));
}

}  // namespace

void read_solutions(PackageFiles& files, Problem& problem) {
  constexpr std::string_view kCheckPrefix = "@check-";
  std::vector<TestScope> subtasks;
  subtasks.reserve(problem.groups.size());
  for (size_t group = 0; group < problem.groups.size(); ++group) subtasks.push_back(problem.scope_of(group));
  const Strings names = files.names("sol");
  if (names.size() > kMaxSourceFiles)
    throw UserError({files.top / "sol"}, fmt::format("this folder has more than {} files", kMaxSourceFiles));
  for (const std::string& name : names) {
    if (!files.file("sol/" + name) || !is_a_solution(name, names)) continue;
    KnownSolution& known =
        problem.solutions.emplace_back(KnownSolution{program_at(files, "sol/" + name), name, "its checks"});
    try {
      const std::string text = files.text(known.file.path, kMaxSourceSize);
      for (Location where{known.file.path}; const std::string_view line : split_lines(text)) {
        ++where.line;
        if (const size_t at = line.find(kCheckPrefix); at != std::string_view::npos)
          add_check(where, line.substr(at + kCheckPrefix.size()), subtasks, known);
      }
    } catch (const UserError& error) {
      // A malformed check affects only `judge validate`, so the problem can still be judged.
      problem.validation_errors.emplace_back(error.what());
      known.unsupported_reason = "its @check comments cannot be read";
    }
    if (problem.reference && known.file.path == problem.reference->path) {
      known.expected = "AC";
      known.expectations.push_back({.overall = {Verdict::accepted}});
      known.timings.push_back({Timing::Pace::fast_enough});
    } else if (known.expectations.empty()) {
      known.expected = "anything";
      Verdicts any = kRejections;
      any.insert({Verdict::accepted, Verdict::compile_error});
      known.expectations.push_back({.overall = any});
    }
  }
}

}  // namespace cms

}  // namespace judge

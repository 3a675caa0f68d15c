#pragma once

// The documents that --json prints; docs/commands.md lists their fields. Each is valid UTF-8, whatever bytes
// went in.

#include "judge/doctor/checkup.h"
#include "judge/evaluator/judgement.h"
#include "judge/exchange/icpc_export.h"
#include "judge/exchange/test_files.h"
#include "judge/grade/history.h"
#include "judge/match/match.h"
#include "judge/problem/problem.h"
#include "judge/report/grade_reports.h"
#include "judge/stress/stress.h"
#include "judge/validate/report.h"

namespace judge {

std::string run_json(const Problem& problem, const ProblemLimits& limits, Tier tier,
                     const std::vector<Judgement>& results);
// `saved` is empty if the counterexample was not saved.
std::string stress_json(const StressResult& result, uint64_t seed, const fs::path& saved);
std::string match_json(const MatchResult& result);
std::string gen_json(uint64_t seed, const std::vector<WrittenPair>& pairs);
std::string export_json(const Exported& exported);
std::string files_json(const std::vector<fs::path>& files);
// `setup` is empty if there is an admin.
std::string served_json(const std::string& url, const std::string& setup);
std::string problem_list_json(const std::vector<Problem>& problems);
// `source` is the statement before any conversion.
std::string statement_json(const Problem& problem, const std::string& source);
std::string checkup_json(const Checkup& checkup);
std::string cache_json(const Cache& cache);
std::string error_json(std::string_view message);

struct ValidatedProblem {
  std::string argument;
  std::shared_ptr<const Problem> problem;  // null if it cannot be loaded
  ValidationReport report;
};

std::string validate_json(const std::vector<ValidatedProblem>& problems);

// What `grade --json` prints.
std::string grade_json(const Graded& graded);

// The same in pieces, with each submission's tests, so that it never has to be held whole: the head, then the
// submissions in order, each after a comma, then the tail.
std::string grades_file_head(const Graded& graded);
std::string grades_file_entry(const Gradebook& gradebook, const Row& row, const Cell& cell,
                              const Judgement& result);
constexpr std::string_view kGradesFileTail = "\n  ]\n}\n";

std::string history_json(const History& history);

// Gradescope's results.json, with what a feedback page shows. One concealed entry would conceal the total
// too, so there is none. With no score to give it has none, which Gradescope takes for a failure of the
// autograder rather than a zero.
std::string gradescope_json(const Problem& problem, const Judgement& result);
// For a gradebook of one contestant and one problem.
std::string gradescope_json(const Gradebook& gradebook);

}  // namespace judge

#pragma once

// The documents that --json prints; docs/commands.md lists their fields. Each is valid UTF-8, whatever bytes
// went in.

#include "judge/doctor/checkup.h"
#include "judge/evaluator/judgement.h"
#include "judge/exchange/icpc_export.h"
#include "judge/exchange/test_files.h"
#include "judge/grade/gradebook.h"
#include "judge/match/match.h"
#include "judge/problem/problem.h"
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
std::string grade_json(const Gradebook& gradebook, const std::vector<Change>& changes);

// The same in pieces, with each submission's tests, so that it never has to be held whole: the head, then the
// submissions in order, then the tail.
std::string grades_file_head(const Gradebook& gradebook, const std::vector<Change>& changes);
std::string grades_file_entry(const Gradebook& gradebook, size_t submission, const Judgement& result);
constexpr std::string_view kGradesFileTail = "\n  ]\n}\n";

// Gradescope's results.json. Students see what a feedback page shows, and instructors everything. With no
// score to give it has none, which Gradescope takes for a failure of the autograder rather than a zero.
std::string gradescope_json(const Problem& problem, const Judgement& result);

}  // namespace judge

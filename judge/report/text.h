#pragma once

// What each command prints on a terminal.

#include "judge/doctor/checkup.h"
#include "judge/evaluator/judgement.h"
#include "judge/grade/history.h"
#include "judge/match/match.h"
#include "judge/report/grade_reports.h"
#include "judge/report/terminal.h"
#include "judge/stress/stress.h"
#include "judge/validate/report.h"

namespace judge {

// The text for one solution after another, in pieces, as their results come in.
class SolutionText {
 public:
  explicit SolutionText(const Paint& paint) : paint_(paint) {}

  // These two only for a solution that is run. Skipped tests are held back, to share a line.
  std::string start(const Judgement& result);
  std::string add(const TestResult& test);
  // Its first failure and its summary. `command` repeats the run, as a shell needs it. If the
  // test `first` has failed, that is the failure shown.
  std::string finish(const Judgement& result, const std::string& command, const std::string& first = "");

 private:
  std::string take_skipped();

  Paint paint_;
  bool started_ = false;
  size_t width_ = 0;
  std::vector<std::string> skipped_;
};

// How a run on an input without an answer ended, in a line.
std::string render_ending(const TestResult& run, const Paint& paint);

// A line for each solution.
std::string render_overview(const std::vector<Judgement>& results, const Paint& paint);

std::string score_text(double score);
// "30/100", or "30" if there is no bound.
std::string out_of(double score, double most);

// A compiler's or the judge's message, indented and cut to a readable length.
std::string render_message(std::string_view message);

std::string render_evidence(const Evidence& evidence, bool as_class, const Paint& paint,
                            bool has_answer = true);

// `command` repeats the search, as a shell needs it. `saved` is the file that the counterexample went to, if
// any.
std::string render_stress(const StressResult& result, uint64_t seed, const std::string& command,
                          const fs::path& saved, const Paint& paint);

std::string render_validate_heading(const Problem& problem, const Paint& paint);

// The report's last check: its line, its findings, and its table if it has one.
std::string render_last_check(const ValidationReport& report, const Paint& paint);

// "2 errors, 1 warning"
std::string render_validate_total(const ValidationReport& report, const Paint& paint);

// The scores of a small class, the verdicts of each problem, and all that needs the teacher's eye.
std::string render_grades(const Graded& graded, const fs::path& folder, const Paint& paint);
std::string render_history(const History& history, const Paint& paint);

// The standings, and each player's first forfeit.
std::string render_standings(const MatchResult& result, const Paint& paint);
// A line for each game.
std::string render_games(const MatchResult& result);
// One game, move by move.
std::string render_replay(const MatchResult& result, const Game& game, const Paint& paint);

std::string render_checkup(const Checkup& checkup, const Paint& paint);
std::string render_cache(const Cache& cache);

std::string_view name_of(LanguageHealth::Status status);

}  // namespace judge

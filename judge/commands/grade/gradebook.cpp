#include "judge/commands/grade/gradebook.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

const GradedAttempt& choose_attempt(const std::vector<GradedAttempt>& attempts, const GradingPolicy& policy,
                                    const std::function<bool(size_t, size_t)>& are_same_work) {
  const GradedAttempt* chosen = &attempts.back();
  for (auto earlier = attempts.rbegin() + 1; earlier != attempts.rend(); ++earlier) {
    // Handing in the same files again, as with the work on another problem, does not make them late.
    if (!policy.takes_best && !are_same_work(earlier->submission, chosen->submission)) break;
    // One that is not graded yet may turn out to be the best.
    if (chosen->score && (earlier->score ? *earlier->score >= *chosen->score : policy.takes_best))
      chosen = &*earlier;
  }
  return *chosen;
}

void check_scores(const GradingPolicy& policy, const std::deque<Assignment>& assignments) {
  for (const StudentPolicy& student : policy.students) {
    for (const auto& [problem, score] : student.scores) {
      if (score.points > assignments[problem].max_score())
        throw UserError(score.where,
                        fmt::format("{} is worth only {:g}", quote(assignments[problem].problem().name),
                                    assignments[problem].max_score()));
    }
  }
}

Gradebook::Gradebook(const ClassResults& settled, const Contestants& people, const GradingPolicy& rules,
                     const Store& store, Scheduler& threads)
    : results(settled),
      contestants(people),
      policy(rules),
      all_problems_(assignments().size()),
      breaches_(intake().submissions.size()),
      owners_(intake().hand_ins.size(), SIZE_MAX),
      before_(store.reported()) {
  std::iota(all_problems_.begin(), all_problems_.end(), 0);
  threads.for_each(policy.file.empty() ? 0 : breaches_.size(), [&](size_t index) {
    const ClassSubmission& submission = intake().submissions[index];
    const Strings patterns = policy.problems[submission.problem].forbidden_patterns();
    if (!patterns.empty())
      breaches_[index] = find_forbidden_uses(submission.texts(), *submission.language, patterns);
  });
  for (const Contestant& contestant : contestants.all) {
    for (const size_t hand_in : contestant.hand_ins)
      owners_[hand_in] = std::min(owners_[hand_in], rows_.size());
    rows_.push_back(row_of(contestant));
  }
  compare_with_reported();
}

GradedAttempt Gradebook::attempt_of(size_t submission, const Contestant& contestant) const {
  const size_t problem = intake().submissions[submission].problem;
  const Lateness lateness =
      lateness_of(intake().hand_ins[intake().submissions[submission].hand_in], contestant, problem, policy);
  GradedAttempt attempt{submission, results.grade(submission).score, {}, lateness.is_late};
  if (attempt.score)
    attempt.adjustments = adjust(*attempt.score, assignments()[problem].max_score(), lateness,
                                 breaches_[submission], problem, policy);
  return attempt;
}

// With one problem, a contestant's only program is graded whatever its name. If it follows a real solution,
// has another name and earns nothing, it was meant for some other problem.
bool Gradebook::is_for_another_problem(const GradedAttempt& attempt, const GradedAttempt& earlier) const {
  const ClassSubmission& earlier_work = intake().submissions[earlier.submission];
  const Grade& grade = results.grade(attempt.submission);
  if (!intake().submissions[attempt.submission].is_named_unlike(earlier_work) || grade.score != 0.0 ||
      results.grade(earlier.submission).score <= 0.0)
    return false;
  if (!earlier_work.has_foreign_name) return true;
  // Neither name tells, so it has to fail from the first test on.
  return grade.verdict != Verdict::compile_error &&
         results.judgement(attempt.submission).tests.front().verdict != Verdict::accepted;
}

// Fills in the cell from the attempt that counts, and says whether that is late.
bool Gradebook::count_attempt(GradeCell& cell) const {
  const std::vector<ClassSubmission>& submissions = intake().submissions;
  std::vector<GradedAttempt> attempts;
  std::vector<Adjustment> remarks;
  for (const GradedAttempt& attempt : cell.attempts) {
    if (attempts.empty() || !is_for_another_problem(attempt, attempts.back())) {
      attempts.push_back(attempt);
    } else {
      remarks.push_back({0, fmt::format("the later {} does not count, as it seems to be for another problem",
                                        submissions[attempt.submission].files.front().name.native())});
    }
  }
  const GradedAttempt& counted = choose_attempt(
      attempts, policy, [&](size_t a, size_t b) { return is_same_work(submissions[a], submissions[b]); });
  const Grade& grade = results.grade(counted.submission);
  cell.grade = {std::string(code_of(grade.verdict)), counted.score};
  std::tie(cell.submission, cell.raw_score, cell.adjustments) =
      std::tie(counted.submission, grade.score, counted.adjustments);
  cell.adjustments.insert(cell.adjustments.end(), remarks.begin(), remarks.end());
  return counted.is_late;
}

// With their attempts. A cell's verdict is empty if one of those is to count.
std::vector<GradeCell> Gradebook::cells_of(const Contestant& contestant) const {
  std::vector<GradeCell> cells(assignments().size(),
                               {{contestant.likely_owns_unmatched ? kUnclear : kMissing}});
  const bool has_program = std::ranges::any_of(contestant.hand_ins, [&](size_t hand_in) {
    const auto [first, end] = intake().submissions_of(hand_in);
    return first != end;
  });
  for (const size_t hand_in : contestant.hand_ins) {
    for (auto [submission, end] = intake().submissions_of(hand_in); submission < end; ++submission) {
      GradeCell& cell = cells[intake().submissions[submission].problem];
      cell.attempts.push_back(attempt_of(submission, contestant));
      cell.grade.verdict.clear();
    }
    for (size_t problem = 0; GradeCell & cell : cells) {
      const std::optional<SolutionLikelihood> doubt =
          intake().likelihood_of_skipped_solution(hand_in, problem++);
      if (doubt == SolutionLikelihood::likely ||
          (doubt == SolutionLikelihood::possible && cell.attempts.empty()) ||
          (doubt == SolutionLikelihood::document && !has_program))
        cell.grade.verdict = kUnclear;
    }
  }
  return cells;
}

GradebookRow Gradebook::row_of(const Contestant& contestant) const {
  GradebookRow row{contestant, cells_of(contestant)};
  for (size_t problem = 0; GradeCell & cell : row.cells) {
    if (cell.grade.verdict.empty()) row.is_late |= count_attempt(cell);
    if (contestant.policy != nullptr && contestant.policy->scores.contains(problem)) {
      const double points = contestant.policy->scores.at(problem).points;
      const std::string& note = contestant.policy->note;
      cell.adjustments.push_back(
          {rounded_points(points - cell.grade.score.value_or(0)),
           fmt::format("the score is set to {:g} by hand{}{}", points, note.empty() ? "" : ": ", note)});
      cell.grade.score = points;
    }
    ++problem;
  }
  if (!contestant.hand_ins.empty() &&
      std::ranges::none_of(row.cells, [](const GradeCell& cell) { return cell.submission.has_value(); }))
    row.is_late = lateness_of(intake().hand_ins[contestant.hand_ins.back()], contestant, 0, policy).is_late;
  row.total = total(row);
  return row;
}

std::optional<double> Gradebook::sum(const GradebookRow& row, const std::vector<size_t>& problems) const {
  double points = 0;
  for (const size_t problem : problems) {
    const Store::ReportedGrade& grade = row.cells[problem].grade;
    if (!grade.score && grade.verdict != kMissing && policy.problems[problem].weight > 0) return std::nullopt;
    points += policy.problems[problem].weight * grade.score.value_or(0);
  }
  return rounded_points(points);
}

double Gradebook::maximum(const std::vector<size_t>& problems) const {
  double points = 0;
  for (const size_t problem : problems) {
    if (const double weight = policy.problems[problem].weight; weight > 0)
      points += weight * assignments()[problem].max_score();
  }
  return rounded_points(points);
}

// Whoever is gone from the download is missing.
void Gradebook::compare_with_reported() {
  std::set<std::string> graded;
  for (const Assignment& assignment : assignments()) graded.insert(assignment.problem().name);
  now_ = before_;
  for (auto& [key, grade] : now_) {
    if (graded.contains(key.second)) grade = {kMissing};
  }
  std::map<Store::Key, Store::ReportedGrade> earlier = before_;
  std::set<std::string> present;
  for (const GradebookRow& row : rows_) {
    if (!row.contestant.hand_ins.empty()) present.insert(row.contestant.name);
  }
  for (const GradebookRow& row : rows_) {
    for (size_t problem = 0; const GradeCell& cell : row.cells) {
      const Store::Key key{row.contestant.name, assignments()[problem++].problem().name};
      now_[key] = cell.grade;
      // Before there was a roster, they went by their name in the download.
      for (const size_t hand_in : row.contestant.hand_ins) {
        const Store::Key old{intake().hand_ins[hand_in].name, key.second};
        if (present.contains(old.first) || !before_.contains(old)) continue;
        earlier[key] = before_.at(old);
        now_.erase(old);
      }
    }
  }
  for (const auto& [key, grade] : now_) {
    const auto before = earlier.find(key);
    if (before == earlier.end() || before->second == grade) continue;
    changes_.push_back({key, before->second, grade});
  }
}

void Gradebook::mark_reported(Store& store) const {
  if (now_ != before_) store.set_reported(now_);
}

}  // namespace judge

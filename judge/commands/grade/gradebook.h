#pragma once

// What the results of a class add up to under a policy.

#include "judge/commands/grade/adjustments.h"
#include "judge/commands/grade/class_results.h"

namespace judge {

struct GradedAttempt {
  size_t submission = 0;
  std::optional<double> score;  // with the adjustments
  std::vector<Adjustment> adjustments;
  bool is_late = false;
};

// One cell of the gradebook.
struct GradeCell {
  Store::ReportedGrade grade;
  std::vector<GradedAttempt> attempts;  // the earliest first
  std::optional<size_t> submission;     // that counts
  std::optional<double> raw_score;
  std::vector<Adjustment> adjustments;
};

struct GradebookRow {
  const Contestant& contestant;
  std::vector<GradeCell> cells;  // by problem
  std::optional<double> total;   // weighted; empty while a cell is ungraded or unclear
  bool is_late = false;
};

struct GradeChange {
  Store::Key key;
  Store::ReportedGrade before;
  Store::ReportedGrade after;
};

constexpr const char* kMissing = "missing";
constexpr const char* kUnclear = "unclear";

// The one that counts, of some that are in order. The function is given two submissions.
const GradedAttempt& choose_attempt(const std::vector<GradedAttempt>& attempts, const GradingPolicy& policy,
                                    const std::function<bool(size_t, size_t)>& are_same_work);

// Throws UserError for a score that is above its problem's maximum.
void check_scores(const GradingPolicy& policy, const std::deque<Assignment>& assignments);

class Gradebook {
 public:
  // All submissions must be settled, and the arguments outlive it.
  Gradebook(const ClassResults& settled, const Contestants& people, const GradingPolicy& rules,
            const Store& store, Scheduler& threads);

  [[nodiscard]] const std::deque<Assignment>& assignments() const { return results.assignments(); }
  [[nodiscard]] const Intake& intake() const { return results.intake(); }
  [[nodiscard]] const std::vector<GradebookRow>& rows() const { return rows_; }
  // The first row that a hand-in counts for.
  [[nodiscard]] const GradebookRow& owner_of(size_t hand_in) const { return rows_[owners_[hand_in]]; }

  // Also for someone who is not in the class, such as a whole group.
  [[nodiscard]] GradebookRow row_of(const Contestant& contestant) const;

  // Weighted, and of these problems only.
  [[nodiscard]] std::optional<double> total(const GradebookRow& row) const { return sum(row, all_problems_); }
  [[nodiscard]] std::optional<double> sum(const GradebookRow& row, const std::vector<size_t>& problems) const;
  [[nodiscard]] double maximum(const std::vector<size_t>& problems) const;
  [[nodiscard]] double maximum() const { return maximum(all_problems_); }

  // Since the reports were last written. They leave out what was not reported before.
  [[nodiscard]] const std::vector<GradeChange>& changes() const { return changes_; }
  [[nodiscard]] bool was_reported() const { return !before_.empty(); }
  void mark_reported(Store& store) const;

  const ClassResults& results;
  const Contestants& contestants;
  const GradingPolicy& policy;

 private:
  [[nodiscard]] GradedAttempt attempt_of(size_t submission, const Contestant& contestant) const;
  [[nodiscard]] bool is_for_another_problem(const GradedAttempt& attempt, const GradedAttempt& earlier) const;
  bool count_attempt(GradeCell& cell) const;
  [[nodiscard]] std::vector<GradeCell> cells_of(const Contestant& contestant) const;
  void compare_with_reported();

  std::vector<size_t> all_problems_;
  std::vector<std::vector<ForbiddenUse>> breaches_;  // by submission
  std::vector<GradebookRow> rows_;
  std::vector<size_t> owners_;
  std::map<Store::Key, Store::ReportedGrade> before_;
  std::map<Store::Key, Store::ReportedGrade> now_;
  std::vector<GradeChange> changes_;
};

}  // namespace judge

#pragma once

// The files that `grade` writes.

#include "judge/commands/grade/class_similarity.h"
#include "judge/commands/grade/grade_columns.h"
#include "judge/commands/grade/history.h"
#include "judge/render/gradescope.h"
#include "judge/render/json.h"
#include "judge/render/judgement_text.h"

namespace judge {

// What write_reports() always puts in the store's folder.
inline const Strings kReportNames{"gradebook.csv", "index.html", "grades.json", "junit.xml", "feedback"};

// All that the reports are made of.
struct ReportData {
  const Gradebook& gradebook;
  const Roster* roster = nullptr;
  std::vector<GradeColumn> columns;
  std::map<size_t, TestResult> counterexamples;  // by submission
  std::deque<ProblemSimilarity> similarity;      // empty unless it is asked for
  Strings gen_commands;                          // by problem: each writes the test whose name is added to it
};

// Each file is replaced whole or not at all. One that the teacher may have edited is first moved aside, and
// `notify` says where to. Those of an earlier run that this one has no part for are removed. Throws
// JudgeError.
void write_reports(const ReportData& graded, Store& store, Scheduler& threads, const Notify& notify);

// CSV for a spreadsheet: a row for each contestant.
std::string gradebook_csv(const Gradebook& gradebook);

// The roster with the grades filled in, as its system imports it.
std::string upload_csv(const ReportData& graded, const Notify& notify);

// Whether write_reports() writes feedback.zip.
bool has_moodle_feedback(const ReportData& graded);

// Where Moodle's zip of feedback has the page of a student or a group.
std::string moodle_feedback_name(const std::string& owner, const std::string& id);

// A field that a spreadsheet shows as this text, and never takes for a formula, a number or a date that would
// read otherwise. An apostrophe goes before what would be.
std::string csv_text(std::string_view text);
// One that another program is to read back, so it is changed only where it would be a formula.
std::string csv_field(std::string_view text);

// The verdict, or "missing", "unclear" or "ungraded".
std::string status_of(const Store::ReportedGrade& grade);
// "100 from the tests; Canvas marks it late: 10% off (-10)". Empty if nothing was adjusted.
std::string adjustments_text(const GradeCell& cell);

// The pages that contestants get. Each has only its owner's work, and what disclosed() leaves of the results.
class FeedbackPages {
 public:
  // The argument must outlive it.
  explicit FeedbackPages(const ReportData& graded);

  // `judgements` has an entry for each problem.
  [[nodiscard]] std::string page(const GradebookRow& row,
                                 const std::vector<std::optional<Judgement>>& judgements) const;
  // The one page that all the members of a group get. It has no member's note, extension or score set by
  // hand.
  [[nodiscard]] std::string group_page(const std::vector<const GradebookRow*>& members) const;
  // Safe and different on every file system, and as near to the contestant's name as that allows.
  [[nodiscard]] const std::string& file_name(size_t row) const { return file_names_[row]; }

  // Whether a file that starts like this is such a page.
  static bool is_page(std::string_view start);

 private:
  const ReportData& graded_;
  Strings file_names_;
  std::multimap<size_t, const SubmittedFile*> skipped_;  // by hand-in
};

// The teacher's page, in pieces: the head, an entry for each submission, and the tail. They hold data only,
// which the script scoreboard.js shows.
class TeacherPage {
 public:
  TeacherPage(const ReportData& graded, const FeedbackPages& feedback);

  [[nodiscard]] const std::string& head() const { return head_; }
  [[nodiscard]] std::string entry(size_t submission, const Judgement& result) const;
  [[nodiscard]] const std::string& tail() const { return tail_; }

 private:
  const Gradebook& gradebook_;
  std::string head_;
  std::string tail_;
};

// The similar pairs, side by side.
std::string similarity_html(const ReportData& graded);

// The scores of a small class, the verdicts of each problem, and all that needs the teacher's eye.
std::string render_grades(const ReportData& graded, const fs::path& folder, const Paint& paint);
std::string render_history(const ClassHistory& history, const Paint& paint);

// What `grade --json` prints.
std::string grade_json(const ReportData& graded);
// grades.json is the same with each submission's tests. It is written in pieces, so that it never has to be
// held whole: this opens the document and its list of submissions, to which the entries are then added.
void begin_grades_file(const ReportData& graded, JsonWriter& writer);
Json grades_file_entry(const Gradebook& gradebook, const GradebookRow& row, const GradeCell& cell,
                       const Judgement& result);
std::string history_json(const ClassHistory& history);

// Gradescope's results.json, for a gradebook of one contestant and one problem.
std::string gradescope_json(const Gradebook& gradebook);

}  // namespace judge

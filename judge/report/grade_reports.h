#pragma once

// The files that `grade` writes.

#include "judge/grade/gradebook.h"

namespace judge {

// What write_reports() puts in the store's folder.
inline const Words kReportNames{"gradebook.csv", "index.html", "grades.json", "junit.xml", "feedback"};

// Each file is replaced whole or not at all. A gradebook that was edited is first moved aside, and `notify`
// says where to. Throws JudgeError.
void write_reports(const Gradebook& gradebook, const std::vector<Change>& changes, Store& store,
                   ThreadPool& threads, const Notify& notify);

// CSV for a spreadsheet: a row for each contestant.
std::string gradebook_csv(const Gradebook& gradebook);

// A field that a spreadsheet shows as this text, and never takes for a formula, a number or a date that would
// read otherwise. An apostrophe goes before what would be.
std::string csv_text(std::string_view text);

// The verdict, or "missing", "unclear" or "ungraded".
std::string status_of(const Store::ReportedGrade& grade);

// The pages that contestants get. Each has only its owner's work, and what disclosed() leaves of the results.
class FeedbackPages {
 public:
  // The gradebook must outlive it.
  explicit FeedbackPages(const Gradebook& gradebook);

  // `judgements` has an entry for each problem.
  [[nodiscard]] std::string page(size_t contestant,
                                 const std::vector<std::optional<Judgement>>& judgements) const;
  // Safe and different on every file system, and as near to the contestant's name as that allows.
  [[nodiscard]] const std::string& file_name(size_t contestant) const { return file_names_[contestant]; }

  // Whether a file that starts like this is such a page.
  static bool is_page(std::string_view start);

 private:
  const Gradebook& gradebook_;
  std::string frame_;
  std::string style_;
  Words file_names_;
  std::multimap<size_t, const SubmittedFile*> skipped_;  // by contestant
};

// The teacher's page, in pieces: the head, an entry for each submission, and the tail. They hold data only,
// which pages/scoreboard.js shows.
class ScoreboardPage {
 public:
  ScoreboardPage(const Gradebook& gradebook, const std::vector<Change>& changes,
                 const FeedbackPages& feedback);

  [[nodiscard]] const std::string& head() const { return head_; }
  [[nodiscard]] std::string entry(size_t submission, const Judgement& result) const;
  [[nodiscard]] const std::string& tail() const { return tail_; }

 private:
  const Gradebook& gradebook_;
  std::string head_;
  std::string tail_;
};

}  // namespace judge

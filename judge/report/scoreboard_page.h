#pragma once

#include "judge/grade/cohort.h"
#include "judge/report/feedback_page.h"

namespace judge {

// The teacher's page, in pieces: the head, an entry for each submission, and the tail. They hold data only,
// which pages/scoreboard.js shows.
class ScoreboardPage {
 public:
  ScoreboardPage(const Cohort& cohort, const std::vector<Change>& changes, const FeedbackPages& feedback);

  [[nodiscard]] const std::string& head() const { return head_; }
  [[nodiscard]] std::string entry(size_t submission, const Detail& detail) const;
  [[nodiscard]] const std::string& tail() const { return tail_; }

 private:
  const Cohort& cohort_;
  std::string head_;
  std::string tail_;
};

}  // namespace judge

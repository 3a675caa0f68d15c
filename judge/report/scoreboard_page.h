#pragma once

#include "judge/grade/gradebook.h"
#include "judge/report/feedback_page.h"

namespace judge {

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

#pragma once

#include "judge/grade/gradebook.h"

namespace judge {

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
  std::multimap<size_t, const HandedIn*> skipped_;  // by contestant
};

}  // namespace judge

#pragma once

#include "judge/evaluator/problem_sources.h"
#include "judge/grade/intake.h"
#include "judge/grade/sitting.h"

namespace judge {

// A problem with its programs built and its tests made. Safe for several threads.
class Exam {
 public:
  // The problem must outlive it. Throws UserError; a fault of the problem's programs is kept in fault().
  Exam(Engine& engine, const Problem& problem, const ProblemLimits& limits);

  [[nodiscard]] const Problem& problem() const { return kit_.problem; }
  [[nodiscard]] const ProblemLimits& limits() const { return paper_.rules.limits; }
  [[nodiscard]] const std::vector<Test>& tests() const { return set_.tests(); }
  [[nodiscard]] const std::optional<std::string>& fault() const { return fault_; }
  [[nodiscard]] double max_score() const { return max_score_; }

  // The next four are of use only without a fault.
  [[nodiscard]] Venue venue() const { return {kit_, tests(), limits()}; }
  [[nodiscard]] const Paper& paper() const { return paper_; }
  // One for each test, all different.
  [[nodiscard]] const Words& keys() const { return keys_; }
  // Offers each of the contents that the paper names, with a way to load it.
  using Offer = std::function<void(const Content& content, const std::function<std::string()>& load)>;
  void offer_contents(const Offer& offer) const;

  // A task with no tests yet. The compiler gets the submission's own files and no others. Throws UserError.
  [[nodiscard]] Task read(const Submission& submission) const;

 private:
  void write_paper();
  Sources sources_of(const std::vector<HandedIn>& files, const Language& language, FileSet& listing) const;

  Kit kit_;
  ProblemSources reader_;
  TestSet set_;
  Paper paper_;
  double max_score_;
  Words keys_;
  std::optional<std::string> fault_;
};

}  // namespace judge

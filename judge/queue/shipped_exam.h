#pragma once

#include "judge/grade/sitting.h"
#include "judge/queue/parcels.h"

namespace judge::queue {

// A paper that came through the queue, ready to judge with. Safe for several threads.
class ShippedExam {
 public:
  // Fetches its tests and builds its checkers. Throws Trouble, MissingToolchain or JudgeError.
  ShippedExam(Engine& engine, const Parcels& parcels, const Paper& paper, Cores& cores);

  [[nodiscard]] Venue venue() const { return {kit_, tests_, limits_}; }

 private:
  void add_test(const Parcels& parcels, const Question& question);

  Problem problem_;  // with only what judging and scoring look at
  ProblemLimits limits_;
  Kit kit_;
  Keeper keeper_;
  std::unique_ptr<TemporaryFolder> files_;
  std::vector<Test> tests_;
};

}  // namespace judge::queue

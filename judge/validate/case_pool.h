#pragma once

#include "judge/validate/subject.h"

namespace judge {

// The inputs of one stress test with the reference's answers, made once to be tried on many mutants.
class CasePool {
 public:
  // Empty if the problem does not describe its input. Throws JudgeError if the reference fails on one.
  explicit CasePool(const Subject& subject);

  // Small ones first.
  [[nodiscard]] const std::vector<const Test*>& cases() const { return order_; }

 private:
  Keeper keeper_;
  std::vector<Test> cases_;
  std::vector<const Test*> order_;
};

}  // namespace judge

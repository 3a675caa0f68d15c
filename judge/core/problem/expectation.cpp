#include "judge/core/problem/expectation.h"

namespace judge {

std::string to_text(const Verdicts& verdicts) {
  if (verdicts == kRejections) return "rejected";
  std::string text;
  for (const Verdict verdict : verdicts) text.append(text.empty() ? "" : "|").append(code_of(verdict));
  return text;
}

}  // namespace judge

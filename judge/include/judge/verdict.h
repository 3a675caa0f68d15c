#pragma once

#include <array>
#include <string_view>

namespace judge {

// The verdict on a test or on a whole solution. `skipped` means that nothing was judged.
enum class Verdict {
  accepted,
  wrong_answer,
  time_limit,
  memory_limit,
  output_limit,
  runtime_error,
  compile_error,
  judge_error,
  skipped
};

// Returns the verdict's short code, such as "AC" or "WA".
constexpr std::string_view code_of(Verdict verdict) {
  constexpr std::array<std::string_view, 9> kCodes{"AC",  "WA", "TLE", "MLE", "OLE",
                                                   "RTE", "CE", "JE",  "SKIP"};
  return kCodes.at(static_cast<size_t>(verdict));
}

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 9> kNames{"accepted",
                                                   "wrong answer",
                                                   "time limit exceeded",
                                                   "memory limit exceeded",
                                                   "output limit exceeded",
                                                   "run-time error",
                                                   "compile error",
                                                   "judge error",
                                                   "skipped"};
  return kNames.at(static_cast<size_t>(verdict));
}

constexpr bool is_failure(Verdict verdict) {
  return verdict != Verdict::accepted && verdict != Verdict::skipped;
}

}  // namespace judge

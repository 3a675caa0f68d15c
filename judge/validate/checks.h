#pragma once

// The checks of `judge validate`, which docs/validating.md describes. Each fills in its Check, and may throw
// JudgeError when one of the problem's programs fails.

#include "judge/validate/subject.h"

namespace judge {

void check_package(Subject& subject, Check& check);
// These three make the programs and the tests that the others use.
void check_programs(Subject& subject, Check& check);
void check_inputs(Subject& subject, Check& check);
void check_answers(Subject& subject, Check& check);

void check_bounds(Subject& subject, Check& check);
void check_duplicates(Subject& subject, Check& check);
void check_self_tests(Subject& subject, Check& check);
void check_checker(Subject& subject, Check& check);
void check_against_brute_force(Subject& subject, Check& check);
void check_sanitizers(Subject& subject, Check& check);
void check_determinism(Subject& subject, Check& check);
void check_solutions(Subject& subject, Check& check);
// After check_solutions().
void check_time_limit(Subject& subject, Check& check);
void check_growth(Subject& subject, Check& check);
void check_mutants(Subject& subject, Check& check);

constexpr const char* kNoReference = "the problem has no reference";

}  // namespace judge

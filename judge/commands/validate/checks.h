#pragma once

// The checks of `judge validate`, which docs/validating.md describes. Each fills in its Check, and may throw
// JudgeError when one of the problem's programs fails.

#include "judge/commands/validate/validation.h"
#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

void check_package(Validation& validation, Check& check);
// These three tell how its preparation went.
void check_programs(Validation& validation, Check& check);
void check_inputs(Validation& validation, Check& check);
void check_answers(Validation& validation, Check& check);

void check_hashes(Validation& validation, Check& check);
void check_bounds(Validation& validation, Check& check);
void check_duplicates(Validation& validation, Check& check);
void check_self_tests(Validation& validation, Check& check);
void check_checker(Validation& validation, Check& check);
void check_against_brute_force(Validation& validation, Check& check);
void check_sanitizers(Validation& validation, Check& check);
void check_determinism(Validation& validation, Check& check);
void check_solutions(Validation& validation, Check& check);
// After check_solutions().
void check_time_limit(Validation& validation, Check& check);
void check_growth(Validation& validation, Check& check);
void check_mutants(Validation& validation, Check& check);
// After check_solutions() and check_mutants().
void harden(Validation& validation, Check& check);

constexpr const char* kNoReference = "the problem has no reference";

// The problem with the inputs of one stress test as its tests, made once to be tried on many mutants. There
// are none if it does not describe its input. Throws JudgeError if the reference fails on one.
PreparedProblem case_pool(const Validation& validation);

// How a solution's result differs from what is expected of it.
struct Mismatch {
  Mismatch(std::string its_message, std::shared_ptr<const Evidence> its_evidence = nullptr)
      : message(std::move(its_message)), evidence(std::move(its_evidence)) {}

  std::string message;
  std::shared_ptr<const Evidence> evidence;  // of the test that the message names; or null
};

// How a result falls short of what was expected, as a clause such as "it gets AC"; empty if it does not.
std::optional<Mismatch> find_mismatch(const KnownSolution& known, const Judgement& result);

}  // namespace judge

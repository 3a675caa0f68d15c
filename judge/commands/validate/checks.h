#pragma once

// The checks of `judge validate`, which docs/setter/validating.md describes. Each function fills in its Check
// with a summary and any findings, and may throw JudgeError if one of the problem's programs fails. The table
// kSteps in validate.cpp gives their names and their order.

#include "judge/commands/validate/validation.h"
#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// Reports the notices and faults that were found when a package was loaded.
void check_package(Validation& validation, Check& check);
// check_programs(), check_inputs() and check_answers() run nothing themselves. They report how building the
// programs, validating the inputs and computing the answers went when the problem was prepared.
void check_programs(Validation& validation, Check& check);
void check_inputs(Validation& validation, Check& check);
void check_answers(Validation& validation, Check& check);

// Compares the tests with the SHA-256 hashes in a Library Checker problem's hash.json.
void check_hashes(Validation& validation, Check& check);
// Warns about each declared bound of the input that no test reaches.
void check_bounds(Validation& validation, Check& check);
// Warns if two tests of one group have the same input.
void check_duplicates(Validation& validation, Check& check);
// Verifies that no group is passed by an output that is the same for every input.
void check_constant_output(Validation& validation, Check& check);
// Runs the tests that a package has for its own validators and checker.
void check_self_tests(Validation& validation, Check& check);
// Verifies that the checker or interactor accepts right outputs and rejects broken ones.
void check_checker(Validation& validation, Check& check);
// Looks for an input on which the reference and the brute force disagree.
void check_against_brute_force(Validation& validation, Check& check);
// Runs the reference with sanitizers, on the tests and on some generated inputs.
void check_sanitizers(Validation& validation, Check& check);
// Runs the generators and the reference again, and compares their output with that of the first run.
void check_determinism(Validation& validation, Check& check);
// Judges the solutions that come with the problem, and compares each result with the expected one.
void check_solutions(Validation& validation, Check& check);
// Verifies that the time limit has a margin above the accepted solutions and below the slow ones. It uses the
// results of check_solutions(), which must run first.
void check_time_limit(Validation& validation, Check& check);
// Estimates the reference's time complexity by timing it on inputs of increasing size.
void check_growth(Validation& validation, Check& check);
// Makes small changes to the reference, and reports the wrong ones that still pass every test.
void check_mutants(Validation& validation, Check& check);
// Searches for inputs that fail the wrong solutions and mutants that pass every test. check_solutions() and
// check_mutants() collect those programs, so they must run first.
void harden(Validation& validation, Check& check);
// Returns the accepted solutions that have passed every test, except the one that is the reference.
std::vector<const KnownSolution*> solutions_to_doubt(const Validation& validation);
// Searches for inputs on which those solutions fail, adds a finding for each input, and returns a summary.
std::string doubt_accepted(Validation& validation, Exposer& exposer, Duration budget, Check& check);

constexpr const char* kNoReference = "the problem has no reference";

// Returns a copy of the problem whose tests are the inputs of one stress test, so that they are generated
// once and tried on many mutants. The copy has no tests if the problem does not describe its input. Throws
// JudgeError if the reference fails on one of the inputs.
PreparedProblem case_pool(const Validation& validation);

// How a solution's result differs from what is expected of it.
struct Mismatch {
  Mismatch(std::string text, std::shared_ptr<const Evidence> test_evidence = nullptr)
      : message(std::move(text)), evidence(std::move(test_evidence)) {}

  std::string message;
  // The evidence from the test that the message names, or null.
  std::shared_ptr<const Evidence> evidence;
};

// Compares a solution's result with what the problem expects of it. The mismatch's message is a clause such
// as "it passes every test". Returns nothing if the result is as expected.
std::optional<Mismatch> find_mismatch(const KnownSolution& known, const Judgement& result);

}  // namespace judge

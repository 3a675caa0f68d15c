#pragma once

// Running one program once. The calling thread is one of an evaluator's cores.

#include <memory>

#include "judge/core/problem/problem.h"
#include "judge/core/toolchain/program.h"
#include "judge/verdict.h"

namespace judge {

// A folder in the scratch folder, in which a checker or an interactor leaves files.
constexpr const char* kFeedbackFolder = "feedback/";

// A program and how to start it.
struct Invocation {
  std::shared_ptr<const Program> program;
  Limits limits;
  bool may_fork = false;
  Strings arguments;
  BlobSet files;                    // put in its scratch folder
  std::string output_file;          // there, that counts as its output; empty for standard output
  bool gives_feedback = false;      // so the files of kFeedbackFolder are brought back
  bool keeps_diagnostics = false;   // in full, and even if it passes
  bool may_use_streams = false;     // where the test names files
  Strings environment;              // besides its language's
  Strings fifos;                    // to make in its scratch folder
  bool opens_fifos = false;         // see Request
  bool outputs_on_fd3 = false;      // its output is descriptor 3, and what it prints is diagnostics
  bool may_write_files = true;      // in its scratch folder
  bool is_problem_program = false;  // so the rules for contestants' programs do not bind it
  Strings collected_files;          // of its scratch folder, which are brought back if it writes them
  bool merges_streams = false;      // its standard error goes into its output
};

// One run, judged on everything but whether its output is right.
struct Execution {
  Verdict verdict = Verdict::accepted;
  std::string message;
  RunOutcome outcome;  // a method's result is in it as text
  FileSet feedback;
  FileSet collected_files;
};

// What a solver is given.
struct TestInput {
  Blob text;
  Blob arguments;  // the same for a driver, if the problem has a function
  const TestSettings* settings = nullptr;
  BlobSet files;     // that the settings name
  FileSet feedback;  // for the checker: what it left after the pass before
};

// A solver's call with the arguments and files that the test gives it.
Invocation with_settings(Invocation call, const TestInput& input);

// Always from a cold start, so with all its diagnostics, in which a checker may give its verdict.
Execution execute(const Invocation& call, const Blob& input);
Execution solve(Invocation call, const TestInput& input);

// Starts a program on these descriptors, and judges its run once that has ended.
SandboxPool::Lease start_program(const Invocation& call, int input, int output);
Execution judge_execution(const Invocation& call, const Sandbox& sandbox, RunOutcome outcome);

// Does the work while solve() forks programs from a warm interpreter where it can. That is faster, but not
// quite the same as a new process. So if the work returns false or throws JudgeError, it is done again from
// cold starts.
void try_warm_first(const std::function<bool()>& goes_well);

// What a solution runs under, and the wider limits of the problem's own programs.
Limits solution_limits(ProblemLimits limits, bool sanitized = false);
Limits reference_limits(const ProblemLimits& limits);

}  // namespace judge

#pragma once

#include "judge/core/evaluator/runner.h"
#include "judge/core/toolchain/builder.h"

namespace judge {

// One of the problem's own programs, built. Whatever goes wrong with it is a JudgeError that names it.
class ProblemProgram {
 public:
  enum class Kind {
    reference,
    brute_force,
    generator,
    validator,
    checker,
    interactor,
    referee,
    group_grader
  };

  // The file's path only names it.
  ProblemProgram(Builder& builder, const ProblemLimits& limits, const ProgramFile& file, Kind job,
                 Sources sources);

  static bool is_solver(Kind job) { return job == Kind::reference || job == Kind::brute_force; }

  // The arguments that the problem gives it follow these.
  [[nodiscard]] Invocation invocation(Strings arguments = {}, BlobSet files = {}) const;

  // What it prints. `occasion` completes "it failed on ...".
  [[nodiscard]] Blob output(const TestInput& input, std::string_view occasion,
                            const Strings& arguments = {}) const;
  // The output of a run that succeeded.
  [[nodiscard]] Blob take_output(const Execution& execution, std::string_view occasion) const;

  // Whether it ended by choosing an exit status, rather than by a crash or at a limit.
  [[nodiscard]] bool exited_deliberately(const Execution& execution) const;
  [[noreturn]] void fail(const Execution& execution, std::string_view occasion) const;

  // "the reference (solve.cpp)"
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const ProgramFile& file() const { return file_; }
  // Those that it was built from.
  [[nodiscard]] const Sources& sources() const { return sources_; }
  // Of its build, and of how it is called and read.
  [[nodiscard]] const std::string& key() const { return key_; }

 private:
  ProgramFile file_;
  bool may_use_streams_;
  std::string title_;
  Limits limits_;
  Sources sources_;
  std::shared_ptr<const Program> program_;
  std::string key_;
};

}  // namespace judge

#pragma once

#include "judge/core/evaluator/runner.h"
#include "judge/core/toolchain/builder.h"

namespace judge {

// One of the problem's programs (reference, checker, validator and so on), built and ready to run. Every
// failure of the program is reported as a JudgeError that names it.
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

  // Builds the program from `sources`. The path in `file` is used only to name the program.
  ProblemProgram(Builder& builder, const ProblemLimits& limits, const ProgramFile& file, Kind kind,
                 Sources sources);

  static bool is_solver(Kind kind) { return kind == Kind::reference || kind == Kind::brute_force; }

  // Returns an invocation of the program. The arguments that the problem states for the program are appended
  // to `arguments`.
  [[nodiscard]] Invocation invocation(Strings arguments = {}, BlobSet files = {}) const;

  // Runs the program and returns what it prints. If it fails, the error says "failed on " and then
  // `input_name`.
  [[nodiscard]] Blob output(const TestInput& input, std::string_view input_name,
                            const Strings& arguments = {}) const;
  // Returns the output of a finished run. Throws JudgeError if the run failed.
  [[nodiscard]] Blob take_output(const Execution& execution, std::string_view input_name) const;

  // Returns whether the program chose its exit status, rather than crashing or exceeding a limit.
  [[nodiscard]] bool exited_deliberately(const Execution& execution) const;
  // Throws a JudgeError that describes the failed run and quotes the end of its standard error.
  [[noreturn]] void fail(const Execution& execution, std::string_view input_name) const;

  // Returns the program's name for messages, such as "the reference (solve.cpp)".
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const ProgramFile& file() const { return file_; }
  // Returns the sources that the program was built from.
  [[nodiscard]] const Sources& sources() const { return sources_; }
  // Returns a hash of the program's build, its arguments and the protocol by which its result is read.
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

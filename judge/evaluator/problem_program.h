#pragma once

#include "judge/evaluator/problem_sources.h"

namespace judge {

// One of the problem's own programs, built. Whatever goes wrong with it is a JudgeError that names it.
class ProblemProgram {
 public:
  enum class Job { reference, brute_force, generator, validator, checker, interactor, referee };

  ProblemProgram(Engine& engine, const Problem& problem, const ProgramFile& file, Job job);
  // The file's path only names it.
  ProblemProgram(Engine& engine, const Problem& problem, const ProgramFile& file, Job job, Sources sources);

  // The arguments that the problem gives it follow these.
  [[nodiscard]] Call call(Words arguments = {}, FileSet files = {}) const;

  // What it prints. `occasion` completes "it failed on ...".
  [[nodiscard]] std::string output(size_t worker, const Stimulus& stimulus, std::string_view occasion,
                                   const Words& arguments = {}) const;
  // The output of a run that succeeded.
  [[nodiscard]] Blob take_output(const Execution& execution, std::string_view occasion) const;
  // Through the cache.
  [[nodiscard]] Blob remembered_output(size_t worker, const Stimulus& stimulus, std::string_view occasion,
                                       const Words& arguments = {}) const;

  // Whether it ended by choosing an exit status, rather than by a crash or at a limit.
  [[nodiscard]] bool chose_its_status(const Execution& execution) const;
  [[noreturn]] void fail(const Execution& execution, std::string_view occasion) const;

  // "the reference (solve.cpp)"
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const ProgramFile& file() const { return file_; }
  // Those that it was built from.
  [[nodiscard]] const Sources& sources() const { return sources_; }
  [[nodiscard]] const std::string& key() const { return program_->key(); }

 private:
  Engine& engine_;
  ProgramFile file_;
  std::string title_;
  Limits limits_;
  Sources sources_;
  std::shared_ptr<const Program> program_;
};

}  // namespace judge

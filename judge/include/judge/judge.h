#pragma once

// This header is the interface of the judge as a library. docs/programmer/library.md shows how to use it.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/job_handle.h"

namespace judge {

// A problem whose programs are built and whose tests are made. It is a snapshot, so later changes to the
// problem's files do not affect what is judged on it. It is cheap to copy, and works only with the Judge that
// loaded it.
class LoadedProblem {
 public:
  [[nodiscard]] const std::string& title() const;
  [[nodiscard]] Duration time_limit() const;
  [[nodiscard]] Size memory_limit() const;
  [[nodiscard]] std::vector<std::string> test_names() const;

 private:
  friend class Judge;
  struct Parts;
  explicit LoadedProblem(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<const Parts> parts_;
};

// The source code of a solution, and how to build it.
struct Source {
  // The solution's file or folder. If `text` is set, only the file name is used.
  std::filesystem::path path;
  // The contents of the file, if it is not on disk.
  std::optional<std::string> text;
  // The id of the language, such as "cpp" or "pypy". By default the file's extension decides.
  std::string language;
  // Folders to search for headers and Python modules.
  std::vector<std::filesystem::path> include_folders;
  // Extra flags for a C or C++ compiler.
  std::vector<std::string> flags;
};

struct JudgeOptions {
  // How many programs may run at once. Zero means one for each physical core.
  size_t jobs = 0;
  // Receives the warnings that the command-line tools would print.
  std::function<void(const std::string&)> on_notice;
};

struct LoadOptions {
  // If set, these limits replace the problem's.
  std::optional<Duration> time_limit;
  std::optional<Size> memory_limit;
};

// The settings of a search for a failing input.
struct StressSearch {
  // Searches with the same seed try the same inputs.
  uint64_t seed = 0;
  // The search ends after `max_cases` inputs or after `max_time`, whichever comes first.
  size_t max_cases = 1000;
  Duration max_time = std::chrono::minutes(1);
  // A program to use in place of the problem's reference.
  std::optional<std::filesystem::path> reference;
};

// Compiles and runs solutions in the sandbox. Any number of threads may use one Judge. Use a single Judge for
// all work, because it shares the cores among its jobs.
//
// A mistake in the arguments or in a problem's files throws UserError, and a failure of the judge or of the
// problem's programs throws JudgeError. A solution's misbehaviour is always a verdict, never an exception.
class Judge {
 public:
  // Throws UserError if this machine has no sandbox.
  explicit Judge(JudgeOptions options = {});
  // Cancels the jobs that have not ended, and waits for them.
  ~Judge();
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;

  // Loads and prepares a problem. `problem` is a problem file, a package, a folder of tests, a zip, or the
  // name of a bundled problem.
  LoadedProblem load(const std::string& problem, const LoadOptions& options = {});

  // Reads the source, starts judging it, and returns at once. Tests that can change neither the verdict nor
  // the score are skipped.
  JobHandle submit(const LoadedProblem& problem, const Source& source, Events events = {});
  // Judges the source as submit() does, but waits for the judgement.
  Judgement judge(const LoadedProblem& problem, const Source& source, Events events = {});

  // Searches for an input on which the source fails, and shrinks it. Returns nothing if no such input is
  // found. Throws UserError if the problem does not describe its input, or if the source does not compile.
  // Unlike judging, a search builds the problem's programs from their files as they are now.
  std::optional<FailingInput> stress(const LoadedProblem& problem, const Source& source,
                                     const StressSearch& search = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace judge

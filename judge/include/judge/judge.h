#pragma once

// The judge as a library. docs/library.md shows how to use it.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/job_handle.h"

namespace judge {

// A problem whose programs are built and whose tests are made. It is a snapshot, so later changes to the
// problem's files do not affect what is judged on it. It is cheap to copy, and only for the Judge that loaded
// it.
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

// A solution's source.
struct Source {
  std::filesystem::path path;       // a file or a folder; with `text`, only the file's name
  std::optional<std::string> text;  // the file's contents, if it is not on disk
  std::string language;             // such as "cpp" or "pypy"; by default the extension tells
  std::vector<std::filesystem::path> include_folders;  // for headers and Python modules
  std::vector<std::string> flags;                      // for a C or C++ compiler
};

struct JudgeOptions {
  size_t jobs = 0;  // how many programs may run at once; by default one for each physical core
  std::function<void(const std::string&)> on_notice;  // gets the warnings that the commands print
};

struct LoadOptions {
  // In place of the problem's.
  std::optional<Duration> time_limit;
  std::optional<Size> memory_limit;
};

struct StressSearch {
  uint64_t seed = 0;  // the same seed tries the same inputs
  // The search ends at whichever comes first.
  size_t max_cases = 1000;
  Duration max_time = std::chrono::minutes(1);
  std::optional<std::filesystem::path> reference;  // a program to trust in place of the problem's
};

// Compiles and runs solutions in the sandbox. Any number of threads may use one Judge. Keep it for as long as
// there is work, as it shares the cores among its jobs.
//
// A mistake in the arguments or in a problem's files throws UserError, and a failure of the judge or of a
// problem's own programs throws JudgeError. Whatever a solution does is a verdict.
class Judge {
 public:
  // Throws UserError if this machine has no sandbox.
  explicit Judge(JudgeOptions options = {});
  // Cancels the jobs that have not ended, and waits for them.
  ~Judge();
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;

  // `problem` is a problem file, a package, a folder of tests, a zip, or the name of a bundled problem.
  LoadedProblem load(const std::string& problem, const LoadOptions& options = {});

  // Reads the source, and returns at once. Tests that can change neither the verdict nor the score are
  // skipped.
  JobHandle submit(const LoadedProblem& problem, const Source& source, Events events = {});
  // The same, but it waits for the judgement.
  Judgement judge(const LoadedProblem& problem, const Source& source, Events events = {});

  // Looks for an input on which the source fails, and shrinks it. Empty if none is found. The problem has to
  // describe its input. A source that does not compile throws UserError. Unlike judging, a search builds the
  // problem's programs from their files as they are now.
  std::optional<FailingInput> stress(const LoadedProblem& problem, const Source& source,
                                     const StressSearch& search = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace judge

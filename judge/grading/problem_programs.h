#pragma once

#include "judge/grading/engine.h"

namespace judge {

// Reads the sources of the programs that go with one problem, its own and its solutions, each with the
// includes that it may have. Throws UserError.
class ProblemSources {
 public:
  ProblemSources(const LanguageTable& languages, const Problem& problem);

  [[nodiscard]] Sources own(const ProgramFile& file, bool is_solver = true) const;
  // `rivals` are the solutions judged with it, whose folders are closed to it.
  [[nodiscard]] Sources solution(const ProgramFile& file, const std::vector<ProgramFile>& rivals = {}) const;

 private:
  [[nodiscard]] const Language& language_of(const ProgramFile& file) const;

  const LanguageTable& languages_;
  const Problem& problem_;
  std::set<fs::path> own_files_;
};

// Marks the sources to be built with sanitizers, or says that their language has none.
void sanitize(const Engine& engine, Sources& sources);

// One of the problem's own programs, built. Whatever goes wrong with it is a JudgeError that names it.
class ProblemProgram {
 public:
  enum class Job { reference, brute_force, generator };

  ProblemProgram(Engine& engine, const Problem& problem, const ProgramFile& file, Job job);

  // `occasion` completes "it failed on ...".
  [[nodiscard]] std::string output(size_t worker, const Stimulus& stimulus, std::string_view occasion,
                                   const Words& arguments = {}) const;
  // Empty if it needs more than this time.
  [[nodiscard]] std::optional<std::string> output_within(Duration cpu, size_t worker,
                                                         const Stimulus& stimulus,
                                                         std::string_view occasion) const;
  // Through the cache.
  [[nodiscard]] std::string remembered_output(size_t worker, const Stimulus& stimulus,
                                              std::string_view occasion) const;

  // "the reference (solve.cpp)"
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] bool is_built_from(const ProgramFile& file) const { return real_path(file.path) == source_; }

 private:
  [[nodiscard]] std::string take_output(Execution execution, std::string_view occasion) const;

  Engine& engine_;
  fs::path source_;
  std::string title_;
  Limits limits_;
  std::shared_ptr<const Program> program_;
};

}  // namespace judge

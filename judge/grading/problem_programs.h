#pragma once

#include "judge/grading/engine.h"

namespace judge {

// Reads the sources of the programs that go with one problem, its own and its solutions, each with the
// includes that it may have. Throws UserError.
class ProblemSources {
 public:
  ProblemSources(const LanguageTable& languages, const Problem& problem);

  [[nodiscard]] Sources own(const ProgramFile& file) const;
  [[nodiscard]] Sources solution(const ProgramFile& file) const;

 private:
  [[nodiscard]] Sources gather(const ProgramFile& file, const IncludeRule& rule) const;

  const LanguageTable& languages_;
  const Problem& problem_;
  std::set<fs::path> own_files_;
};

// One of the problem's own solvers. Whatever goes wrong with it is a JudgeError that names it.
class Oracle {
 public:
  // `role` is "reference" or "brute force".
  Oracle(Engine& engine, const Problem& problem, const ProgramFile& file, std::string_view role);

  // `occasion` completes "it failed on ...".
  [[nodiscard]] std::string answer(size_t worker, const Stimulus& stimulus, std::string_view occasion) const;
  // The same, through the cache.
  [[nodiscard]] std::string remembered_answer(size_t worker, const Stimulus& stimulus,
                                              std::string_view occasion) const;

  // "the reference (solve.cpp)"
  [[nodiscard]] const std::string& title() const { return title_; }

 private:
  Engine& engine_;
  std::string title_;
  Limits limits_;
  std::shared_ptr<const Program> program_;
};

}  // namespace judge

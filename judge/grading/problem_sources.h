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

}  // namespace judge

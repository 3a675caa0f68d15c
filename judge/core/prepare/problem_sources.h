#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// Reads one of a problem's own programs, which may include any file. Throws UserError.
Sources read_problem_program(const LanguageTable& languages, const ProgramFile& file,
                             const Signature* function);

// What the problem's format runs a solution on, if it is in this language and nobody has chosen.
const Language& usual_language(const LanguageTable& languages, const Problem& problem,
                               const Language& language, std::string_view text);

// Null if the problem adds nothing to solutions in this language.
const IncludedFiles* included_with(const Problem& problem, const Language& language);

// The contents of the files that a problem adds to solutions, by the paths in its IncludedFiles.
using IncludedTexts = std::map<fs::path, std::string>;

// Reads a problem's solutions, each with the includes that it may have. The problem's own files are read only
// by the constructor. Throws UserError.
class ProblemSources {
 public:
  ProblemSources(const LanguageTable& languages, const Problem& problem);

  // `rivals` are the solutions judged with it, whose folders are closed to it.
  [[nodiscard]] Sources solution(const ProgramFile& given, const std::vector<ProgramFile>& rivals = {}) const;

  [[nodiscard]] const IncludedTexts& included_texts() const { return included_; }

 private:
  [[nodiscard]] ProgramFile as_known(const ProgramFile& file) const;
  [[nodiscard]] bool holds_only_outputs(const ProgramFile& file) const;
  [[nodiscard]] Sources read(const ProgramFile& file, const std::vector<ProgramFile>& rivals) const;
  [[nodiscard]] Sources with_included(const ProgramFile& file, Sources sources) const;
  [[nodiscard]] Sources alone(const ProgramFile& file, const std::vector<ProgramFile>& rivals) const;

  const LanguageTable& languages_;
  const Problem& problem_;
  IncludedTexts included_;
  std::set<fs::path> own_files_;  // that its programs are made of
  std::set<fs::path> closed_;     // those, its tests and its solutions
  std::set<fs::path> libraries_;  // those of the first that the user's own solutions may share
};

// Reads a program of the problem's, which may be one of its solutions. Throws UserError.
Sources program_sources(const LanguageTable& languages, const Problem& problem, const ProgramFile& file,
                        const Signature* function);

// The same for a generator, which runs on the interpreter that the problem's format means.
Sources generator_sources(const LanguageTable& languages, const Problem& problem, const ProgramFile& file);

// An error's message, without the name of the program that it is about.
std::string without_path(const UserError& error, const ProgramFile& file);

// Marks the sources to be built with sanitizers, or says that their language has none.
void sanitize(const Evaluator& evaluator, Sources& sources);

}  // namespace judge

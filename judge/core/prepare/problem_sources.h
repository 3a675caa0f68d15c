#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// Reads the sources of one of the problem's programs, which may include any file. Throws UserError.
Sources read_problem_program(const LanguageTable& languages, const ProgramFile& file,
                             const Signature* function);

// Returns the language to run a source in when nobody has chosen one. That is PyPy for a Python source if the
// problem's format means PyPy and the source can run on it, and otherwise `language`.
const Language& usual_language(const LanguageTable& languages, const Problem& problem,
                               const Language& language, std::string_view text);

// Returns the files that the problem adds to solutions in this language, or null if it adds none.
const IncludedFiles* included_with(const Problem& problem, const Language& language);

// The contents of the files that a problem adds to solutions, by the paths in its IncludedFiles.
using IncludedTexts = std::map<fs::path, std::string>;

// Reads solutions to a problem, and decides which files each may include. The problem's files are read only
// by the constructor. Throws UserError.
class ProblemSources {
 public:
  ProblemSources(const LanguageTable& languages, const Problem& problem);

  // Reads one solution. `other_solutions` are the solutions that are judged with it, and it may not include
  // files from their folders.
  [[nodiscard]] Sources solution(const ProgramFile& requested,
                                 const std::vector<ProgramFile>& other_solutions = {}) const;

  [[nodiscard]] const IncludedTexts& included_texts() const { return included_; }

 private:
  [[nodiscard]] ProgramFile with_known_settings(const ProgramFile& file) const;
  [[nodiscard]] bool contains_only_outputs(const ProgramFile& file) const;
  [[nodiscard]] Sources read(const ProgramFile& file, const std::vector<ProgramFile>& other_solutions) const;
  [[nodiscard]] Sources with_included(const ProgramFile& file, Sources sources) const;
  [[nodiscard]] Sources read_single_file(const ProgramFile& file,
                                         const std::vector<ProgramFile>& other_solutions) const;

  const LanguageTable& languages_;
  const Problem& problem_;
  IncludedTexts included_;
  // The source files of the problem's programs.
  std::set<fs::path> program_files_;
  // The files and folders that a solution may not include: the problem's programs, tests and known solutions.
  std::set<fs::path> forbidden_;
  // The files in `program_files_` that come from the user's include folders, which the user's solution may
  // include too.
  std::set<fs::path> libraries_;
};

// Reads the sources of one of the problem's programs, or of one of its solutions if `file.is_solution` is
// set. Throws UserError.
Sources program_sources(const LanguageTable& languages, const Problem& problem, const ProgramFile& file,
                        const Signature* function);

// Reads the sources of a generator, and chooses the Python interpreter that the problem's format means.
Sources generator_sources(const LanguageTable& languages, const Problem& problem, const ProgramFile& file);

// Returns an error's message, without the leading path if that is the path of `file`.
std::string without_path(const UserError& error, const ProgramFile& file);

// Marks the sources to be built with sanitizers, or tells the user that their language has none.
void sanitize(const Evaluator& evaluator, Sources& sources);

}  // namespace judge

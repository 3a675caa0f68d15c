#pragma once

// Which of a contestant's files make up one program.

#include "judge/cohort/download.h"

namespace judge {

// A file of a program, under the name by which the others know it.
struct ProgramPart {
  size_t file;  // among the contestant's
  fs::path name;
};

class ContestantFiles {
 public:
  // The arguments must outlive it. A file that turns out to be unreadable is given that flaw.
  ContestantFiles(std::vector<HandedIn>& files, const LanguageTable& languages);

  // Null if it is no source, or has a flaw.
  [[nodiscard]] const Language* language(size_t file) const;

  // Whether it could be a program's start, rather than only a helper. In a language whose programs have no
  // `main`, every file could.
  [[nodiscard]] bool can_start(size_t file, const std::optional<Signature>& function) const;

  // The start, and the headers and sources that it draws on. Where the compiler is given all files at once,
  // those of `loose` that cannot start are taken too.
  [[nodiscard]] std::vector<ProgramPart> program_from(size_t start, const std::vector<size_t>& loose,
                                                      const std::optional<Signature>& function) const;

 private:
  [[nodiscard]] const std::string& text(size_t file) const { return texts_[file]; }
  [[nodiscard]] std::optional<fs::path> name_in_use(const ProgramPart& user, const Language& language,
                                                    size_t file) const;
  [[nodiscard]] bool implements_header(const ProgramPart& header, size_t file) const;

  std::vector<HandedIn>& files_;
  const LanguageTable& languages_;
  Words texts_;                  // without comments; empty for a lone source, which needs no look
  std::vector<Words> includes_;  // of each
};

}  // namespace judge

#pragma once

// Which of a contestant's files make up one program, as far as that shows without compiling.

#include <functional>

#include "judge/commands/grade/download.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {

// A file of a program, under the name by which the others know it.
struct ProgramPart {
  size_t file;  // among the contestant's
  fs::path name;
  bool is_optional = false;  // nothing names it, but it may be needed to link
};

struct AssembledProgram {
  std::vector<ProgramPart> parts;    // the start comes first
  std::vector<size_t> alternatives;  // files of which it needs one, and it is not clear which

  [[nodiscard]] bool has(size_t file) const;
};

class ContestantFiles {
 public:
  // The arguments must outlive it. A file that turns out to be unreadable is given that flaw.
  ContestantFiles(std::vector<SubmittedFile>& files, const LanguageTable& languages);

  // Null if it is no source, or has a flaw.
  [[nodiscard]] const Language* language(size_t file) const;

  // Whether it could be a program's start, rather than only a helper. Where programs have no `main`, any file
  // could that is not seen to hold only definitions. The function must outlive this object.
  [[nodiscard]] bool can_be_entry_point(size_t file, const Signature* function) const;

  // Whether it, or a header, defines the class.
  [[nodiscard]] bool defines(size_t file, const Signature& function) const;
  // Whether it is written to be run as well as imported.
  [[nodiscard]] bool has_main_guard(size_t file) const { return mentions(code_[file], "__name__"); }
  [[nodiscard]] bool are_copies(size_t a, size_t b) const {
    return hashes_[a] == hashes_[b] && language(a) == language(b);
  }

  using Filter = std::function<bool(size_t file)>;
  // The start, and the headers and sources that it draws on: any that it includes by their path, and those
  // `in_reach` that it names otherwise. Where the compiler is given all files at once, those that are `loose`
  // and cannot start are optional parts. Throws UserError once all calls together have taken too much work.
  [[nodiscard]] AssembledProgram assemble(size_t start, const Filter& in_reach, const Filter& loose,
                                          const Signature* function) const;

 private:
  class Assembler;

  std::vector<SubmittedFile>& files_;
  const LanguageTable& languages_;
  std::vector<size_t> sources_;  // and headers
  mutable size_t steps_ = 0;
  mutable std::map<std::pair<size_t, const Signature*>, bool> starts_;
  // These are empty for a lone source, which needs no look.
  Strings code_;  // without comments
  Strings uses_;  // the part of that in which it can name another file
  Strings hashes_;
  std::vector<Strings> includes_;
  std::vector<Strings> searched_;  // the includes in angle brackets
};

}  // namespace judge

#pragma once

// Works out which of a student's files make up one program, by following includes and imports. Nothing is
// compiled, so the result is a good guess.

#include <functional>

#include "judge/commands/grade/download.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {

// One file of a program.
struct ProgramPart {
  // The file's index in its hand-in.
  size_t file;
  // The name under which the program's other files refer to this file. It can differ from the file's real
  // name, for example if Canvas has added a suffix.
  fs::path name;
  // Whether the file was added only because the program may need it to link, although nothing that is
  // required mentions it.
  bool is_optional = false;
};

// The files that make up one program.
struct AssembledProgram {
  // The program's files, with the entry point first.
  std::vector<ProgramPart> parts;
  // Two files that fit a required include or import equally well. It is empty if the program has no such
  // ambiguity.
  std::vector<size_t> alternatives;

  [[nodiscard]] bool has(size_t file) const;
};

// A scan of the sources and headers in one hand-in, which answers questions about their code. A file is
// identified by its index in the hand-in.
class ContestantFiles {
 public:
  // The arguments must outlive this object. If a file turns out to be unreadable, its `skip_reason` is set.
  ContestantFiles(std::vector<SubmittedFile>& files, const LanguageTable& languages);

  // Returns a file's language, or null if the file is not a source or has a `skip_reason`.
  [[nodiscard]] const Language* language(size_t file) const;

  // Returns whether a program could start at this source, rather than only use it as a helper. In a language
  // without `main`, every source could, unless it visibly has only definitions. A source that defines the
  // class of `function` counts too. `function` may be null, and otherwise must outlive this object.
  [[nodiscard]] bool can_be_entry_point(size_t file, const Signature* function) const;

  // Returns whether a source or header defines the class and the method of `function`.
  [[nodiscard]] bool defines(size_t file, const Signature& function) const;
  // Returns whether a Python source tests `__name__`, and so is written to be run as well as imported.
  [[nodiscard]] bool has_main_guard(size_t file) const { return mentions(code_[file], "__name__"); }
  // Returns whether two files have the same contents and the same language.
  [[nodiscard]] bool are_copies(size_t a, size_t b) const {
    return hashes_[a] == hashes_[b] && language(a) == language(b);
  }

  // A predicate on the index of a file.
  using Filter = std::function<bool(size_t file)>;
  // Collects the program that starts at `entry_point`. It gets every file that it includes by its exact path,
  // and those files that it mentions in any other way and that satisfy `is_usable`. In a language that
  // compiles all files together, sources that satisfy `may_link` and are not entry points become optional
  // parts.
  //
  // Throws UserError once all calls on this object together have exceeded a limit on their work.
  [[nodiscard]] AssembledProgram assemble(size_t entry_point, const Filter& is_usable, const Filter& may_link,
                                          const Signature* function) const;

 private:
  class Assembler;

  std::vector<SubmittedFile>& files_;
  const LanguageTable& languages_;
  // The indices of the files that are sources or headers.
  std::vector<size_t> code_files_;
  // The work that assemble() has done so far, in rough steps, to enforce its limit.
  mutable size_t steps_ = 0;
  // The results of can_be_entry_point(), by its arguments.
  mutable std::map<std::pair<size_t, const Signature*>, bool> entry_point_cache_;
  // The remaining members have one entry for each file. The entries are empty if the hand-in has only one
  // source, because there is then nothing to choose and the source is not read.

  // Each file's text, with its comments and literals blanked out.
  Strings code_;
  // The part of each file's code that can mention another file: the import statements, or all the code in a
  // language such as Java that compiles all files together. It is empty for C and C++.
  Strings import_text_;
  Strings hashes_;
  // The names in each file's `#include "..."` lines.
  std::vector<Strings> quoted_includes_;
  // The names in each file's `#include <...>` lines that could be the student's own headers.
  std::vector<Strings> angled_includes_;
};

}  // namespace judge

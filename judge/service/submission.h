#pragma once

#include <functional>

#include "judge/core/support/files.h"
#include "judge/core/toolchain/language.h"

namespace judge {

struct SubmittedFile {
  fs::path path;             // where it is on disk; empty if `load` gives its contents
  fs::path name;             // from the contestant's own folder, without what Canvas or Moodle put before it
  std::string shown;         // from the top of the download
  std::string flaw;          // why it cannot be read, if that is known
  bool is_optional = false;  // left out, if the program does not compile with it
  bool is_litter = false;    // so that it says nothing about what the contestant meant to hand in
  uint64_t size = 0;
  std::string hash;  // of its contents, if the store keeps those
  std::function<std::string()> load;

  static SubmittedFile in_memory(const std::string& name, std::string contents);
  // Throws UserError if it cannot be read, or if it is on disk and larger than the limit.
  [[nodiscard]] std::string read(Size limit) const { return load ? load() : read_file(path, limit); }
};

// One program, or one set of outputs, as a contestant or a student handed it in for one problem.
struct Submission {
  const Language* language = nullptr;
  std::vector<SubmittedFile> files;  // the one to start comes first
  std::string entry_point;           // as the Contest API gives it; or empty

  // Its files as text, by their names. One that can no longer be read is left out.
  [[nodiscard]] FileSet texts() const;
};

}  // namespace judge

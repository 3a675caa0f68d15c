#pragma once

#include <functional>

#include "judge/core/support/files.h"
#include "judge/core/toolchain/language.h"

namespace judge {

// One file that a contestant or a student handed in.
struct SubmittedFile {
  // The file's location on disk. It is empty if `load` supplies the contents.
  fs::path path;
  // The path within the contestant's folder, without the prefix that Canvas or Moodle added.
  fs::path name;
  // The path within the whole download, which reports show.
  std::string display_path;
  // Why the file cannot be read, or empty if no reason is known.
  std::string skip_reason;
  // Whether the file is left out of the build if the program does not compile with it.
  bool is_optional = false;
  // Whether the file is hidden or temporary, and so no part of what the contestant meant to hand in.
  bool is_junk = false;
  uint64_t size = 0;
  // The hash of the contents, if the store keeps them.
  std::string hash;
  std::function<std::string()> load;

  static SubmittedFile in_memory(const std::string& name, std::string contents);
  // Returns the contents. Throws UserError if the file cannot be read, or if it is on disk and larger than
  // `limit`.
  [[nodiscard]] std::string read(Size limit) const { return load ? load() : read_file(path, limit); }
};

// One program, or one set of outputs, as a contestant or a student handed it in for one problem.
struct Submission {
  const Language* language = nullptr;
  // The submission's files, with the main source first.
  std::vector<SubmittedFile> files;
  // The entry point as the Contest API gives it. It may be empty.
  std::string entry_point;

  // Returns the text of each source file, by name. A file that can no longer be read is left out.
  [[nodiscard]] FileSet texts() const;
};

}  // namespace judge

#pragma once

#include <functional>

#include "judge/core/support/files.h"
#include "judge/core/toolchain/language.h"

namespace judge {

struct SubmittedFile {
  fs::path path;  // where it is on disk; empty if `load` gives its contents
  // The path within the contestant's folder, without the prefix that Canvas or Moodle added.
  fs::path name;
  // The path within the whole download, which reports show.
  std::string shown;
  std::string skip_reason;   // why it cannot be read, if that is known
  bool is_optional = false;  // left out, if the program does not compile with it
  // Whether the file is hidden or temporary, and so no part of what the contestant meant to hand in.
  bool is_junk = false;
  uint64_t size = 0;
  // The hash of the contents, if the store keeps them.
  std::string hash;
  std::function<std::string()> load;

  static SubmittedFile in_memory(const std::string& name, std::string contents);
  // Throws UserError if it cannot be read, or if it is on disk and larger than the limit.
  [[nodiscard]] std::string read(Size limit) const { return load ? load() : read_file(path, limit); }
};

// One program, or one set of outputs, as a contestant or a student handed it in for one problem.
struct Submission {
  const Language* language = nullptr;
  std::vector<SubmittedFile> files;  // the one to start comes first
  // The entry point as the Contest API gives it. It may be empty.
  std::string entry_point;

  // Its files as text, by their names. One that can no longer be read is left out.
  [[nodiscard]] FileSet texts() const;
};

}  // namespace judge

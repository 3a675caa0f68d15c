#pragma once

#include <memory>
#include <optional>

#include "judge/core/support/archive.h"

namespace judge {

// Writes a new folder, or a zip file if the path ends in .zip. The files go into a temporary folder, and
// appear at the path only when finish() is called.
class PackageWriter {
 public:
  // Throws UserError if anything other than an empty folder exists at the path.
  explicit PackageWriter(const fs::path& path);

  // Adds one file, or a set of files below a folder. The scripts that other judges run, such as `build` and
  // `run`, are made executable. These functions and finish() throw JudgeError.
  void add(const fs::path& name, std::string_view bytes);
  void add(const fs::path& folder, const FileSet& files);
  void finish();

 private:
  fs::path path_;
  // The temporary folder. It lies beside `path_`, so that finish() only has to rename.
  std::unique_ptr<TemporaryFolder> temporary_folder_;
  // The unfinished folder or zip file, inside the temporary folder.
  fs::path partial_;
  std::optional<ZipWriter> zip_;
};

}  // namespace judge

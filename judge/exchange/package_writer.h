#pragma once

#include <memory>
#include <optional>

#include "judge/core/support/archive.h"

namespace judge {

// A new folder or zip file, which is put in its place only by finish().
class PackageWriter {
 public:
  // Throws UserError if something other than an empty folder is there.
  explicit PackageWriter(const fs::path& path);

  // These throw JudgeError. The scripts that other judges start are made executable.
  void add(const fs::path& name, std::string_view bytes);
  void add(const fs::path& folder, const FileSet& files);
  void finish();

 private:
  fs::path path_;
  std::unique_ptr<TemporaryFolder> beside_;
  fs::path partial_;
  std::optional<ZipWriter> zip_;
};

}  // namespace judge

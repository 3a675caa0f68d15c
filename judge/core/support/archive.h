#pragma once

// Zip files, which may be hostile.

#include <memory>

#include "judge/core/support/blob.h"
#include "judge/core/support/files.h"

struct archive;

namespace judge {

constexpr size_t kMaxArchiveEntries = 250'000;
constexpr Size kMaxArchiveEntrySize = gib(1);
constexpr Size kMaxArchiveSize = gib(4);  // unpacked

// By its first bytes, whatever it is called.
bool is_zip(const fs::path& file);

// The entries' paths, without the litter that archivers add. Throws UserError if one leads out of the
// archive, or they pass the limits above.
std::vector<fs::path> list_zip(const fs::path& file, Size most = kMaxArchiveSize);

// Unpacks those entries into an empty folder. Nothing is written outside it, but a symbolic link is made as
// it stands: check where one leads before reading through it. Returns the bytes written. Throws UserError.
Size unpack_zip(const fs::path& file, const fs::path& folder, Size most = kMaxArchiveSize);

// The plain files of a zip that is in memory. `scratch` is an empty folder to work in. Throws UserError.
FileSet files_of_zip(std::string_view bytes, const fs::path& scratch, Size most);
// The other way round. Throws JudgeError.
Blob zip_of(const BlobSet& files, const fs::path& scratch);

// The same entries give the same bytes. Throws JudgeError.
class ZipWriter {
 public:
  explicit ZipWriter(const fs::path& file);

  void add(const std::string& name, std::string_view bytes, mode_t permissions);
  void close();

 private:
  void require(bool succeeded) const;

  fs::path file_;
  std::unique_ptr<archive, int (*)(archive*)> zip_;
};

}  // namespace judge

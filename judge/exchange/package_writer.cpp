#include "judge/exchange/package_writer.h"

#include <fcntl.h>

#include <cstdio>

#include "judge/core/support/error.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge {

PackageWriter::PackageWriter(const fs::path& path) : path_(real_path(path)) {
  const bool as_zip = lower_case(path_.extension().native()) == ".zip";
  std::error_code error;
  if (entry_exists(path_) && (as_zip || !is_folder(path_) || !fs::is_empty(path_, error)))
    throw UserError({path}, "this exists already; nothing was written");
  create_folder(path.parent_path());
  temporary_folder_ = std::make_unique<TemporaryFolder>(path_.parent_path() / ".judge-partial-");
  partial_ = temporary_folder_->path() / path_.filename();
  if (as_zip) zip_.emplace(partial_);
}

void PackageWriter::add(const fs::path& name, std::string_view bytes) {
  throw_if_interrupted();
  const mode_t permissions =
      has_item({"build", "run", "setup.sh", "run_autograder"}, name.filename().native()) ? 0755 : 0644;
  if (zip_) return zip_->add(name, bytes, permissions);
  make_folders((partial_ / name).parent_path(), 0755);
  write_file(partial_ / name, bytes, permissions);
}

void PackageWriter::add(const fs::path& folder, const FileSet& files) {
  for (const auto& [name, bytes] : files) add(folder / name, bytes);
}

void PackageWriter::finish() {
  if (zip_) zip_->close();
  check(std::rename(partial_.c_str(), path_.c_str()), "cannot write " + path_.native());
}

}  // namespace judge

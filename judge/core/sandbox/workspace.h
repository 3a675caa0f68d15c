#pragma once

#include <memory>
#include <string_view>

#include "judge/core/support/fd.h"
#include "judge/core/support/files.h"

namespace judge {

// The judge's private temporary folder, which holds scratch folders and built programs where the sandbox's
// user can reach them. Creating a workspace also removes the workspaces that killed judges left behind.
class Workspace {
 public:
  Workspace();

  // Who, besides the judge, may use a new folder.
  enum class Access { judge_only, sandbox_reads, sandbox_writes };
  [[nodiscard]] std::unique_ptr<TemporaryFolder> new_folder(std::string_view name, Access access) const;

  [[nodiscard]] const fs::path& path() const { return folder_.path(); }

  // Throws ShortageError if the folder's disk is full, or if the folder is gone and cannot be made again.
  void require_usable() const;

 private:
  void lock_and_share() const;
  void restore_if_removed() const;

  // An flock on the folder, held for the workspace's lifetime, which tells other judges that the folder is in
  // use.
  mutable Fd lock_;
  TemporaryFolder folder_;
};

}  // namespace judge

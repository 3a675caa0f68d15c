#pragma once

#include <memory>
#include <string_view>

#include "judge/support/fd.h"
#include "judge/support/files.h"

namespace judge {

// The judge's private temporary folder: scratch folders and staged programs, at a place that the sandbox's
// user can reach. Starting one also removes those that killed judges left behind.
class Workspace {
 public:
  Workspace();

  // Who, besides the judge, may use a new folder.
  enum class Access { judge_only, sandbox_reads, sandbox_writes };
  [[nodiscard]] std::unique_ptr<TemporaryFolder> new_folder(std::string_view name, Access access) const;

  [[nodiscard]] const fs::path& path() const { return folder_.path(); }

 private:
  Fd lock_;  // Held for life: tells other judges that the folder is in use.
  TemporaryFolder folder_;
};

}  // namespace judge

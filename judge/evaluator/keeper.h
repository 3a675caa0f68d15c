#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "judge/sandbox/workspace.h"

namespace judge {

// Bytes kept for later, in memory or in a file.
class Kept {
 public:
  [[nodiscard]] Blob blob() const;
  [[nodiscard]] std::string load() const { return blob().text(); }
  [[nodiscard]] size_t size() const { return size_; }

 private:
  friend class Keeper;
  Blob bytes_;
  fs::path file_;
  size_t size_ = 0;
};

// Keeps test data in memory up to a fixed total for the process, and the rest in the workspace. Safe for
// several threads. What it keeps lasts as long as it does.
class Keeper {
 public:
  explicit Keeper(const Workspace& workspace)
      : folder_(workspace.new_folder("tests", Workspace::Access::judge_only)) {}
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper();

  Kept keep(Blob bytes);

 private:
  std::unique_ptr<TemporaryFolder> folder_;
  std::atomic<uint64_t> in_memory_ = 0;
  std::atomic<uint64_t> files_ = 0;
};

}  // namespace judge

#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/core/support/blob.h"
#include "judge/core/support/files.h"

namespace judge {

// Files by key on disk, shared by threads and by several judges at once. Entries are written atomically and
// carry a checksum; a damaged one is a miss. The least recently used go when the size limit is passed.
// A cache that cannot be written is only slow: see write_failure().
class Cache : boost::noncopyable {
 public:
  enum class Section { builds, answers, headers, tests };
  struct Contents {
    std::string section;
    size_t entries = 0;
    Size size;
  };

  Cache(fs::path folder, Size limit) : folder_(std::move(folder)), limit_(limit) {}
  ~Cache();

  // The user's cache, limited by JUDGE_CACHE_LIMIT.
  static Cache for_user();

  // A key is a hash from hash_of().
  [[nodiscard]] std::optional<Blob> get(Section shelf, const std::string& key) const;
  void put(Section shelf, const std::string& key, const Blob& bytes);

  // Large test data has a read-only file to itself, for programs to read: see Blob::reopen(). `bytes` are put
  // there if they are missing, unless they are null. Null if it is not there, or would take all that is in
  // use past two thirds of the limit: tests that filled the cache would push out the first of them, and so
  // never be found.
  std::shared_ptr<const Blob> share(const std::string& hash, size_t size, const Blob* bytes);

  // For files too large to hash at each use, which others open by name. Damage is noticed by a changed size
  // or modification time.
  [[nodiscard]] std::optional<fs::path> get_file(Section shelf, const std::string& key) const;
  void put_file(Section shelf, const std::string& key, const Blob& bytes);
  void erase(Section shelf, const std::string& key);

  [[nodiscard]] std::vector<Contents> contents() const;
  void clear();

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] Size limit() const { return limit_; }
  // Why a write failed, if one did.
  [[nodiscard]] std::optional<std::string> write_failure() const;

 private:
  [[nodiscard]] fs::path path_of(Section shelf, const std::string& key) const;
  bool store(const fs::path& path, std::string_view head, const Blob& body, mode_t permissions = 0644);
  void account();

  fs::path folder_;
  Size limit_;
  std::atomic<uint64_t> unaccounted_bytes_ = 0;
  mutable std::mutex mutex_;
  std::optional<std::string> write_failure_;
  std::map<std::string, std::weak_ptr<const Blob>> in_use_;  // by hash
};

}  // namespace judge

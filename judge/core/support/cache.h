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

// A key-value store on disk, which threads and several judge processes can share. Entries are written
// atomically and carry a checksum, and a damaged entry counts as a miss. When the cache exceeds its size
// limit, the least recently used entries are evicted. A failed write is not an error and only makes the judge
// slower; see write_failure().
class Cache : boost::noncopyable {
 public:
  // The kinds of entry. Each section is a subfolder of the cache.
  enum class Section { builds, answers, headers, tests };
  // The number and total size of the entries in one section.
  struct Contents {
    std::string section;
    size_t entries = 0;
    Size size;
  };

  Cache(fs::path folder, Size limit) : folder_(std::move(folder)), limit_(limit) {}
  ~Cache();

  // Returns the cache in the user's cache folder, with the size limit that JUDGE_CACHE_LIMIT sets.
  static Cache for_user();

  // Returns the entry, or nullopt if it is missing or damaged. Every key must be a hash from hash_of().
  [[nodiscard]] std::optional<Blob> get(Section section, const std::string& key) const;
  void put(Section section, const std::string& key, const Blob& bytes);

  // Returns large test data as a read-only file of its own, which programs can read without a copy (see
  // Blob::reopen()). If the file is missing or damaged, it is written from `bytes`, unless `bytes` is null.
  //
  // Returns null if the file is not available, or if the shared data in use would exceed two thirds of the
  // size limit. Tests that filled the whole cache would evict the earliest of them, and so would never be
  // found again.
  std::shared_ptr<const Blob> share(const std::string& hash, size_t size, const Blob* bytes);

  // get_file() and put_file() are for files that are too large to hash at each use, and that other programs
  // open by path. Damage is detected by a change of size or modification time.
  [[nodiscard]] std::optional<fs::path> get_file(Section section, const std::string& key) const;
  void put_file(Section section, const std::string& key, const Blob& bytes);
  void erase(Section section, const std::string& key);

  [[nodiscard]] std::vector<Contents> contents() const;
  void clear();

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] Size limit() const { return limit_; }
  // Returns the error message of the latest write that failed, or nullopt if none has.
  [[nodiscard]] std::optional<std::string> write_failure() const;

 private:
  [[nodiscard]] fs::path path_of(Section section, const std::string& key) const;
  bool store(const fs::path& path, std::string_view head, const Blob& body, mode_t permissions = 0644);
  void update_ledger();

  fs::path folder_;
  Size limit_;
  // The number of bytes stored since the last update_ledger().
  std::atomic<uint64_t> unaccounted_bytes_ = 0;
  mutable std::mutex mutex_;
  std::optional<std::string> write_failure_;
  // The blobs that share() has handed out, by their hash.
  std::map<std::string, std::weak_ptr<const Blob>> in_use_;
};

}  // namespace judge

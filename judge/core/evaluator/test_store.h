#pragma once

#include <memory>
#include <mutex>

#include "judge/core/sandbox/workspace.h"
#include "judge/core/support/cache.h"

namespace judge {

// The hash and size that identify some bytes.
struct Digest {
  std::string hash;
  uint64_t size = 0;

  static Digest of(const Blob& bytes);
};

// An input, an answer or another file of a test. It is cheap to copy, and keeps only very small contents in
// memory.
class TestData {
 public:
  TestData();
  TestData(Digest digest, std::shared_ptr<const Blob> bytes)
      : digest_(std::move(digest)), bytes_(std::move(bytes)) {}

  [[nodiscard]] const Digest& digest() const { return digest_; }
  [[nodiscard]] size_t size() const { return digest_.size; }
  // Returns the contents. Throws JudgeError if they cannot be read.
  [[nodiscard]] Blob blob() const;
  [[nodiscard]] std::string text() const { return blob().text(); }

 private:
  friend class TestStore;

  Digest digest_;
  // The contents, if they are very small or are a mapped file of the cache.
  std::shared_ptr<const Blob> bytes_;
  // If `bytes_` is null, the contents are in this temporary file, at `offset_`.
  std::shared_ptr<const Fd> spool_;
  size_t offset_ = 0;
};

// Stores the test data of one problem. The TestData that it returns stays valid after the store is destroyed,
// and after the cache evicts the entry. It is thread-safe, and throws JudgeError if it cannot write.
class TestStore {
 public:
  TestStore(Cache& cache, const Workspace& workspace) : cache_(cache), workspace_(workspace) {}

  // Stores the bytes for as long as the returned TestData lives, without caching them.
  TestData keep(const Blob& bytes) { return hold(Digest::of(bytes), bytes); }

  // Stores the bytes and also caches them, together with `note`. `key` must be a hash of everything that went
  // into making the bytes.
  TestData remember(Cache::Section section, const std::string& key, const Blob& bytes,
                    const std::string& note = "");
  // Returns the bytes that remember() cached under `key`, if they are still there. If `note` is not null, it
  // receives their note.
  std::optional<TestData> find(Cache::Section section, const std::string& key, std::string* note = nullptr);

 private:
  TestData hold(Digest digest, const Blob& bytes);

  Cache& cache_;
  const Workspace& workspace_;
  std::mutex mutex_;
  // An unlinked temporary file, to which the contents are appended.
  std::shared_ptr<const Fd> spool_;
  size_t spooled_ = 0;
};

}  // namespace judge

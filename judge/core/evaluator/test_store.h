#pragma once

#include <memory>
#include <mutex>

#include "judge/core/sandbox/workspace.h"
#include "judge/core/support/cache.h"

namespace judge {

// Names some bytes.
struct Digest {
  std::string hash;
  uint64_t size = 0;

  static Digest of(const Blob& bytes);
};

// An input, an answer or another file of a test. It is cheap to copy, and takes up hardly any memory.
class TestData {
 public:
  TestData();
  TestData(Digest digest, std::shared_ptr<const Blob> bytes)
      : digest_(std::move(digest)), bytes_(std::move(bytes)) {}

  [[nodiscard]] const Digest& digest() const { return digest_; }
  [[nodiscard]] size_t size() const { return digest_.size; }
  // Throws JudgeError.
  [[nodiscard]] Blob blob() const;
  [[nodiscard]] std::string text() const { return blob().text(); }

 private:
  friend class TestStore;

  Digest digest_;
  std::shared_ptr<const Blob> bytes_;  // if they are very few, or a file of the cache
  std::shared_ptr<const Fd> spool_;    // otherwise
  size_t offset_ = 0;
};

// Holds the tests of one problem. What it hands out outlasts it, and the cache's evictions too. Safe for
// several threads. Throws JudgeError.
class TestStore {
 public:
  TestStore(Cache& cache, const Workspace& workspace) : cache_(cache), workspace_(workspace) {}

  // Only for as long as the result lives.
  TestData keep(const Blob& bytes) { return hold(Digest::of(bytes), bytes); }

  // Also in the cache, under a key of all that went into making them. `note` is kept with them.
  TestData remember(Cache::Section shelf, const std::string& key, const Blob& bytes,
                    const std::string& note = "");
  std::optional<TestData> find(Cache::Section shelf, const std::string& key, std::string* note = nullptr);

 private:
  TestData hold(Digest digest, const Blob& bytes);

  Cache& cache_;
  const Workspace& workspace_;
  std::mutex mutex_;
  std::shared_ptr<const Fd> spool_;  // a file without a name
  size_t spooled_ = 0;
};

}  // namespace judge

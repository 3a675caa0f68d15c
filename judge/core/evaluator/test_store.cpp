#include "judge/core/evaluator/test_store.h"

#include <fcntl.h>

#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"

namespace judge {

Digest Digest::of(const Blob& bytes) { return {hash_of({}, &bytes), bytes.size()}; }

TestData::TestData() {
  static const TestData kNothing(Digest::of({}), std::make_shared<const Blob>());
  *this = kNothing;
}

Blob TestData::blob() const {
  std::optional<Blob> bytes = spool_ ? Blob::of_file(spool_->get(), size(), offset_) : *bytes_;
  if (!bytes) throw_system_error("cannot read a test");
  return std::move(*bytes);
}

TestData TestStore::hold(Digest digest, const Blob& bytes) {
  constexpr size_t kMaxInMemory = 256;
  if (bytes.size() <= kMaxInMemory) return {std::move(digest), std::make_shared<const Blob>(bytes.text())};
  const std::string failure = "cannot write the tests in " + workspace_.path().native();
  const std::scoped_lock lock(mutex_);
  if (!spool_) {
    std::string name = workspace_.path() / "tests-XXXXXX";
    spool_ = std::make_shared<const Fd>(check(::mkostemp(name.data(), O_CLOEXEC), failure));
    ::unlink(name.c_str());
  }
  if (::lseek(spool_->get(), static_cast<off_t>(spooled_), SEEK_SET) < 0 || !bytes.write_to(spool_->get()))
    throw_system_error(failure);
  TestData data(std::move(digest), nullptr);
  data.spool_ = spool_;
  data.offset_ = std::exchange(spooled_, spooled_ + bytes.size());
  return data;
}

TestData TestStore::remember(Cache::Section section, const std::string& key, const Blob& bytes,
                             const std::string& note) {
  const Digest digest = Digest::of(bytes);
  // Small contents go into the cache entry itself. Large contents go into a separate file, which is named by
  // their hash.
  const bool large = bytes.size() > Blob::kChunkSize;
  const auto shared = large ? cache_.share(digest.hash, digest.size, &bytes) : nullptr;
  if (shared || !large)
    cache_.put(section, key,
               Packer()(digest.hash, digest.size, note, large ? std::string() : bytes.text()).bytes());
  return shared ? TestData(digest, shared) : hold(digest, bytes);
}

std::optional<TestData> TestStore::find(Cache::Section section, const std::string& key, std::string* note) {
  const std::optional<Blob> entry = cache_.get(section, key);
  if (!entry) return std::nullopt;
  Digest digest;
  std::string cached_note;
  std::string bytes;
  Unpacker{*entry}(digest.hash, digest.size, cached_note, bytes);
  const bool large = bytes.size() != digest.size;
  const auto shared = large ? cache_.share(digest.hash, digest.size, nullptr) : nullptr;
  if (large && !shared) return std::nullopt;
  if (note != nullptr) *note = std::move(cached_note);
  return shared ? TestData(digest, shared) : hold(digest, std::move(bytes));
}

}  // namespace judge

#include "judge/evaluator/test_store.h"

#include <fcntl.h>

#include "judge/support/hash.h"
#include "judge/support/pack.h"

namespace judge {

Content Content::of(const Blob& bytes) { return {hash_of({}, &bytes), bytes.size()}; }

TestData::TestData() {
  static const Content kNothing = Content::of({});
  content_ = kNothing;
}

Blob TestData::blob() const {
  std::optional<Blob> bytes = spool_ ? Blob::of_file(spool_->get(), size(), offset_) : bytes_;
  if (!bytes) throw JudgeError(with_errno("cannot read a test"));
  return std::move(*bytes);
}

TestData TestStore::hold(Content content, const Blob& bytes) {
  constexpr size_t kMostInMemory = 256;
  TestData data;
  data.content_ = std::move(content);
  if (bytes.size() <= kMostInMemory) {
    data.bytes_ = bytes.text();
    return data;
  }
  const std::string failure = "cannot write the tests in " + workspace_.path().native();
  const std::scoped_lock lock(mutex_);
  if (!spool_) {
    std::string name = workspace_.path() / "tests-XXXXXX";
    spool_ = std::make_shared<const Fd>(check(::mkostemp(name.data(), O_CLOEXEC), failure));
    ::unlink(name.c_str());
  }
  if (::lseek(spool_->get(), static_cast<off_t>(spooled_), SEEK_SET) < 0 || !bytes.write_to(spool_->get()))
    throw JudgeError(with_errno(failure));
  data.spool_ = spool_;
  data.offset_ = std::exchange(spooled_, spooled_ + bytes.size());
  return data;
}

std::optional<TestData> TestStore::share(const Content& content, const Blob* bytes) {
  std::unique_lock lock(mutex_);
  if (const auto found = shared_.find(content.hash); found != shared_.end()) return found->second;
  // A problem that filled the cache would push out its own first tests, and so never find any.
  if (shared_bytes_ + content.size > cache_.limit().bytes / 3 * 2) return std::nullopt;
  shared_bytes_ += content.size;
  lock.unlock();
  std::optional<Blob> file = cache_.get_shared(Cache::Shelf::tests, content.hash);
  if (!file && bytes != nullptr) {
    cache_.put_shared(Cache::Shelf::tests, content.hash, *bytes);
    file = cache_.get_shared(Cache::Shelf::tests, content.hash);
  }
  lock.lock();
  if (!file) {
    shared_bytes_ -= content.size;
    return std::nullopt;
  }
  TestData& data = shared_[content.hash];
  data.content_ = content;
  data.bytes_ = std::move(*file);
  return data;
}

TestData TestStore::remember(Cache::Shelf shelf, const std::string& key, const Blob& bytes,
                             const std::string& note) {
  const Content content = Content::of(bytes);
  const bool large = bytes.size() > Blob::kPiece;
  const std::optional<TestData> shared = large ? share(content, &bytes) : std::nullopt;
  if (shared || !large)
    cache_.put(shelf, key,
               Packer()(content.hash, content.size, note, large ? std::string() : bytes.text()).bytes());
  return shared ? *shared : hold(content, bytes);
}

std::optional<TestData> TestStore::find(Cache::Shelf shelf, const std::string& key, std::string* note) {
  const std::optional<Blob> entry = cache_.get(shelf, key);
  if (!entry) return std::nullopt;
  Content content;
  std::string its_note;
  std::string bytes;
  Unpacker{*entry}(content.hash, content.size, its_note, bytes);
  std::optional<TestData> data =
      bytes.size() == content.size ? hold(content, std::move(bytes)) : share(content, nullptr);
  if (data && note != nullptr) *note = std::move(its_note);
  return data;
}

}  // namespace judge

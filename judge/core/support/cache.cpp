#include "judge/core/support/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ctime>

#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr std::array<const char*, 4> kSectionNames{"builds", "answers", "headers", "tests"};
constexpr uint64_t kDiskBlockSize = 4096;
constexpr Size kMaxEntrySize = gib(2);
// The ledger is a file with the cache's running total of bytes, so that most runs need not list the whole
// cache.
constexpr const char* kLedgerName = "usage";
// A file from share() or put_file() has this suffix. The ordinary entry with the same key holds the checksum
// or stamp that validates the file.
constexpr std::string_view kBulkSuffix = ".bulk";

// A file in the cache, with the disk space that it takes and its access time in seconds and nanoseconds.
struct StoredFile {
  fs::path path;
  uint64_t bytes;
  std::pair<time_t, long> last_used;
};

uint64_t size_on_disk(uint64_t bytes) {
  return (bytes + kDiskBlockSize - 1) / kDiskBlockSize * kDiskBlockSize;
}

std::vector<StoredFile> list_section(const fs::path& folder) {
  std::vector<StoredFile> files;
  for (const std::string& name : names_in(folder)) {
    struct stat status {};
    const fs::path path = folder / name;
    if (::lstat(path.c_str(), &status) != 0) continue;
    files.push_back({path,
                     size_on_disk(static_cast<uint64_t>(status.st_size)),
                     {status.st_atim.tv_sec, status.st_atim.tv_nsec}});
  }
  return files;
}

// Sets the file's access time, which orders evictions, unless it is less than an hour old. The cache has to
// do this itself, because many file systems do not update access times.
void mark_used(const fs::path& path, const struct stat& status) {
  constexpr time_t kPrecisionSeconds = 3600;
  if (std::time(nullptr) - status.st_atime < kPrecisionSeconds) return;
  const std::array<timespec, 2> times{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
  ::utimensat(AT_FDCWD, path.c_str(), times.data(), 0);
}

// Marks the file as used, and returns its size and modification time as text. Returns nullopt if the file is
// missing.
std::optional<std::string> stamp_of(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  mark_used(path, status);
  return std::to_string(status.st_size) + " " + std::to_string(status.st_mtim.tv_sec) + " " +
         std::to_string(status.st_mtim.tv_nsec);
}

// Deletes the least recently used files until at most `target` bytes remain. Returns the bytes that remain.
uint64_t evict_down_to(const fs::path& folder, uint64_t target) {
  std::vector<StoredFile> files;
  uint64_t total = 0;
  for (const char* section : kSectionNames) {
    for (StoredFile& file : list_section(folder / section)) {
      total += file.bytes;
      files.push_back(std::move(file));
    }
  }
  std::ranges::sort(files,
                    [](const StoredFile& a, const StoredFile& b) { return a.last_used < b.last_used; });
  for (const StoredFile& file : files) {
    if (total <= target) break;
    if (::unlink(file.path.c_str()) == 0) total -= file.bytes;
  }
  return total;
}

}  // namespace

Cache Cache::for_user() {
  const std::string text = environment_variable("JUDGE_CACHE_LIMIT").value_or("2GiB");
  const std::optional<Size> limit = parse_size(text);
  if (!limit) throw UserError("JUDGE_CACHE_LIMIT: expected a size such as 2GiB, found " + quote(text));
  return {cache_folder(), *limit};
}

Cache::~Cache() { update_ledger(); }

fs::path Cache::path_of(Section section, const std::string& key) const {
  return folder_.native() + "/" + kSectionNames.at(static_cast<size_t>(section)) + "/" + key;
}

std::optional<Blob> Cache::get(Section section, const std::string& key) const {
  const fs::path path = path_of(section, key);
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) return std::nullopt;
  const std::optional<Blob> entry = Blob::of_file(file.get(), kMaxEntrySize.bytes);
  if (!entry || entry->size() < kChecksumLength) return std::nullopt;
  Blob bytes = entry->from(kChecksumLength);
  if (!entry->view().starts_with(checksum_of(key, bytes))) return std::nullopt;
  mark_used(path, status);
  return bytes;
}

void Cache::put(Section section, const std::string& key, const Blob& bytes) {
  store(path_of(section, key), checksum_of(key, bytes), bytes);
}

std::shared_ptr<const Blob> Cache::share(const std::string& hash, size_t size, const Blob* bytes) {
  std::unique_lock lock(mutex_);
  if (std::shared_ptr<const Blob> existing = in_use_[hash].lock()) return existing;
  // Add the sizes of the blobs that are still in use to `size`, and forget the other blobs.
  std::erase_if(in_use_, [&](const auto& entry) {
    const std::shared_ptr<const Blob> other = entry.second.lock();
    size += other ? other->size() : 0;
    return !other;
  });
  lock.unlock();
  if (size > limit_.bytes / 3 * 2) return nullptr;
  const fs::path path = path_of(Section::tests, hash) += kBulkSuffix;
  const std::optional<Blob> checksum = get(Section::tests, hash);
  std::optional<Blob> file = checksum && stamp_of(path) ? Blob::of_read_only_file(path) : std::nullopt;
  if (!file || checksum_of(hash, *file) != checksum->view()) {
    if (bytes == nullptr || !store(path, "", *bytes, 0444)) return nullptr;
    put(Section::tests, hash, checksum_of(hash, *bytes));
    file = Blob::of_read_only_file(path);
    if (!file) return nullptr;
  }
  auto shared = std::make_shared<const Blob>(std::move(*file));
  lock.lock();
  in_use_[hash] = shared;
  return shared;
}

std::optional<fs::path> Cache::get_file(Section section, const std::string& key) const {
  fs::path path = path_of(section, key) += kBulkSuffix;
  const std::optional<Blob> stamp = get(section, key);
  if (!stamp || stamp->view() != stamp_of(path)) return std::nullopt;
  return path;
}

void Cache::put_file(Section section, const std::string& key, const Blob& bytes) {
  const fs::path path = path_of(section, key) += kBulkSuffix;
  if (store(path, "", bytes)) put(section, key, stamp_of(path).value_or(""));
}

void Cache::erase(Section section, const std::string& key) {
  ::unlink(path_of(section, key).c_str());
  ::unlink((path_of(section, key) += kBulkSuffix).c_str());
}

// Writes `head` and then `body` to `path` atomically. On failure, records write_failure_ and returns false.
bool Cache::store(const fs::path& path, std::string_view head, const Blob& body, mode_t permissions) {
  std::string temporary = path.string() + ".XXXXXX";
  try {
    make_folders(path.parent_path(), S_IRWXU);
    const Fd file(check(::mkostemp(temporary.data(), O_CLOEXEC), "cannot write in " + folder_.string()));
    // The folder's permissions keep other users out. The file itself is readable by all, so that a hard link
    // to it can be given to a sandbox that runs as another user.
    const bool written =
        ::fchmod(file.get(), permissions) == 0 && write_all(file.get(), head) && body.write_to(file.get());
    if (is_folder(path)) remove_folder(path);
    // ENOENT is not a failure: the temporary file may have been evicted in the meantime.
    if (!written || (::rename(temporary.c_str(), path.c_str()) != 0 && errno != ENOENT))
      throw_system_error("cannot write in " + folder_.string());
  } catch (const JudgeError& error) {
    ::unlink(temporary.c_str());
    const std::scoped_lock lock(mutex_);
    write_failure_ = error.what();
    return false;
  }
  const uint64_t unaccounted = unaccounted_bytes_ += size_on_disk(head.size() + body.size());
  if (unaccounted > limit_.bytes / 16) update_ledger();
  return true;
}

// Adds the newly stored bytes to the ledger. If the total exceeds the limit, evicts files until three
// quarters of the limit remain.
void Cache::update_ledger() {
  const uint64_t added = unaccounted_bytes_.exchange(0);
  if (added == 0) return;
  const Fd ledger(::open((folder_ / kLedgerName).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!ledger || ::flock(ledger.get(), LOCK_EX) != 0) return;
  const uint64_t recorded = std::strtoull(read_up_to(ledger.get(), 32).value_or("").c_str(), nullptr, 10);
  uint64_t total = std::min(recorded, limit_.bytes) + added;
  // A new or damaged ledger has no total, so the files have to be counted.
  if (recorded == 0) total = evict_down_to(folder_, limit_.bytes);
  if (total > limit_.bytes) total = evict_down_to(folder_, limit_.bytes / 4 * 3);
  if (::ftruncate(ledger.get(), 0) == 0 && ::lseek(ledger.get(), 0, SEEK_SET) == 0) {
    std::ignore = write_all(ledger.get(), std::to_string(total));
  }
}

std::vector<Cache::Contents> Cache::contents() const {
  std::vector<Contents> result;
  for (const char* section : kSectionNames) {
    Contents& contents = result.emplace_back(Contents{section});
    for (const StoredFile& file : list_section(folder_ / section)) {
      if (!file.path.has_extension()) ++contents.entries;
      contents.size.bytes += file.bytes;
    }
  }
  return result;
}

void Cache::clear() {
  for (const char* section : kSectionNames) {
    if (!remove_folder(folder_ / section)) throw_system_error("cannot empty " + folder_.string());
  }
  ::unlink((folder_ / kLedgerName).c_str());
}

std::optional<std::string> Cache::write_failure() const {
  const std::scoped_lock lock(mutex_);
  return write_failure_;
}

}  // namespace judge

#include "judge/core/support/blob.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

namespace judge {

// Owns a read-only memory mapping of a file.
struct Blob::Mapping : boost::noncopyable {
  Mapping(void* address, size_t length, const struct stat& status)
      : start(address), size(length), file(status) {}
  ~Mapping() { ::munmap(start, size); }

  void* start;
  size_t size;
  struct stat file;
  // The file's path, if the blob came from of_read_only_file(). It is empty otherwise.
  std::string path;
};

Blob::Blob(std::string bytes) : text_(std::make_shared<const std::string>(std::move(bytes))), view_(*text_) {}

std::optional<Blob> Blob::of_file(int descriptor, size_t max_bytes, size_t offset) {
  struct stat status {};
  if (::fstat(descriptor, &status) != 0) return std::nullopt;
  const size_t size = std::min(max_bytes, std::max(offset, static_cast<size_t>(status.st_size)) - offset);
  const size_t page_offset = offset % static_cast<size_t>(::getpagesize());
  void* start = MAP_FAILED;
  if (size > kChunkSize) {
    start = ::mmap(nullptr, page_offset + size, PROT_READ, MAP_PRIVATE, descriptor,
                   static_cast<off_t>(offset - page_offset));
  }
  // A small file, or a file that cannot be mapped, is read into memory instead.
  if (start == MAP_FAILED) {
    std::string bytes(size, '\0');
    const ssize_t count = ::pread(descriptor, bytes.data(), size, static_cast<off_t>(offset));
    if (count >= 0 && count != std::ssize(bytes)) errno = EIO;
    return count == std::ssize(bytes) ? std::optional(Blob(std::move(bytes))) : std::nullopt;
  }
  Blob blob;
  blob.mapping_ = std::make_shared<Mapping>(start, page_offset + size, status);
  blob.view_ = {static_cast<const char*>(start) + page_offset, size};
  return blob;
}

std::optional<Blob> Blob::of_read_only_file(const std::string& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::optional<Blob> blob = file ? of_file(file.get(), SIZE_MAX) : std::nullopt;
  if (blob && blob->mapping_) blob->mapping_->path = path;
  return blob;
}

Fd Blob::reopen() const {
  if (!mapping_ || mapping_->path.empty() || size() != mapping_->size) return {};
  Fd file(::open(mapping_->path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat now {};
  // Comparing inode numbers is safe, because the mapping keeps the number from being reused. The mode is
  // checked because some file systems do not store permissions.
  const bool is_same_file = file && ::fstat(file.get(), &now) == 0 && now.st_dev == mapping_->file.st_dev &&
                            now.st_ino == mapping_->file.st_ino && (now.st_mode & ALLPERMS) == 0444;
  return is_same_file ? std::move(file) : Fd();
}

std::string Blob::text() const {
  std::string copy(view_);
  release();
  return copy;
}

Blob Blob::from(size_t offset) const {
  Blob rest = *this;
  rest.view_ = view_.substr(offset);
  return rest;
}

void Blob::release() const {
  if (is_mapped()) ::madvise(mapping_->start, mapping_->size, MADV_DONTNEED);
}

void Blob::for_each_chunk(const std::function<void(std::string_view)>& consume) const {
  for (size_t at = 0; at < size(); at += kChunkSize) {
    consume(view_.substr(at, kChunkSize));
    release();
  }
}

bool Blob::write_to(int descriptor) const {
  int first_error = 0;
  for_each_chunk([&](std::string_view chunk) {
    if (first_error == 0 && !write_all(descriptor, chunk)) first_error = errno;
  });
  errno = first_error;
  return first_error == 0;
}

size_t common_prefix(const Blob& a, const Blob& b) {
  const size_t size = std::min(a.size(), b.size());
  for (size_t at = 0; at < size; at += Blob::kChunkSize) {
    const size_t length = std::min(Blob::kChunkSize, size - at);
    const std::string_view left = a.view().substr(at, length);
    const std::string_view right = b.view().substr(at, length);
    if (left != right)
      return at +
             static_cast<size_t>(std::mismatch(left.begin(), left.end(), right.begin()).first - left.begin());
    a.release();
    b.release();
  }
  return size;
}

}  // namespace judge

#include "judge/support/blob.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

#include "judge/support/fd.h"

namespace judge {

Blob::Blob(std::string bytes) {
  auto kept = std::make_shared<const std::string>(std::move(bytes));
  view_ = *kept;
  owner_ = std::move(kept);
}

std::optional<Blob> Blob::of_file(int descriptor, size_t most) {
  struct stat status {};
  if (::fstat(descriptor, &status) != 0) return std::nullopt;
  const size_t size = std::min(most, static_cast<size_t>(status.st_size));
  void* start = size > kPiece ? ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
  if (start == MAP_FAILED) {
    std::optional<std::string> bytes =
        ::lseek(descriptor, 0, SEEK_SET) == 0 ? read_up_to(descriptor, size) : std::nullopt;
    return bytes ? std::optional(Blob(std::move(*bytes))) : std::nullopt;
  }
  Blob blob;
  blob.owner_ = std::shared_ptr<void>(start, [size](void* mapped) { ::munmap(mapped, size); });
  blob.view_ = blob.mapping_ = {static_cast<const char*>(start), size};
  return blob;
}

Blob Blob::from(size_t offset) const {
  Blob rest = *this;
  rest.view_ = view_.substr(offset);
  return rest;
}

void Blob::release() const {
  if (is_mapped()) ::madvise(const_cast<char*>(mapping_.data()), mapping_.size(), MADV_DONTNEED);
}

void Blob::for_each_piece(const std::function<void(std::string_view)>& use) const {
  for (size_t at = 0; at < size(); at += kPiece) {
    use(view_.substr(at, kPiece));
    release();
  }
}

bool Blob::write_to(int descriptor) const {
  int failure = 0;
  for_each_piece([&](std::string_view piece) {
    if (failure == 0 && !write_all(descriptor, piece)) failure = errno;
  });
  errno = failure;
  return failure == 0;
}

size_t common_prefix(const Blob& a, const Blob& b) {
  const size_t size = std::min(a.size(), b.size());
  for (size_t at = 0; at < size; at += Blob::kPiece) {
    const size_t length = std::min(Blob::kPiece, size - at);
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

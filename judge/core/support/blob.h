#pragma once

#include <boost/core/noncopyable.hpp>
#include <concepts>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "judge/core/support/fd.h"

namespace judge {

// An immutable string of bytes that is cheap to copy. A large file is memory-mapped rather than read, so one
// pass over its bytes needs only constant memory.
class Blob {
 public:
  // The number of bytes that a pass over a blob should read between two calls of release().
  static constexpr size_t kChunkSize = size_t{512} << 10U;

  Blob() = default;
  Blob(std::string bytes);
  template <std::convertible_to<std::string_view> Text>
  Blob(const Text& text) : Blob(std::string(text)) {}

  // Returns up to `max_bytes` of a regular file, starting at `offset`. The file must not be truncated while
  // the blob lives. Returns nullopt, with errno set, on an error.
  static std::optional<Blob> of_file(int descriptor, size_t max_bytes, size_t offset = 0);
  // Returns the whole of a file that nobody has permission to write. If the file is large enough to be
  // mapped, reopen() can hand out descriptors of it.
  static std::optional<Blob> of_read_only_file(const std::string& path);

  [[nodiscard]] std::string_view view() const { return view_; }
  operator std::string_view() const { return view_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] size_t size() const { return view_.size(); }
  [[nodiscard]] bool is_mapped() const { return mapping_ != nullptr; }
  // Returns the bytes from `offset` to the end, without copying them.
  [[nodiscard]] Blob from(size_t offset) const;
  // Opens the file behind a blob from of_read_only_file() again. Returns a closed Fd if the blob has no such
  // file, or if the file has since been removed, replaced or made writable.
  [[nodiscard]] Fd reopen() const;

  // Drops the mapped pages that reading has made resident. The bytes stay readable.
  void release() const;
  // Passes the bytes to `consume` in chunks of kChunkSize, and calls release() after each chunk.
  void for_each_chunk(const std::function<void(std::string_view)>& consume) const;
  // Writes the bytes to the descriptor. Returns false, with errno set, if not all of them could be written.
  [[nodiscard]] bool write_to(int descriptor) const;

 private:
  struct Mapping;

  std::shared_ptr<const std::string> text_;
  std::shared_ptr<Mapping> mapping_;
  std::string_view view_ = "";  // NOLINT(readability-redundant-string-init): its data is never null.
};

// A set of files, as a map from each file's relative path to its contents.
using BlobSet = std::map<std::string, Blob>;

// Returns the length of the longest common prefix of two blobs.
size_t common_prefix(const Blob& a, const Blob& b);

}  // namespace judge

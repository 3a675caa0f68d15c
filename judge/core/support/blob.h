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

// Bytes that never change, and are cheap to copy. Those of a large file are mapped rather than read, so one
// pass over them can keep to constant memory.
class Blob {
 public:
  // How much a pass should read between two calls of release().
  static constexpr size_t kChunkSize = size_t{512} << 10U;

  Blob() = default;
  Blob(std::string bytes);
  template <std::convertible_to<std::string_view> Text>
  Blob(const Text& text) : Blob(std::string(text)) {}

  // Up to `most` bytes of a regular file, which must not be cut while the blob lives. Empty, with errno set,
  // on an error.
  static std::optional<Blob> of_file(int descriptor, size_t most, size_t offset = 0);
  // All of a file that nobody has permission to write, which reopen() can then hand out.
  static std::optional<Blob> of_read_only_file(const std::string& path);

  [[nodiscard]] std::string_view view() const { return view_; }
  operator std::string_view() const { return view_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] size_t size() const { return view_.size(); }
  [[nodiscard]] bool is_mapped() const { return mapping_ != nullptr; }
  [[nodiscard]] Blob from(size_t offset) const;
  // A new descriptor of its read-only file; closed if it has none, or that is gone.
  [[nodiscard]] Fd reopen() const;

  // Gives back the memory that reading has taken up. The bytes stay readable.
  void release() const;
  void for_each_chunk(const std::function<void(std::string_view)>& use) const;
  // False, with errno set, if not everything could be written.
  [[nodiscard]] bool write_to(int descriptor) const;

 private:
  struct Mapping;

  std::shared_ptr<const std::string> text_;
  std::shared_ptr<Mapping> mapping_;
  std::string_view view_ = "";  // NOLINT(readability-redundant-string-init): its data is never null.
};

// Contents by relative path.
using BlobSet = std::map<std::string, Blob>;

// How many bytes at their starts are the same.
size_t common_prefix(const Blob& a, const Blob& b);

}  // namespace judge

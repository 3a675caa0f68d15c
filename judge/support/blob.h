#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

// Bytes that never change, and are cheap to copy. Those of a large file are mapped rather than read, so one
// pass over them can keep to constant memory.
class Blob {
 public:
  // How much a pass should read between two calls of release().
  static constexpr size_t kPiece = size_t{512} << 10U;

  Blob() = default;
  Blob(std::string bytes);
  template <std::convertible_to<std::string_view> Text>
  Blob(const Text& text) : Blob(std::string(text)) {}

  // The first `most` bytes of a regular file, which must not be cut while the blob lives. Empty, with errno
  // set, on an error.
  static std::optional<Blob> of_file(int descriptor, size_t most);

  [[nodiscard]] std::string_view view() const { return view_; }
  operator std::string_view() const { return view_; }
  [[nodiscard]] std::string text() const { return std::string(view_); }
  [[nodiscard]] size_t size() const { return view_.size(); }
  [[nodiscard]] bool is_mapped() const { return !mapping_.empty(); }
  [[nodiscard]] Blob from(size_t offset) const;

  // Gives back the memory that reading has taken up. The bytes stay readable.
  void release() const;
  void for_each_piece(const std::function<void(std::string_view)>& use) const;
  // False, with errno set, if not everything could be written.
  [[nodiscard]] bool write_to(int descriptor) const;

 private:
  std::shared_ptr<const void> owner_;
  std::string_view mapping_;
  std::string_view view_ = "";  // NOLINT(readability-redundant-string-init): its data is never null.
};

// How many bytes at their starts are the same.
size_t common_prefix(const Blob& a, const Blob& b);

}  // namespace judge

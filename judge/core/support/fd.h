#pragma once

#include <dirent.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace judge {

// Owns a file descriptor.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int descriptor) : descriptor_(descriptor) {}
  Fd(Fd&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  Fd(const Fd&) = delete;
  Fd& operator=(const Fd&) = delete;
  ~Fd() { reset(); }

  [[nodiscard]] int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }
  void reset() {
    if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
  }

 private:
  int descriptor_ = -1;
};

// False, with errno set, if not everything could be written.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

// Reads to the end, but stops after `most` bytes. Empty, with errno set, on an error.
std::optional<std::string> read_up_to(int descriptor, size_t most);

// The first 64 KiB of a file under /proc or of a cgroup. Empty if it cannot be read: its process or cgroup
// may be gone at any moment.
std::string read_kernel_file(const std::string& path);

// The names in the folder `path`, which is relative to `parent`, without "." and "..".
// Empty, with errno set, if it is no readable folder; a symbolic link is not followed.
std::optional<std::vector<std::string>> list_folder(int parent, const char* path);

// The same for a path, with none if it cannot be listed.
std::vector<std::string> names_in(const std::string& folder);

// These close on exec, and throw JudgeError.
Fd memory_file(const char* name);
std::array<Fd, 2> packet_sockets();
struct Pipe {
  Pipe();
  Fd reader;
  Fd writer;
};

}  // namespace judge

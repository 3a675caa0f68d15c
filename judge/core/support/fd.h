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

// Writes all the bytes, and retries after a signal. Returns false, with errno set, if a write fails.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

// Reads until the end of the file, or until `max_bytes` have been read. Returns nullopt, with errno set, on
// an error.
std::optional<std::string> read_up_to(int descriptor, size_t max_bytes);

// Returns the first 64 KiB of a file in /proc or in a cgroup. Returns an empty string if the file cannot be
// read, since its process or cgroup may disappear at any moment.
std::string read_kernel_file(const std::string& path);

// Returns the names in the folder `path`, without "." and "..". `path` is relative to the open folder
// `parent`. Returns nullopt, with errno set, if `path` is not a readable folder or is a symbolic link.
std::optional<std::vector<std::string>> list_folder(int parent, const char* path);

// Returns the names in a folder as list_folder() does, or an empty list if the folder cannot be listed.
std::vector<std::string> names_in(const std::string& folder);

// Creates an anonymous file in memory (a memfd) that can be sealed and is closed on exec. Throws JudgeError.
Fd memory_file(const char* name);

// Creates a connected pair of SOCK_SEQPACKET sockets that are closed on exec. Throws JudgeError.
std::array<Fd, 2> packet_sockets();

// The two ends of a new pipe, which are closed on exec. The constructor throws JudgeError.
struct Pipe {
  Pipe();
  Fd reader;
  Fd writer;
};

}  // namespace judge

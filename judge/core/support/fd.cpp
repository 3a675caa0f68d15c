#include "judge/core/support/fd.h"
#include "judge/core/support/error.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

namespace judge {

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
  return true;
}

std::optional<std::string> read_up_to(int descriptor, size_t max_bytes) {
  struct stat status {};
  const bool knows_size = ::fstat(descriptor, &status) == 0 && status.st_size > 0;
  // One spare byte lets the loop see the end of the file without growing the buffer.
  const size_t initial_size = knows_size ? static_cast<size_t>(status.st_size) + 1 : 4096;
  std::string bytes(std::min(max_bytes, initial_size), '\0');
  size_t filled = 0;
  while (filled < max_bytes) {
    if (filled == bytes.size()) bytes.resize(std::min(max_bytes, 2 * filled));
    const ssize_t count = ::read(descriptor, bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return std::nullopt;
    if (count > 0) filled += static_cast<size_t>(count);
  }
  bytes.resize(filled);
  return bytes;
}

std::string read_kernel_file(const std::string& path) {
  constexpr size_t kMaxBytes = size_t{64} << 10U;
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file ? read_up_to(file.get(), kMaxBytes).value_or("") : "";
}

std::optional<std::vector<std::string>> list_folder(int parent, const char* path) {
  const int descriptor = ::openat(parent, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  const auto close_folder = [](DIR* open) { ::closedir(open); };
  const std::unique_ptr<DIR, decltype(close_folder)> folder(::fdopendir(descriptor), close_folder);
  if (!folder) {
    ::close(descriptor);
    return std::nullopt;
  }
  std::vector<std::string> names;
  while (const dirent* entry = ::readdir(folder.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  return names;
}

std::vector<std::string> names_in(const std::string& folder) {
  return list_folder(AT_FDCWD, folder.c_str()).value_or(std::vector<std::string>());
}

Fd memory_file(const char* name) {
  return Fd(check(::memfd_create(name, MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create"));
}

std::array<Fd, 2> packet_sockets() {
  std::array<int, 2> ends{};
  check(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  return {Fd(ends[0]), Fd(ends[1])};
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  check(::pipe2(ends.data(), O_CLOEXEC), "pipe");
  reader = Fd(ends[0]);
  writer = Fd(ends[1]);
}

}  // namespace judge

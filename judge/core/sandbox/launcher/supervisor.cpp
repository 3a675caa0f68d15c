#include "judge/core/sandbox/launcher/supervisor.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "judge/core/sandbox/launcher/privileges.h"

namespace judge::launcher {
namespace {

using Refusal = Usage::Refusal;

long ask_listener(int listener, unsigned long request, void* argument) {
  return keyed_call(SYS_ioctl, word(listener), request, address(argument));
}

std::string caller_of(const seccomp_notif& notification) {
  return "/proc/" + std::to_string(notification.pid);
}

// The start of a string in the caller's memory. Empty if the machine forbids reading that.
std::string text_at(const seccomp_notif& notification, uint64_t pointer) {
  const Fd memory(::open((caller_of(notification) + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 512> text{};
  const bool is_read = ::pread(memory.get(), text.data(), text.size() - 1, static_cast<off_t>(pointer)) > 0;
  return is_read ? text.data() : "";
}

struct stat status_of(const seccomp_notif& notification, uint64_t descriptor) {
  struct stat status {};
  ::stat((caller_of(notification) + "/fd/" + std::to_string(static_cast<int>(descriptor))).c_str(), &status);
  return status;
}

bool names_standard_output(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

}  // namespace

void Supervisor::answer() {
  seccomp_notif notification{};
  if (ask_listener(confinement_.listener, SECCOMP_IOCTL_NOTIF_RECV, &notification) != 0) return;
  const auto& arguments = notification.data.args;
  switch (notification.data.nr) {
#ifdef SYS_open
    case SYS_open: return open_for_writing(notification, arguments[0], arguments[1]);
    case SYS_creat: return open_for_writing(notification, arguments[0], O_WRONLY);
    case SYS_fork:
    case SYS_vfork:
#endif
    case SYS_clone: return refuse(notification, Refusal::process, ENOSYS);
    case SYS_openat: return open_for_writing(notification, arguments[1], arguments[2]);
    case SYS_ftruncate: return truncate(notification);
    case SYS_mmap: return map_shared(notification);
    case SYS_socket: return refuse(notification, Refusal::network, EPERM);
    case SYS_memfd_create:
    case SYS_shmget: return refuse(notification, Refusal::shared_memory, ENOSYS);
    default: return refuse(notification, Refusal::link_or_mode, EPERM);
  }
}

void Supervisor::open_for_writing(const seccomp_notif& notification, uint64_t path, uint64_t flags) {
  // The C library makes these in /tmp, whatever TMPDIR says.
  if ((flags & O_TMPFILE) == O_TMPFILE) {
    const Fd file(static_cast<int>(keyed_call(SYS_openat, word(confinement_.scratch), address("."),
                                              O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR)));
    return file ? reply_with(notification, file.get(), flags) : reply(notification, errno);
  }
  const std::string name = text_at(notification, path);
  // Opened anew, the file would be emptied, or written over from its start.
  if (names_standard_output(name) && is_output(notification, STDOUT_FILENO)) {
    output_was_reopened_ = ::fcntl(output_, F_SETFL, O_APPEND) == 0;
    return reply_with(notification, output_, flags);
  }
  if (name.starts_with("/dev/shm/")) {
    refusal_ = Refusal::shared_memory;
  } else if (name.starts_with('/') && !name.starts_with("/dev/") && !name.starts_with("/proc/") &&
             !name.starts_with(confinement_.setup.scratch)) {
    refusal_ = Refusal::writing_outside;
  }
  reply(notification);
}

// Some runtimes empty a file only after they have opened it.
void Supervisor::truncate(const seccomp_notif& notification) const {
  if (!output_was_reopened_ || !is_output(notification, notification.data.args[0]))
    return reply(notification);
  seccomp_notif_resp response{.id = notification.id};
  ask_listener(confinement_.listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

bool Supervisor::is_output(const seccomp_notif& notification, uint64_t descriptor) const {
  struct stat output {};
  const struct stat own = status_of(notification, descriptor);
  return ::fstat(output_, &output) == 0 && own.st_dev == output.st_dev && own.st_ino == output.st_ino;
}

void Supervisor::map_shared(const seccomp_notif& notification) {
  const auto& arguments = notification.data.args;
  shared_.add({arguments[1]},
              (arguments[3] & MAP_ANONYMOUS) != 0 || S_ISCHR(status_of(notification, arguments[4]).st_mode));
  reply(notification);
}

void Supervisor::refuse(const seccomp_notif& notification, Refusal what, int error) {
  refusal_ = what;
  reply(notification, error);
}

void Supervisor::reply(const seccomp_notif& notification, int error) const {
  seccomp_notif_resp response{.id = notification.id, .error = -error};
  if (error == 0) response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  ask_listener(confinement_.listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void Supervisor::reply_with(const seccomp_notif& notification, int descriptor, uint64_t flags) const {
  seccomp_notif_addfd copy{.id = notification.id,
                           .srcfd = static_cast<uint32_t>(descriptor),
                           .newfd_flags = static_cast<uint32_t>(flags & O_CLOEXEC)};
  seccomp_notif_resp response{.id = notification.id,
                              .val = ask_listener(confinement_.listener, SECCOMP_IOCTL_NOTIF_ADDFD, &copy)};
  if (response.val < 0) return reply(notification, errno);
  ask_listener(confinement_.listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace judge::launcher

#pragma once

#include <sched.h>
#include <sys/mount.h>

#include <fstream>

#include "judge/core/support/files.h"

namespace judge::test {

// A small file system that only this process and its children see.
class SmallDisk {
 public:
  explicit SmallDisk(fs::path folder) : folder_(std::move(folder)) {
    fs::create_directory(folder_);
    const uid_t user = ::geteuid();
    const gid_t group = ::getegid();
    if (::unshare(CLONE_NEWNS) != 0) {
      if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return;
      // Not as root, who would have no other user to run solutions as.
      std::ofstream("/proc/self/setgroups") << "deny";
      std::ofstream("/proc/self/uid_map") << "1000 " << user << " 1";
      std::ofstream("/proc/self/gid_map") << "1000 " << group << " 1";
    }
    mounted = ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0 &&
              ::mount("tmpfs", folder_.c_str(), "tmpfs", 0, "size=4m") == 0;
  }
  SmallDisk(const SmallDisk&) = delete;
  SmallDisk& operator=(const SmallDisk&) = delete;
  ~SmallDisk() {
    if (mounted) ::umount2(folder_.c_str(), MNT_DETACH);
  }

  void leave_free(Size room) const {
    fs::remove(folder_ / "ballast");
    const uintmax_t available = fs::space(folder_).available;
    write_file(folder_ / "ballast", std::string(available - std::min(available, room.bytes), 'x'));
  }

  bool mounted = false;

 private:
  fs::path folder_;
};

}  // namespace judge::test

#include "judge/core/sandbox/launcher/meter.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <set>

#include "judge/core/sandbox/launcher/privileges.h"

namespace judge::launcher {
namespace {

constexpr uint64_t kSectorBytes = 512;

// The number that follows `skipped` other fields.
uint64_t number_at(std::string_view text, int skipped = 0) {
  const auto skip_to = [&](size_t offset) { text.remove_prefix(std::min(offset, text.size())); };
  skip_to(text.find_first_not_of(" \t"));
  for (; skipped > 0; --skipped) {
    skip_to(text.find(' '));
    skip_to(1);
  }
  uint64_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

// `label` starts with a newline, which a process's name in the same file cannot contain.
uint64_t field(std::string_view status, std::string_view label) {
  const size_t at = status.find(label);
  return at == std::string_view::npos ? 0 : number_at(status.substr(at + label.size()));
}

std::vector<pid_t> processes_of(const Confinement& confinement, pid_t leader) {
  if (!confinement.setup.may_fork) return {leader};
  std::vector<pid_t> members;
  for (const std::string& name : names_in("/proc")) {
    const auto pid = static_cast<pid_t>(number_at(name));
    if (pid > 0 && ::getpgid(pid) == leader) members.push_back(pid);
  }
  return members;
}

std::string folder_of(pid_t pid) { return "/proc/" + std::to_string(pid); }

Duration finished_childrens_cpu(pid_t pid) {
  const std::string stat = read_kernel_file(folder_of(pid) + "/stat");
  const std::string_view fields = std::string_view(stat).substr(stat.rfind(')') + 1);
  const uint64_t ticks = number_at(fields, 13) + number_at(fields, 14);
  return Duration(static_cast<int64_t>(ticks) * 1'000'000 / ::sysconf(_SC_CLK_TCK));
}

// Once its first thread has exited, a process shows its memory and files only through its other threads.
std::pair<std::string, std::string> live_folder_and_status(pid_t pid) {
  const std::string folder = folder_of(pid);
  std::string status = read_kernel_file(folder + "/status");
  if (field(status, "\nVmRSS:") == 0) {
    for (const std::string& thread : names_in(folder + "/task")) {
      const std::string thread_folder = (folder + "/task/").append(thread);
      std::string other = read_kernel_file(thread_folder + "/status");
      if (field(other, "\nVmRSS:") > 0) return {thread_folder, std::move(other)};
    }
  }
  return {folder, std::move(status)};
}

// Adds their inodes to `found`.
Size deleted_but_open(const std::string& process_folder, int scratch, std::set<uint64_t>& found) {
  struct stat home {};
  Size total;
  if (::fstat(scratch, &home) != 0) return total;
  for (const std::string& name : names_in(process_folder + "/fd")) {
    struct stat file {};
    if (::stat((process_folder + "/fd/").append(name).c_str(), &file) == 0 && file.st_nlink == 0 &&
        file.st_dev == home.st_dev && found.insert(file.st_ino).second) {
      total.bytes += static_cast<uint64_t>(file.st_blocks) * kSectorBytes;
    }
  }
  return total;
}

// Read in pieces, because the launcher has to stay small, and only until the total is past any limit.
// Adds the inodes of shared memory to `shared`.
Size cost_of_mappings(const std::string& process_folder, const LauncherSetup& setup,
                      const std::set<uint64_t>& counted, std::set<uint64_t>& shared) {
  constexpr uint64_t kBytesOfAMapping = 256;
  constexpr int kFieldsBeforeInode = 4;
  const Fd maps(::open((process_folder + "/maps").c_str(), O_RDONLY | O_CLOEXEC));
  Size total;
  std::string text;
  while (total < setup.scratch_size) {
    const std::string more = read_up_to(maps.get(), kib(16).bytes).value_or("");
    if (more.empty()) break;
    text += more;
    std::string_view rest = text;
    for (size_t end = 0; (end = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(end + 1)) {
      const std::string_view line = rest.substr(0, end);
      total.bytes += kBytesOfAMapping;
      if (line.ends_with(" /dev/zero (deleted)")) shared.insert(number_at(line, kFieldsBeforeInode));
      // Outside a tmpfs of its own, nothing tells the size of a file that only a mapping keeps.
      if (setup.tier != Tier::namespaces && line.ends_with(" (deleted)") &&
          line.find(setup.scratch) != std::string_view::npos &&
          !counted.contains(number_at(line, kFieldsBeforeInode)))
        return setup.scratch_size;
    }
    text.erase(0, text.size() - rest.size());
  }
  return total;
}

// Empty if there are too many files, or some are kept from view.
std::optional<Size> walk(int scratch) {
  Size total;
  uint64_t files = 0;
  std::vector<std::string> pending{"."};
  while (!pending.empty()) {
    const std::string folder = std::move(pending.back());
    pending.pop_back();
    const auto names = list_folder(scratch, folder.c_str());
    if (!names && (errno == EACCES || errno == ENAMETOOLONG)) return std::nullopt;
    for (const std::string& name : names.value_or(std::vector<std::string>())) {
      std::string path = (folder + "/").append(name);
      struct stat status {};
      if (++files > kMaxScratchFiles) return std::nullopt;
      if (::fstatat(scratch, path.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
        if (errno == ENAMETOOLONG) return std::nullopt;
        continue;
      }
      total.bytes += static_cast<uint64_t>(status.st_blocks) * kSectorBytes;
      if (!S_ISDIR(status.st_mode)) continue;
      // One that was made with an odd mode is no reason to fail a program.
      if ((status.st_mode & S_IRUSR) == 0)
        keyed_call(SYS_fchmodat, word(scratch), address(path.c_str()), S_IRWXU);
      pending.push_back(std::move(path));
    }
  }
  return total;
}

Size scratch_usage(const Confinement& confinement) {
  const LauncherSetup& setup = confinement.setup;
  if (setup.tier != Tier::namespaces) return walk(confinement.scratch).value_or(setup.scratch_size);
  struct statfs tmpfs {};
  ::fstatfs(confinement.scratch, &tmpfs);
  return {(tmpfs.f_blocks - tmpfs.f_bfree) * static_cast<uint64_t>(tmpfs.f_bsize)};
}

}  // namespace

Duration own_cpu(pid_t pid) {
  clockid_t clock = 0;
  timespec time{};
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return {};
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

uint64_t threads_of(pid_t pid) { return field(read_kernel_file(folder_of(pid) + "/status"), "\nThreads:"); }

void SharedMappings::add(Size size, bool has_no_file) {
  constexpr size_t kMaxKept = 1000;
  constexpr Size kPastAnyLimit = gib(1024);
  size = std::min(size, kPastAnyLimit) + kib(4);  // for its last page
  if (has_no_file) largest_without_file = std::max(largest_without_file, size);
  largest_.insert(std::ranges::upper_bound(largest_, size, std::greater()), size);
  largest_.resize(std::min(largest_.size(), kMaxKept));
}

Size SharedMappings::max_size_of(size_t count) const {
  Size total;
  for (size_t index = 0; index < count && !largest_.empty(); ++index)
    total = total + largest_[std::min(index, largest_.size() - 1)];
  return total;
}

UsageSample measure(const Confinement& confinement, pid_t leader, SampleDepth depth,
                    const SharedMappings& shared) {
  std::set<uint64_t> shared_inodes;
  Size shared_and_resident;
  std::set<uint64_t> deleted;
  UsageSample reading{.memory = scratch_usage(confinement)};
  for (const pid_t pid : processes_of(confinement, leader)) {
    const auto [folder, status] = live_folder_and_status(pid);
    reading.cpu += own_cpu(pid);
    if (confinement.setup.may_fork) reading.cpu += finished_childrens_cpu(pid);
    reading.tasks += field(status, "\nThreads:");
    reading.memory = reading.memory +
                     kib(field(status, "\nVmRSS:") + field(status, "\nVmPTE:") + field(status, "\nVmSwap:"));
    if (confinement.setup.tier != Tier::namespaces) {
      reading.memory = reading.memory + deleted_but_open(folder, confinement.scratch, deleted);
    }
    shared_and_resident = shared_and_resident + kib(field(status, "\nRssShmem:"));
    if (depth == SampleDepth::thorough || shared.largest_without_file > Size())
      reading.memory = reading.memory + cost_of_mappings(folder, confinement.setup, deleted, shared_inodes);
  }
  reading.memory.bytes += std::max(shared.max_size_of(shared_inodes.size()), shared_and_resident).bytes -
                          shared_and_resident.bytes;
  return reading;
}

Size bytes_written(int counters) {
  const std::string text = read_up_to(counters, kib(4).bytes).value_or("");
  return {text.empty() ? UINT64_MAX : field(text, "\nwchar:")};
}

bool is_waiting_for_input(const Confinement& confinement, pid_t leader, int input) {
  int unread = 0;
  const bool is_pipe = ::lseek(input, 0, SEEK_CUR) < 0;
  if (is_pipe && (::ioctl(input, FIONREAD, &unread) != 0 || unread > 0)) return false;
  bool reading = false;
  for (const pid_t pid : processes_of(confinement, leader)) {
    const std::string threads = folder_of(pid) + "/task/";
    for (const std::string& thread : names_in(threads)) {
      const std::string stat = read_kernel_file(threads + thread + "/stat");
      const std::string_view state = std::string_view(stat).substr(stat.rfind(')') + 1, 2);
      if (state == " R" || state == " D") return false;
      // The kernel function that it sleeps in; "0" where the kernel does not tell.
      const std::string place = read_kernel_file(threads + thread + "/wchan");
      const auto is_in = [&](std::string_view name) { return place.find(name) != std::string::npos; };
      reading |= state == " S" && (place.size() <= 1 || is_in("pipe_") || is_in("poll") || is_in("select"));
    }
  }
  return reading;
}

Duration time_waiting_for_a_core(const Confinement& confinement, pid_t leader) {
  uint64_t nanoseconds = 0;
  for (const pid_t pid : processes_of(confinement, leader)) {
    const std::string threads = folder_of(pid) + "/task/";
    for (const std::string& thread : names_in(threads)) {
      nanoseconds = std::max(nanoseconds, number_at(read_kernel_file(threads + thread + "/schedstat"), 1));
    }
  }
  return Duration(static_cast<int64_t>(nanoseconds / 1000));
}

}  // namespace judge::launcher

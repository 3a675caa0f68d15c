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

// Returns the number in a space-separated line after the first `skipped` fields, or zero if there is no
// number there.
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

// Returns the number after `label` in a /proc file, or zero if the label is missing. The label must start
// with a newline, so that a process cannot forge it through its name, which is in the same file.
uint64_t labelled_number(std::string_view status, std::string_view label) {
  const size_t at = status.find(label);
  return at == std::string_view::npos ? 0 : number_at(status.substr(at + label.size()));
}

// Returns the processes of a run, which are the members of the leader's process group.
std::vector<pid_t> processes_of(const LauncherState& launcher, pid_t leader) {
  if (!launcher.setup.may_fork) return {leader};
  std::vector<pid_t> members;
  for (const std::string& name : names_in("/proc")) {
    const auto pid = static_cast<pid_t>(number_at(name));
    if (pid > 0 && ::getpgid(pid) == leader) members.push_back(pid);
  }
  return members;
}

std::string proc_folder_of(pid_t pid) { return "/proc/" + std::to_string(pid); }

// Returns the CPU time of the children that the process has waited for (cutime and cstime in /proc/PID/stat).
Duration finished_childrens_cpu(pid_t pid) {
  const std::string stat = read_kernel_file(proc_folder_of(pid) + "/stat");
  const std::string_view fields = std::string_view(stat).substr(stat.rfind(')') + 1);
  const uint64_t ticks = number_at(fields, 13) + number_at(fields, 14);
  return Duration(static_cast<int64_t>(ticks) * 1'000'000 / ::sysconf(_SC_CLK_TCK));
}

// Returns a /proc folder that shows the process's memory and files, and the text of its `status` file. Once a
// process's first thread has exited, only the folders of its other threads show those.
std::pair<std::string, std::string> live_folder_and_status(pid_t pid) {
  const std::string folder = proc_folder_of(pid);
  std::string status = read_kernel_file(folder + "/status");
  if (labelled_number(status, "\nVmRSS:") == 0) {
    for (const std::string& thread : names_in(folder + "/task")) {
      const std::string thread_folder = (folder + "/task/").append(thread);
      std::string other = read_kernel_file(thread_folder + "/status");
      if (labelled_number(other, "\nVmRSS:") > 0) return {thread_folder, std::move(other)};
    }
  }
  return {folder, std::move(status)};
}

// Returns the size of the files on the scratch folder's file system that the process has open but that have
// been deleted. Skips the inodes that are in `found`, and adds the others to it.
Size size_of_deleted_open_files(const std::string& process_folder, int scratch, std::set<uint64_t>& found) {
  struct stat scratch_status {};
  Size total;
  if (::fstat(scratch, &scratch_status) != 0) return total;
  for (const std::string& name : names_in(process_folder + "/fd")) {
    struct stat file {};
    if (::stat((process_folder + "/fd/").append(name).c_str(), &file) == 0 && file.st_nlink == 0 &&
        file.st_dev == scratch_status.st_dev && found.insert(file.st_ino).second) {
      total.bytes += static_cast<uint64_t>(file.st_blocks) * kSectorBytes;
    }
  }
  return total;
}

// Returns the kernel memory that the process's mappings cost, and adds the inodes of its shared memory to
// `shared`. `counted` holds the inodes of deleted files that are already counted. The list of mappings is
// read in chunks, because the launcher has to stay small, and only until the total exceeds any memory limit.
Size cost_of_mappings(const std::string& process_folder, const LauncherSetup& setup,
                      const std::set<uint64_t>& counted, std::set<uint64_t>& shared) {
  constexpr uint64_t kKernelBytesPerMapping = 256;
  constexpr int kFieldsBeforeInode = 4;
  const Fd maps(::open((process_folder + "/maps").c_str(), O_RDONLY | O_CLOEXEC));
  Size total;
  std::string text;
  while (total < setup.scratch_size) {
    const std::string chunk = read_up_to(maps.get(), kib(16).bytes).value_or("");
    if (chunk.empty()) break;
    text += chunk;
    std::string_view rest = text;
    for (size_t end = 0; (end = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(end + 1)) {
      const std::string_view line = rest.substr(0, end);
      total.bytes += kKernelBytesPerMapping;
      if (line.ends_with(" /dev/zero (deleted)")) shared.insert(number_at(line, kFieldsBeforeInode));
      // Unless the scratch folder is a tmpfs of its own, the size of a deleted file that only a mapping keeps
      // alive is unknown. Such a file counts as exceeding the limit.
      if (setup.tier != Tier::namespaces && line.ends_with(" (deleted)") &&
          line.find(setup.scratch) != std::string_view::npos &&
          !counted.contains(number_at(line, kFieldsBeforeInode)))
        return setup.scratch_size;
    }
    text.erase(0, text.size() - rest.size());
  }
  return total;
}

// Returns the disk space used by the files in the scratch folder. Returns nullopt if there are more than
// kMaxScratchFiles, or if some cannot be examined.
std::optional<Size> measure_folder(int scratch) {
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
      // Make an unreadable folder readable, so that a program does not fail just for creating a folder with
      // an odd mode.
      if ((status.st_mode & S_IRUSR) == 0)
        keyed_call(SYS_fchmodat, int_arg(scratch), pointer_arg(path.c_str()), S_IRWXU);
      pending.push_back(std::move(path));
    }
  }
  return total;
}

// Returns the space used in the scratch folder. A folder that cannot be measured counts as full.
Size scratch_usage(const LauncherState& launcher) {
  const LauncherSetup& setup = launcher.setup;
  if (setup.tier != Tier::namespaces) return measure_folder(launcher.scratch).value_or(setup.scratch_size);
  struct statfs tmpfs {};
  ::fstatfs(launcher.scratch, &tmpfs);
  return {(tmpfs.f_blocks - tmpfs.f_bfree) * static_cast<uint64_t>(tmpfs.f_bsize)};
}

}  // namespace

Duration cpu_time_of(pid_t pid) {
  clockid_t clock = 0;
  timespec time{};
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return {};
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

uint64_t thread_count_of(pid_t pid) {
  return labelled_number(read_kernel_file(proc_folder_of(pid) + "/status"), "\nThreads:");
}

void SharedMappings::add(Size size, bool has_no_file) {
  constexpr size_t kMaxKept = 1000;
  constexpr Size kAboveAnyLimit = gib(1024);
  // The extra page allows for the kernel rounding the size up.
  size = std::min(size, kAboveAnyLimit) + kib(4);
  if (has_no_file) largest_without_file = std::max(largest_without_file, size);
  sizes_.insert(std::ranges::upper_bound(sizes_, size, std::greater()), size);
  sizes_.resize(std::min(sizes_.size(), kMaxKept));
}

Size SharedMappings::max_size_of(size_t count) const {
  Size total;
  for (size_t index = 0; index < count && !sizes_.empty(); ++index)
    total = total + sizes_[std::min(index, sizes_.size() - 1)];
  return total;
}

UsageSample measure(const LauncherState& launcher, pid_t leader, SampleDepth depth,
                    const SharedMappings& shared) {
  std::set<uint64_t> shared_inodes;
  Size shared_and_resident;
  std::set<uint64_t> deleted;
  UsageSample sample{.memory = scratch_usage(launcher)};
  for (const pid_t pid : processes_of(launcher, leader)) {
    const auto [folder, status] = live_folder_and_status(pid);
    sample.cpu += cpu_time_of(pid);
    if (launcher.setup.may_fork) sample.cpu += finished_childrens_cpu(pid);
    sample.tasks += labelled_number(status, "\nThreads:");
    sample.memory =
        sample.memory + kib(labelled_number(status, "\nVmRSS:") + labelled_number(status, "\nVmPTE:") +
                            labelled_number(status, "\nVmSwap:"));
    if (launcher.setup.tier != Tier::namespaces) {
      sample.memory = sample.memory + size_of_deleted_open_files(folder, launcher.scratch, deleted);
    }
    shared_and_resident = shared_and_resident + kib(labelled_number(status, "\nRssShmem:"));
    if (depth == SampleDepth::thorough || shared.largest_without_file > Size())
      sample.memory = sample.memory + cost_of_mappings(folder, launcher.setup, deleted, shared_inodes);
  }
  // Add the part of the shared mappings that the resident sets did not include.
  sample.memory.bytes += std::max(shared.max_size_of(shared_inodes.size()), shared_and_resident).bytes -
                         shared_and_resident.bytes;
  return sample;
}

Size bytes_written(int io_file) {
  const std::string text = read_up_to(io_file, kib(4).bytes).value_or("");
  return {text.empty() ? UINT64_MAX : labelled_number(text, "\nwchar:")};
}

bool is_waiting_for_input(const LauncherState& launcher, pid_t leader, int input) {
  int unread = 0;
  const bool is_pipe = ::lseek(input, 0, SEEK_CUR) < 0;
  if (is_pipe && (::ioctl(input, FIONREAD, &unread) != 0 || unread > 0)) return false;
  bool is_reading = false;
  for (const pid_t pid : processes_of(launcher, leader)) {
    const std::string threads = proc_folder_of(pid) + "/task/";
    for (const std::string& thread : names_in(threads)) {
      const std::string stat = read_kernel_file(threads + thread + "/stat");
      const std::string_view state = std::string_view(stat).substr(stat.rfind(')') + 1, 2);
      // A thread in state R is running, and a thread in state D is waiting for the disk.
      if (state == " R" || state == " D") return false;
      // wchan names the kernel function that the thread sleeps in. It is "0" if the kernel hides that name.
      const std::string wait_channel = read_kernel_file(threads + thread + "/wchan");
      const auto is_in = [&](std::string_view name) { return wait_channel.find(name) != std::string::npos; };
      is_reading |=
          state == " S" && (wait_channel.size() <= 1 || is_in("pipe_") || is_in("poll") || is_in("select"));
    }
  }
  return is_reading;
}

Duration time_waiting_for_a_core(const LauncherState& launcher, pid_t leader) {
  uint64_t nanoseconds = 0;
  for (const pid_t pid : processes_of(launcher, leader)) {
    const std::string threads = proc_folder_of(pid) + "/task/";
    for (const std::string& thread : names_in(threads)) {
      nanoseconds = std::max(nanoseconds, number_at(read_kernel_file(threads + thread + "/schedstat"), 1));
    }
  }
  return Duration(static_cast<int64_t>(nanoseconds / 1000));
}

}  // namespace judge::launcher

#include "judge/core/sandbox/sandbox.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "judge/core/sandbox/launcher_process.h"
#include "judge/core/sandbox/seccomp.h"
#include "judge/core/sandbox/view.h"
#include "judge/core/support/error.h"
#include "judge/core/support/pack.h"

namespace judge {
namespace {

constexpr int kLandlockScopesSignals = 6;

// An empty scratch folder is given this modification time. One fstat then shows whether a run touched it.
constexpr timespec kUntouched{1'000'000'000, 0};

bool anyone_may_enter(const fs::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && (status.st_mode & S_IXOTH) != 0;
}

Blob take_output(const Fd& file, Size limit) {
  // So that nothing can cut it short while it is mapped.
  check(::fcntl(file.get(), F_ADD_SEALS, F_SEAL_SHRINK), "seal");
  std::optional<Blob> bytes = Blob::of_file(file.get(), limit.bytes + 1);
  if (!bytes) throw_system_error("cannot read the output");
  return std::move(*bytes);
}

}  // namespace

HiddenPaths::Handle HiddenPaths::hide(std::vector<fs::path> paths) {
  for (fs::path& path : paths) path = real_path(path);
  auto handle = std::make_shared<const std::vector<fs::path>>(std::move(paths));
  const std::scoped_lock lock(mutex_);
  std::erase_if(handles_, [](const Handle::weak_type& other) { return other.expired(); });
  handles_.emplace_back(handle);
  return handle;
}

std::vector<fs::path> HiddenPaths::all() {
  std::vector<fs::path> paths;
  const std::scoped_lock lock(mutex_);
  for (const Handle::weak_type& each : handles_) {
    if (const Handle handle = each.lock()) paths.insert(paths.end(), handle->begin(), handle->end());
  }
  return paths;
}

bool every_tier_reaches(const fs::path& path) {
  return ::geteuid() != 0 ||
         (anyone_may_enter(path) && (path == path.root_path() || every_tier_reaches(path.parent_path())));
}

bool Isolation::can_reach(const fs::path& path) const {
  // A mount namespace shows a granted folder whatever the permissions of the folders above it.
  return tier == Tier::none || every_tier_reaches(path) ||
         (tier == Tier::namespaces && anyone_may_enter(path));
}

Sandbox::Sandbox(const Isolation& isolation, const Workspace& workspace, const SandboxProfile& role)
    : scratch_folder_(workspace.new_folder("scratch", Workspace::Access::sandbox_writes)),
      setup_{.tier = isolation.tier,
             .landlock_abi = isolation.landlock_abi,
             .may_fork = role.may_fork,
             .scratch = scratch_folder_->path(),
             .scratch_size = role.scratch_size},
      cgroups_(isolation.cgroups) {
  if (isolation.tier == Tier::none) return;
  std::vector<fs::path> hidden = isolation.hidden->all();
  hidden.push_back(workspace.path());
  View view = make_view(role.readable, hidden);
  setup_.readable = std::move(view.readable);
  setup_.links = std::move(view.links);
  setup_.key = launcher_key();
  setup_.filter = main_filter(role.may_fork);
  if (isolation.tier == Tier::landlock && isolation.landlock_abi < kLandlockScopesSignals) {
    setup_.signal_filter = signal_filter();
  }
}

Sandbox::~Sandbox() = default;

void Sandbox::start_launcher() {
  auto launcher = std::make_unique<LauncherProcess>(setup_.tier, cgroups_);
  launcher->send(pack(setup_));
  Channel::Packet packet = launcher->receive(kLauncherTimeout);
  const auto reply = unpack<LauncherReply>(packet.bytes);
  if (!reply.failure.empty() || packet.descriptors.empty()) throw JudgeError(reply.failure);
  scratch_ = std::move(packet.descriptors.front());
  launcher_ = std::move(launcher);
}

fs::path Sandbox::scratch_from_outside() const { return "/proc/self/fd/" + std::to_string(scratch_.get()); }

void Sandbox::prepare_scratch(const BlobSet& files, bool writable) {
  if (const std::optional<mode_t> mode = std::exchange(scratch_mode_, std::nullopt))
    check(::fchmod(scratch_.get(), *mode), "chmod");
  struct stat status {};
  check(::fstat(scratch_.get(), &status), "fstat");
  if (status.st_mtim.tv_sec != kUntouched.tv_sec) {
    const std::array<timespec, 2> times{kUntouched, kUntouched};
    if (!empty_folder(scratch_.get()) || ::futimens(scratch_.get(), times.data()) != 0) {
      throw_system_error("cannot empty the scratch folder");
    }
  }
  for (const auto& [name, bytes] : files) {
    const fs::path path = scratch_from_outside() / name;
    make_folders(path.parent_path(), 0777);
    if (path.has_filename()) write_file(path, bytes, writable ? 0666 : 0444);
    bytes.release();
  }
  if (writable) return;
  // A confined program cannot change permissions, even those of its own user's files.
  for (const auto& file : files) {
    for (fs::path folder = fs::path(file.first).parent_path(); !folder.empty(); folder = folder.parent_path())
      check(::fchmodat(scratch_.get(), folder.c_str(), 0555, 0), "chmod");
  }
  scratch_mode_ = status.st_mode & ALLPERMS;
  check(::fchmod(scratch_.get(), 0555), "chmod");
}

void Sandbox::start(const RunRequest& request, std::span<const int> descriptors, const BlobSet& files,
                    const std::vector<std::string>& fifos) {
  try {
    if (!launcher_) start_launcher();
    prepare_scratch(files, request.may_write_files);
    for (const std::string& name : fifos) {
      check(::mkfifoat(scratch_.get(), name.c_str(), 0), "cannot make a FIFO");
      check(::fchmodat(scratch_.get(), name.c_str(), 0666, 0), "cannot make a FIFO");
    }
    if (Cgroup* cgroup = launcher_->cgroup()) cgroup->set_limits(request.limits);
    std::vector<int> all(descriptors.begin(), descriptors.end());
    diagnostics_ = request.copies_diagnostics ? memory_file("diagnostics") : Fd();
    if (diagnostics_) all.push_back(diagnostics_.get());
    launcher_->send(pack(request), all);
  } catch (...) {
    abandon();
    throw;
  }
}

Fd Sandbox::open_fifo(const std::string& name, int access) const {
  Fd end(::openat(scratch_.get(), name.c_str(), access | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (struct stat status{}; !end || ::fstat(end.get(), &status) != 0 || !S_ISFIFO(status.st_mode))
    throw JudgeError("the FIFO " + name + " is gone");
  return end;
}

void Sandbox::send_command(LauncherCommand order) { launcher_->send(Packer()(order).bytes()); }

int Sandbox::descriptor() const { return launcher_->descriptor(); }

std::string Sandbox::copied_diagnostics(size_t offset) const {
  struct stat status {};
  check(::fstat(diagnostics_.get(), &status), "fstat");
  std::string text(
      static_cast<size_t>(status.st_size) - std::min(offset, static_cast<size_t>(status.st_size)), ' ');
  check(::pread(diagnostics_.get(), text.data(), text.size(), static_cast<off_t>(offset)), "pread");
  return text;
}

bool Sandbox::hit_cgroup_limit(Usage& usage) {
  Cgroup* cgroup = launcher_->cgroup();
  const std::optional<Size> ceiling = cgroup != nullptr ? cgroup->take_oom_kill() : std::nullopt;
  if (!ceiling) return false;
  // A flood of output counts toward the ceiling too, and shows in its own size.
  usage.stopped = usage.stopped == Usage::Stop::output ? usage.stopped : Usage::Stop::memory;
  usage.memory = *ceiling;
  return true;
}

RunOutcome Sandbox::finish(Duration timeout) {
  try {
    auto reply = unpack<LauncherReply>(launcher_->receive(timeout).bytes);
    if (!reply.failure.empty()) throw JudgeError(reply.failure);
    if (setup_.may_fork || !reply.usage.succeeded()) hit_cgroup_limit(reply.usage);
    if (diagnostics_ && reply.diagnostics.size() > 2 * kKeptDiagnosticsSize) {
      const std::string end = reply.diagnostics.substr(kKeptDiagnosticsSize);
      reply.diagnostics = copied_diagnostics(0);
      if (reply.diagnostics.size() >= kMaxDiagnosticsCopySize.bytes) reply.diagnostics += end;
    }
    return {.usage = reply.usage, .diagnostics = std::move(reply.diagnostics)};
  } catch (const LauncherLost&) {
    // The kernel may pick the launcher to kill, if the memory is in no process's resident set.
    RunOutcome outcome;
    const bool explained = hit_cgroup_limit(outcome.usage);
    abandon();
    if (!explained) throw;
    return outcome;
  } catch (...) {
    abandon();
    throw;
  }
}

void Sandbox::abandon() { launcher_.reset(); }

RunOutcome Sandbox::run(const RunRequest& request, const Blob& input, const BlobSet& files) {
  constexpr int kAttempts = 3;
  for (int attempt = 1;; ++attempt) {
    try {
      // A confined program can neither write a read-only file nor change its permissions, so it needs no
      // copy.
      Fd input_file = setup_.tier != Tier::none ? input.reopen() : Fd();
      if (!input_file) input_file = sealed_input(input);
      const Fd output_file = memory_file("output");
      start(request, std::array{input_file.get(), output_file.get()}, files);
      RunOutcome outcome = finish(kLauncherTimeout + request.limits.wall * 10);
      outcome.output = take_output(output_file, request.limits.output);
      if (outcome.output.is_mapped() && launcher_ && launcher_->cgroup() != nullptr)
        launcher_->cgroup()->note_large_output();
      return outcome;
    } catch (const LauncherLost&) {
      if (attempt == kAttempts) throw;
    }
  }
}

std::optional<FileSet> Sandbox::collect(const std::string& folder, Size limit) const {
  const fs::path top = scratch_from_outside() / folder;
  FileSet files;
  std::error_code error;
  if (!fs::is_directory(fs::symlink_status(top, error))) return files;
  for (fs::recursive_directory_iterator entry(top, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!fs::is_regular_file(entry->symlink_status(error))) continue;
    const fs::path name = entry->path().lexically_relative(top);
    if (entry->file_size(error) > limit.bytes || error) return std::nullopt;
    std::optional<std::string> bytes = collect_file(folder / name, limit);
    if (!bytes) return std::nullopt;
    limit.bytes -= std::min(limit.bytes, bytes->size());
    files[name] = std::move(*bytes);
  }
  if (error) return std::nullopt;
  return files;
}

std::optional<std::string> Sandbox::collect_file(const std::string& name, Size limit) const {
  const Fd file(::openat(scratch_.get(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  std::optional<std::string> bytes = read_up_to(file.get(), limit.bytes + 1);
  if (!bytes) throw_system_error("cannot read the output");
  return bytes;
}

Fd sealed_input(const Blob& input) {
  Fd file = memory_file("input");
  if (!input.write_to(file.get())) throw_system_error("cannot hold the input in memory");
  check(::lseek(file.get(), 0, SEEK_SET), "lseek");
  check(::fcntl(file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL), "seal");
  return file;
}

}  // namespace judge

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

// From this ABI version on, Landlock itself keeps a program from signalling processes outside its run.
constexpr int kFirstAbiScopingSignals = 6;

// An empty scratch folder is given this modification time, so that one fstat() shows whether a run has
// changed the folder.
constexpr timespec kUntouchedTime{1'000'000'000, 0};

bool anyone_may_enter(const fs::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && (status.st_mode & S_IXOTH) != 0;
}

Blob take_output(const Fd& file, Size limit) {
  // The seal keeps anyone from truncating the file while it is mapped.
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
  for (const Handle::weak_type& weak_handle : handles_) {
    if (const Handle handle = weak_handle.lock()) paths.insert(paths.end(), handle->begin(), handle->end());
  }
  return paths;
}

bool every_tier_reaches(const fs::path& path) {
  return ::geteuid() != 0 ||
         (anyone_may_enter(path) && (path == path.root_path() || every_tier_reaches(path.parent_path())));
}

bool Isolation::can_reach(const fs::path& path) const {
  // In a mount namespace, a granted folder is reachable whatever the permissions of the folders above it.
  return tier == Tier::none || every_tier_reaches(path) ||
         (tier == Tier::namespaces && anyone_may_enter(path));
}

Sandbox::Sandbox(const Isolation& isolation, const Workspace& workspace, const SandboxProfile& profile)
    : scratch_folder_(workspace.new_folder("scratch", Workspace::Access::sandbox_writes)),
      setup_{.tier = isolation.tier,
             .landlock_abi = isolation.landlock_abi,
             .may_fork = profile.may_fork,
             .scratch = scratch_folder_->path(),
             .scratch_size = profile.scratch_size},
      cgroup_parent_(isolation.cgroups) {
  if (isolation.tier == Tier::none) return;
  std::vector<fs::path> hidden = isolation.hidden->all();
  hidden.push_back(workspace.path());
  View view = make_view(profile.readable, hidden);
  setup_.readable = std::move(view.readable);
  setup_.links = std::move(view.links);
  setup_.key = launcher_key();
  setup_.filter = main_filter(profile.may_fork);
  if (isolation.tier == Tier::landlock && isolation.landlock_abi < kFirstAbiScopingSignals) {
    setup_.signal_filter = signal_filter();
  }
}

Sandbox::~Sandbox() = default;

void Sandbox::start_launcher() {
  auto launcher = std::make_unique<LauncherProcess>(setup_.tier, cgroup_parent_);
  launcher->send(pack(setup_));
  Channel::Packet packet = launcher->receive(kLauncherTimeout);
  const auto reply = unpack<LauncherReply>(packet.bytes);
  if (!reply.failure.empty() || packet.descriptors.empty()) throw JudgeError(reply.failure);
  scratch_ = std::move(packet.descriptors.front());
  launcher_ = std::move(launcher);
}

// In the namespaces tier the scratch folder is a tmpfs that only the launcher has mounted, so the judge
// reaches it through a descriptor.
fs::path Sandbox::scratch_path_for_judge() const { return "/proc/self/fd/" + std::to_string(scratch_.get()); }

void Sandbox::prepare_scratch(const BlobSet& files, bool writable) {
  if (const std::optional<mode_t> mode = std::exchange(saved_scratch_mode_, std::nullopt))
    check(::fchmod(scratch_.get(), *mode), "chmod");
  struct stat status {};
  check(::fstat(scratch_.get(), &status), "fstat");
  if (status.st_mtim.tv_sec != kUntouchedTime.tv_sec) {
    const std::array<timespec, 2> times{kUntouchedTime, kUntouchedTime};
    if (!empty_folder(scratch_.get()) || ::futimens(scratch_.get(), times.data()) != 0) {
      throw_system_error("cannot empty the scratch folder");
    }
  }
  for (const auto& [name, bytes] : files) {
    const fs::path path = scratch_path_for_judge() / name;
    make_folders(path.parent_path(), 0777);
    if (path.has_filename()) write_file(path, bytes, writable ? 0666 : 0444);
    bytes.release();
  }
  if (writable) return;
  // Permissions are enough to keep the folder read-only, because a confined program cannot change them, even
  // on its own user's files.
  for (const auto& file : files) {
    for (fs::path folder = fs::path(file.first).parent_path(); !folder.empty(); folder = folder.parent_path())
      check(::fchmodat(scratch_.get(), folder.c_str(), 0555, 0), "chmod");
  }
  saved_scratch_mode_ = status.st_mode & ALLPERMS;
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
    std::vector<int> to_send(descriptors.begin(), descriptors.end());
    diagnostics_ = request.copies_diagnostics ? memory_file("diagnostics") : Fd();
    if (diagnostics_) to_send.push_back(diagnostics_.get());
    launcher_->send(pack(request), to_send);
  } catch (...) {
    abandon();
    throw;
  }
}

Fd Sandbox::open_fifo(const std::string& name, int access) const {
  Fd end(::openat(scratch_.get(), name.c_str(), access | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!end || ::fstat(end.get(), &status) != 0 || !S_ISFIFO(status.st_mode))
    throw JudgeError("the FIFO " + name + " is gone");
  return end;
}

void Sandbox::send_command(LauncherCommand command) { launcher_->send(Packer()(command).bytes()); }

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
  // Output also counts towards the ceiling, so a run that was stopped for too much output keeps that reason.
  if (usage.stopped != Usage::Stop::output) usage.stopped = Usage::Stop::memory;
  usage.memory = *ceiling;
  return true;
}

RunOutcome Sandbox::finish(Duration timeout) {
  try {
    auto reply = unpack<LauncherReply>(launcher_->receive(timeout).bytes);
    if (!reply.failure.empty()) throw JudgeError(reply.failure);
    if (setup_.may_fork || !reply.usage.succeeded()) hit_cgroup_limit(reply.usage);
    // The launcher cut the middle out of a long standard error, so use the copy instead. If the copy is cut
    // too, append the end that the launcher kept.
    if (diagnostics_ && reply.diagnostics.size() > 2 * kKeptDiagnosticsSize) {
      const std::string end = reply.diagnostics.substr(kKeptDiagnosticsSize);
      reply.diagnostics = copied_diagnostics(0);
      if (reply.diagnostics.size() >= kMaxDiagnosticsCopySize.bytes) reply.diagnostics += end;
    }
    return {.usage = reply.usage, .diagnostics = std::move(reply.diagnostics)};
  } catch (const LauncherLost&) {
    // When the cgroup's memory is in no process's resident set, the kernel may choose to kill the launcher
    // instead of the program.
    RunOutcome outcome;
    const bool ran_out_of_memory = hit_cgroup_limit(outcome.usage);
    abandon();
    if (!ran_out_of_memory) throw;
    return outcome;
  } catch (...) {
    abandon();
    throw;
  }
}

void Sandbox::abandon() { launcher_.reset(); }

RunOutcome Sandbox::run(const RunRequest& request, const Blob& input, const BlobSet& files) {
  constexpr int kMaxAttempts = 3;
  for (int attempt = 1;; ++attempt) {
    try {
      // A confined program can neither write to a read-only file nor change its permissions, so an input that
      // is in such a file need not be copied.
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
      if (attempt == kMaxAttempts) throw;
    }
  }
}

std::optional<FileSet> Sandbox::collect(const std::string& folder, Size limit) const {
  const fs::path top = scratch_path_for_judge() / folder;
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

#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "judge/core/sandbox/protocol.h"
#include "judge/core/sandbox/workspace.h"

namespace judge {

class LauncherProcess;

// Paths that stay out of every new view, even when they lie in a granted folder. Safe for several threads.
class HiddenPaths {
 public:
  using Handle = std::shared_ptr<const std::vector<fs::path>>;

  // For as long as the handle lives.
  [[nodiscard]] Handle hide(std::vector<fs::path> paths);
  [[nodiscard]] std::vector<fs::path> all();

 private:
  std::mutex mutex_;
  std::vector<Handle::weak_type> handles_;
};

// How sandboxes confine their programs. See choose_isolation().
struct Isolation {
  Tier tier = Tier::none;
  int landlock_abi = 0;
  std::shared_ptr<HiddenPaths> hidden = std::make_shared<HiddenPaths>();
  fs::path cgroups;  // where to make them; empty to do without

  // Whether a sandbox can get to this canonical path, if it is granted. A judge started as root runs
  // programs as a user who may not.
  [[nodiscard]] bool can_reach(const fs::path& path) const;
};

bool every_tier_reaches(const fs::path& path);

// What the programs in one sandbox may see and do.
struct SandboxProfile {
  std::vector<fs::path> readable;
  bool may_fork = false;
  Size scratch_size = mib(64);
};

// A file in memory that no program can change. Throws JudgeError.
Fd sealed_input(const Blob& input);

struct RunOutcome {
  Usage usage;
  Blob output;              // one byte more than the limit, if that was exceeded
  std::string diagnostics;  // the start and the end, if they are long and not copied
};

// A launcher, confined once to one role, that runs one program at a time. Not for use by several threads at
// once. Failures of the sandbox itself throw JudgeError; whatever the program does is an Outcome.
class Sandbox : boost::noncopyable {
 public:
  // The workspace must outlive the sandbox.
  Sandbox(const Isolation& isolation, const Workspace& workspace, const SandboxProfile& role);
  ~Sandbox();

  // Runs a program in a scratch folder that holds just `files`. The folder is its working directory, HOME
  // and TMPDIR. A launcher that has been killed is replaced and the run repeated.
  RunOutcome run(const RunRequest& request, const Blob& input, const BlobSet& files = {});

  // The same in steps, for a program that runs beside others on descriptors of the caller's. These throw
  // LauncherLost, after which the sandbox can start another.
  // The descriptors are its input, its output and, for a fork server, its control socket.
  // `fifos` are made in the scratch folder.
  void start(const RunRequest& request, std::span<const int> descriptors, const BlobSet& files,
             const std::vector<std::string>& fifos = {});
  // The judge's end of one of those. It does not block.
  [[nodiscard]] Fd open_fifo(const std::string& name, int access) const;
  void send_command(LauncherCommand order);
  // Readable once finish() will not wait.
  [[nodiscard]] int descriptor() const;
  // The diagnostics so far from this offset on, if the request has them copied.
  [[nodiscard]] std::string copied_diagnostics(size_t offset) const;
  // Leaves the outcome's output empty.
  RunOutcome finish(Duration timeout = std::chrono::seconds(60));
  // Ends a run whose outcome is not wanted.
  void abandon();

  // Makes the scratch folder hold just these files, as start() does.
  void prepare_scratch(const BlobSet& files, bool writable = true);

  // The regular files that the last run left below this folder of the scratch folder. Empty if they pass the
  // limit together, or cannot all be read.
  [[nodiscard]] std::optional<FileSet> collect(const std::string& folder, Size limit) const;

  // One regular file of the scratch folder, cut to a byte more than the limit; empty if there is none.
  [[nodiscard]] std::optional<std::string> collect_file(const std::string& name, Size limit) const;

  // The scratch folder as programs see it.
  [[nodiscard]] const fs::path& scratch_path() const { return scratch_folder_->path(); }

 private:
  void start_launcher();
  // Whether the kernel ended the run for reaching its cgroup's ceiling. If so, `usage` is made to say that.
  bool hit_cgroup_limit(Usage& usage);
  [[nodiscard]] fs::path scratch_from_outside() const;

  std::unique_ptr<TemporaryFolder> scratch_folder_;
  LauncherSetup setup_;
  fs::path cgroups_;
  Fd scratch_;
  std::optional<mode_t> scratch_mode_;  // to restore, while the scratch folder is read-only
  Fd diagnostics_;
  std::unique_ptr<LauncherProcess> launcher_;
};

}  // namespace judge

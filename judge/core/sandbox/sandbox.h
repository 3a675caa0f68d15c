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

// A set of paths that new sandboxes cannot read, even when the paths lie inside a readable folder. It is
// thread-safe.
class HiddenPaths {
 public:
  using Handle = std::shared_ptr<const std::vector<fs::path>>;

  // Hides the paths for as long as the returned handle lives.
  [[nodiscard]] Handle hide(std::vector<fs::path> paths);
  // Returns every path that is hidden at the moment.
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
  // The folder in which each launcher's cgroup is created. If it is empty, no cgroups are used.
  fs::path cgroups;

  // Returns whether a sandbox that is granted this canonical path can reach it. A judge started as root runs
  // programs as an unprivileged user, who may lack permission for the folders on the way.
  [[nodiscard]] bool can_reach(const fs::path& path) const;
};

// Returns whether a sandbox of any tier can reach this canonical path. See Isolation::can_reach().
bool every_tier_reaches(const fs::path& path);

// What the programs in one sandbox may see and do.
struct SandboxProfile {
  std::vector<fs::path> readable;
  // Whether programs may start new processes. They may always start threads.
  bool may_fork = false;
  Size scratch_size = mib(64);
};

// Copies the input into a sealed file in memory, which no program can change. Throws JudgeError.
Fd sealed_input(const Blob& input);

// How a run ended, what it used and what it printed.
struct RunOutcome {
  Usage usage;
  // The program's output. If it exceeded the output limit, it is cut to one byte more than the limit.
  Blob output;
  // The program's standard error. Only the start and the end of a long text are kept, unless the request set
  // `copies_diagnostics`.
  std::string diagnostics;
};

// Runs programs one at a time through a launcher, which is confined once to a SandboxProfile. It is not
// thread-safe. A failure of the sandbox itself throws JudgeError; whatever the program does is reported in a
// RunOutcome.
class Sandbox : boost::noncopyable {
 public:
  // The workspace must outlive the sandbox.
  Sandbox(const Isolation& isolation, const Workspace& workspace, const SandboxProfile& profile);
  ~Sandbox();

  // Runs a program in a scratch folder that contains only `files`. That folder is the program's working
  // folder, HOME and TMPDIR. If the launcher is killed, it is replaced and the run is repeated.
  RunOutcome run(const RunRequest& request, const Blob& input, const BlobSet& files = {});

  // Starts a program and returns at once, so that it can run alongside others; finish() collects the outcome.
  // `descriptors` are the program's input, its output and, for a fork server, its control socket. `fifos`
  // names FIFOs to create in the scratch folder.
  //
  // start(), send_command() and finish() throw LauncherLost if the launcher has died. The sandbox can still
  // start another program after that.
  void start(const RunRequest& request, std::span<const int> descriptors, const BlobSet& files,
             const std::vector<std::string>& fifos = {});
  // Opens the judge's end of a FIFO that start() created, in non-blocking mode.
  [[nodiscard]] Fd open_fifo(const std::string& name, int access) const;
  void send_command(LauncherCommand command);
  // Returns a descriptor that becomes readable when finish() can return without waiting.
  [[nodiscard]] int descriptor() const;
  // Returns what the program has written to standard error so far, from `offset` on. The request must have
  // set `copies_diagnostics`.
  [[nodiscard]] std::string copied_diagnostics(size_t offset) const;
  // Waits for the program from start() to end. The outcome's `output` is empty, since the caller owns that
  // descriptor.
  RunOutcome finish(Duration timeout = std::chrono::seconds(60));
  // Ends the launcher and its program, for a run whose outcome is not needed.
  void abandon();

  // Makes the scratch folder contain only these files, as start() does. A name that ends in '/' is a folder.
  void prepare_scratch(const BlobSet& files, bool writable = true);

  // Returns the regular files that the last run left below `folder`, a subfolder of the scratch folder.
  // Returns nullopt if together they exceed the limit, or if one cannot be read.
  [[nodiscard]] std::optional<FileSet> collect(const std::string& folder, Size limit) const;

  // Returns a regular file from the scratch folder, cut to one byte more than the limit. Returns nullopt if
  // there is no such file.
  [[nodiscard]] std::optional<std::string> collect_file(const std::string& name, Size limit) const;

  // Returns the path of the scratch folder as sandboxed programs see it.
  [[nodiscard]] const fs::path& scratch_path() const { return scratch_folder_->path(); }

 private:
  void start_launcher();
  // Returns whether the kernel killed the run for reaching its cgroup's memory ceiling, and if so records
  // that in `usage`.
  bool hit_cgroup_limit(Usage& usage);
  [[nodiscard]] fs::path scratch_path_for_judge() const;

  std::unique_ptr<TemporaryFolder> scratch_folder_;
  LauncherSetup setup_;
  fs::path cgroup_parent_;
  Fd scratch_;
  // The mode to restore to the scratch folder. It is set only while that folder is read-only.
  std::optional<mode_t> saved_scratch_mode_;
  // The file that receives a copy of standard error, if the current request set `copies_diagnostics`.
  Fd diagnostics_;
  std::unique_ptr<LauncherProcess> launcher_;
};

}  // namespace judge

#include "judge/core/sandbox/launcher/spawn.h"

#include <linux/filter.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

#include <fcntl.h>
#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "judge/core/sandbox/launcher/landlock.h"
#include "judge/core/sandbox/launcher/privileges.h"
#include "judge/core/support/error.h"

namespace judge::launcher {
namespace {

using Resource = decltype(RLIMIT_CPU);

// Everything the child needs, made ready beforehand: until exec it shares the launcher's memory and must not
// allocate. It reports back through the last three members.
struct Plan {
  const Landlock* landlock;
  std::string signal_filter;
  std::array<int, 5> descriptors;  // by the number they are to have; -1 for none
  std::vector<std::pair<Resource, rlimit>> limits;
  std::vector<char*> arguments;
  std::vector<char*> environment;
  std::vector<char*> fifos;

  std::chrono::steady_clock::time_point started;
  const char* failed_step = nullptr;
  int error = 0;
};

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// The watchdog enforces the number of tasks; this only keeps a flood in bounds between two of its looks.
rlim_t task_backstop(const Limits& limits) {
  // Outside a user namespace, and inside one before Linux 5.14, all of the user's threads count.
  struct sysinfo system {};
  ::sysinfo(&system);
  return system.procs + rlim_t{8} * limits.tasks;
}

std::vector<std::pair<Resource, rlimit>> resource_limits(const LauncherSetup& setup, const Limits& limits) {
  std::vector<std::pair<Resource, rlimit>> result;
  const auto set = [&](Resource resource, rlim_t value, bool may_raise = false) {
    rlimit inherited{};
    ::getrlimit(resource, &inherited);
    value = std::min(value, inherited.rlim_max);
    result.push_back({resource, {value, may_raise ? inherited.rlim_max : value}});
  };
  // A little over the memory limit, so that endless recursion runs out of memory, not of stack.
  set(RLIMIT_STACK, (limits.memory + mib(16)).bytes, true);
  set(RLIMIT_FSIZE, std::max(limits.file, limits.output).bytes + 1);
  // For processes that could outlive a killed launcher. It makes the program's own clock as coarse as the
  // kernel's tick.
  if (setup.tier == Tier::none || (setup.tier == Tier::landlock && setup.may_fork))
    set(RLIMIT_CPU, static_cast<rlim_t>(std::chrono::ceil<std::chrono::seconds>(limits.cpu).count()) + 2);
  set(RLIMIT_NOFILE, setup.may_fork ? 1024 : 64);
  set(RLIMIT_NPROC, task_backstop(limits));
  set(RLIMIT_SIGPENDING, 4096);
  return result;
}

// Neither way of opening waits for the other end.
bool open_fifo(const char* name, int number) {
  const int flags = (number - kFirstFifo) % 2 == 0 ? O_RDWR : O_RDONLY | O_NONBLOCK;
  const auto opened = static_cast<int>(keyed_call(SYS_openat, word(AT_FDCWD), address(name), word(flags)));
  return opened >= 0 && ::fcntl(opened, F_SETFL, 0) == 0 &&
         (opened == number || (::dup2(opened, number) >= 0 && ::close(opened) == 0));
}

// Returns the step that failed, or null.
const char* prepare_child(Plan& plan) {
  if (keyed_call(SYS_setsid) < 0) return "setsid";
  if (keyed_call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL) < 0) return "PR_SET_PDEATHSIG";
  if (plan.descriptors.back() >= 0 && keyed_call(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1) < 0)
    return "PR_SET_CHILD_SUBREAPER";
  for (int number = 0; const int descriptor : plan.descriptors) {
    if (descriptor >= 0 && ::dup2(descriptor, number) < 0) return "dup2";
    ++number;
  }
  if (plan.landlock != nullptr && plan.landlock->restrict_self() < 0) return "cannot apply Landlock";
  if (!plan.signal_filter.empty()) {
    change_constants(plan.signal_filter, [](uint32_t constant, bool) {
      return constant == kOwnPidPlaceholder ? static_cast<uint32_t>(::getpid()) : constant;
    });
    if (load_filter(plan.signal_filter) < 0) return "cannot load the signal filter";
  }
  for (int number = kFirstFifo; const char* name : plan.fifos) {
    if (name != nullptr && !open_fifo(name, number++)) return "cannot open a FIFO";
  }
  for (const auto& [resource, limit] : plan.limits) {
    if (::setrlimit(resource, &limit) != 0) return "setrlimit";
  }
  return nullptr;
}

int child_main(void* argument) {
  Plan& plan = *static_cast<Plan*>(argument);
  plan.failed_step = prepare_child(plan);
  plan.started = std::chrono::steady_clock::now();
  if (plan.failed_step == nullptr) {
    if (plan.arguments.front() == nullptr) ::_exit(0);
    ::execve(plan.arguments.front(), plan.arguments.data(), plan.environment.data());
    plan.failed_step = plan.arguments.front();
  }
  plan.error = errno;
  ::_exit(1);
}

std::array<int, 5> arrange(const Descriptors& given, Streams streams) {
  if (streams == Streams::output_on_fd3)
    return {given.input, given.diagnostics, given.diagnostics, given.output, given.control};
  return {given.input, given.output, streams == Streams::merged ? given.output : given.diagnostics, -1,
          given.control};
}

}  // namespace

Child spawn(const Confinement& confinement, const RunRequest& request, const Descriptors& descriptors) {
  const LauncherSetup& setup = confinement.setup;
  std::vector<std::string> environment = request.environment;
  environment.push_back("HOME=" + setup.scratch);
  environment.push_back("TMPDIR=" + setup.scratch);

  std::vector<std::string> fifos(static_cast<size_t>(request.fifos));
  for (int number = kFirstFifo; std::string & name : fifos) name = std::to_string(number++);
  constexpr int kAttempts = 500;
  for (int attempt = 1;; ++attempt) {
    Plan plan{confinement.landlock,
              setup.signal_filter,
              arrange(descriptors, request.streams),
              resource_limits(setup, request.limits),
              pointers_to(request.arguments),
              pointers_to(environment),
              pointers_to(fifos)};
    alignas(64) static std::array<char, size_t{32} << 10U> stack;
    int handle = -1;
    // The last two arguments are unused with these flags, and architectures order them differently.
    const pid_t pid =
        ::clone(child_main, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD,
                &plan, &handle, setup.key, setup.key);
    if (pid < 0 && errno != EINVAL) throw_system_error("cannot start a process");
    // Older kernels refuse CLONE_PIDFD or ignore it. Without a pidfd the program's end would go unnoticed,
    // and it would seem to time out.
    if (handle < 0) {
      if (pid > 0 && ::kill(pid, SIGKILL) == 0) ::waitpid(pid, nullptr, 0);
      throw JudgeError("this kernel gives no pidfd for a new process; the judge needs Linux 5.3 or later");
    }
    Child child{pid, Fd(handle), plan.started};
    if (plan.failed_step == nullptr) return child;

    ::waitpid(pid, nullptr, 0);
    // "Text file busy" passes: the judge forked while another of its threads was writing this program.
    if (plan.error != ETXTBSY || attempt == kAttempts) {
      errno = plan.error;
      throw_system_error(std::string("cannot start a program in the sandbox: ") + plan.failed_step);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace judge::launcher

#include "judge/core/sandbox/host_command.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <csignal>

#include "judge/core/sandbox/boost_process.h"
#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/interrupt.h"

namespace judge {

std::optional<std::string> run_on_host(const fs::path& program, const std::vector<std::string>& arguments) {
  const Fd output = memory_file("output");
  const Fd null_input(check(::open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null"));
  const auto prepare_child = [&](auto& /*executor*/) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(null_input.get(), STDIN_FILENO);
    ::dup2(output.get(), STDOUT_FILENO);
    ::dup2(output.get(), STDERR_FILENO);
    // Version managers obey files in the working directory, which may be a contestant's.
    if (::chdir("/") != 0) ::_exit(1);
  };
  std::error_code error;
  process::child child(process::exe = program.string(), process::args = arguments,
                       process::extend::on_exec_setup = prepare_child, error);
  if (error) return std::nullopt;

  const Fd pidfd(static_cast<int>(::syscall(SYS_pidfd_open, child.id(), 0)));
  constexpr std::chrono::seconds kTimeout(30);
  // If the wait throws Interrupted, the destructor of `child` kills the process.
  if (pidfd && !wait_unless_interrupted(pidfd.get(), kTimeout)) child.terminate(error);
  child.wait(error);
  if (error || child.exit_code() != 0) return std::nullopt;
  ::lseek(output.get(), 0, SEEK_SET);
  return read_up_to(output.get(), mib(1).bytes);
}

}  // namespace judge

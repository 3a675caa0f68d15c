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
  const Fd nothing(check(::open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null"));
  const auto connect = [&](auto& /*executor*/) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(nothing.get(), STDIN_FILENO);
    ::dup2(output.get(), STDOUT_FILENO);
    ::dup2(output.get(), STDERR_FILENO);
    // Version managers obey files in the working directory, which may be a contestant's.
    if (::chdir("/") != 0) ::_exit(1);
  };
  std::error_code error;
  process::child child(process::exe = program.string(), process::args = arguments,
                       process::extend::on_exec_setup = connect, error);
  if (error) return std::nullopt;

  const Fd handle(static_cast<int>(::syscall(SYS_pidfd_open, child.id(), 0)));
  constexpr std::chrono::seconds kTimeout(30);
  // If the wait is interrupted, the child's destructor ends it.
  if (handle && !wait_unless_interrupted(handle.get(), kTimeout)) child.terminate(error);
  child.wait(error);
  if (error || child.exit_code() != 0) return std::nullopt;
  ::lseek(output.get(), 0, SEEK_SET);
  return read_up_to(output.get(), mib(1).bytes);
}

}  // namespace judge

#include "judge/commands/run/typed_input.h"

#include <unistd.h>

#include "judge/core/evaluator/piped_process.h"
#include "judge/core/evaluator/test_run.h"
#include "judge/core/support/wait.h"

namespace judge {

TestResult run_at_terminal(Invocation solution, const Terminal& terminal) {
  constexpr std::chrono::milliseconds kPollInterval(15);
  solution.limits.wall = std::chrono::hours(24);
  solution.keeps_diagnostics = true;
  PipedProcess process(solution);
  for (size_t shown = 0; !process.ended;) {
    PipedProcess::pump({&process}, kPollInterval);
    const std::string diagnostics = process.diagnostics(shown);
    shown += diagnostics.size();
    terminal(std::exchange(process.received, {}), solution.program->with_user_file_names(diagnostics));
    if (process.ended || !is_readable(STDIN_FILENO)) continue;
    std::array<char, 4096> line{};
    const ssize_t count = ::read(STDIN_FILENO, line.data(), line.size());
    if (count > 0) {
      process.send({line.data(), static_cast<size_t>(count)});
    } else {
      process.close_input();
    }
  }
  TestResult result = unchecked_result(solution, {}, *process.ended);
  result.diagnostics.reset();
  return result;
}

}  // namespace judge

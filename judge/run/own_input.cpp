#include "judge/run/own_input.h"

#include <poll.h>
#include <unistd.h>

#include "judge/evaluator/piped_process.h"
#include "judge/evaluator/test_run.h"
#include "judge/input/read.h"
#include "judge/input/write.h"
#include "judge/prepare/input_maker.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {

TestResult run_on_input(const Call& solution, const Problem& problem, const PlannedTest& input) {
  const auto* stored = std::get_if<StoredTest>(&input.source);
  std::string text = decode_unless_binary(stored != nullptr ? read_file(stored->input, input::kLargestInput)
                                                            : std::get<WrittenTest>(input.source).input);
  TestInput given;
  try {
    if (solution.program->signature() && problem.input)
      text = write(problem.input->items,
                   read(*problem.input, with_final_newline(text), input::Spacing::relaxed));
    given = solution.program->signature() ? input_for(problem, std::move(text))
                                          : input_with(std::move(text), problem.settings.get());
  } catch (const input::InvalidInput& invalid) {
    throw UserError(stored != nullptr
                        ? Location{stored->input, invalid.line, invalid.column}
                        : std::get<WrittenTest>(input.source).place_of(invalid.line, invalid.column),
                    invalid.what());
  }
  return unchecked_result(solution, given, solve(solution, given));
}

TestResult run_at_terminal(Call solution, const Terminal& terminal) {
  constexpr std::chrono::milliseconds kGlance(15);
  solution.limits.wall = std::chrono::hours(24);
  solution.keeps_diagnostics = true;
  PipedProcess process(solution);
  for (size_t shown = 0; !process.ended;) {
    PipedProcess::pump({&process}, kGlance);
    const std::string diagnostics = process.diagnostics(shown);
    shown += diagnostics.size();
    terminal(std::exchange(process.received, {}), solution.program->with_users_names(diagnostics));
    pollfd typed{STDIN_FILENO, POLLIN, 0};
    if (process.ended || ::poll(&typed, 1, 0) <= 0) continue;
    std::array<char, 4096> line{};
    const ssize_t count = ::read(STDIN_FILENO, line.data(), line.size());
    count > 0 ? process.send({line.data(), static_cast<size_t>(count)}) : process.close_input();
  }
  TestResult result = unchecked_result(solution, {}, *process.ended);
  result.diagnostics.reset();
  return result;
}

}  // namespace judge

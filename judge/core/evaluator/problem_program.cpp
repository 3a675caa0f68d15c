#include "judge/core/evaluator/problem_program.h"

#include <fmt/core.h>

#include "judge/core/evaluator/excerpt.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"

namespace judge {

ProblemProgram::ProblemProgram(Builder& builder, const ProblemLimits& limits, const ProgramFile& file,
                               Kind kind, Sources sources)
    : file_(file),
      may_use_streams_(is_solver(kind) && !file.is_solution),
      limits_(reference_limits(limits)),
      sources_(std::move(sources)) {
  constexpr std::array<std::string_view, 8> kKindNames{"reference", "brute force", "generator", "validator",
                                                       "checker",   "interactor",  "referee",   "grader"};
  const bool is_manager = kind == Kind::interactor && file.protocol == Protocol::cms;
  title_ = fmt::format("the {} ({})", is_manager ? "manager" : kKindNames.at(static_cast<size_t>(kind)),
                       shortest_path(file.path.lexically_normal()).native());
  if (!is_solver(kind)) limits_.output = input::kMaxInputSize;
  if (kind == Kind::generator && file.package) {
    limits_.cpu = std::max(limits_.cpu, file.package->generator_time);
    limits_.wall = std::max(limits_.wall, 2 * limits_.cpu);
  }
  Build build = builder.build(sources_);
  if (!build.program) throw JudgeError(fmt::format("{} does not compile:\n{}", title_, build.message));
  program_ = std::move(build.program);
  // If the program was not built as a class with a driver, keep the fallback sources instead.
  const std::shared_ptr<Sources> fallback = std::exchange(sources_.fallback, nullptr);
  if (fallback && !program_->signature()) sources_ = *fallback;
  key_ = hash_of({program_->key(), Packer()(sources_.data, file.arguments, file.protocol, file.out_of,
                                            file.package != nullptr, limits_.output)
                                       .bytes()});
}

Invocation ProblemProgram::invocation(Strings arguments, BlobSet files) const {
  arguments.insert(arguments.end(), file_.arguments.begin(), file_.arguments.end());
  return {.program = program_,
          .limits = limits_,
          .may_fork = true,
          .arguments = std::move(arguments),
          .files = std::move(files),
          .may_use_streams = may_use_streams_,
          .is_problem_program = true};
}

bool ProblemProgram::exited_deliberately(const Execution& execution) const {
  const Usage& usage = execution.outcome.usage;
  if (execution.verdict == Verdict::accepted) return usage.succeeded();
  return execution.verdict == Verdict::runtime_error && usage.stopped == Usage::Stop::none &&
         usage.signal == 0 && !program_->crashed(execution.outcome);
}

void ProblemProgram::fail(const Execution& execution, std::string_view input_name) const {
  constexpr size_t kLinesShown = 10;
  std::string message =
      fmt::format("{} failed on {}: it {}", title_, input_name,
                  execution.message.empty() ? describe_ending(execution.outcome.usage) : execution.message);
  const Excerpt last_lines =
      excerpt_of_end(program_->with_user_file_names(execution.outcome.diagnostics), kLinesShown);
  for (const std::string& line : last_lines.lines) message += "\n" + line;
  throw JudgeError(message);
}

Blob ProblemProgram::take_output(const Execution& execution, std::string_view input_name) const {
  if (execution.verdict != Verdict::accepted) fail(execution, input_name);
  return execution.outcome.output;
}

Blob ProblemProgram::output(const TestInput& input, std::string_view input_name,
                            const Strings& arguments) const {
  return take_output(solve(invocation(arguments), input), input_name);
}

}  // namespace judge

#include "judge/evaluator/problem_program.h"

#include <fmt/core.h>

#include "judge/evaluator/excerpt.h"
#include "judge/support/hash.h"
#include "judge/support/pack.h"

namespace judge {
namespace {

using Job = ProblemProgram::Job;

bool is_solver(Job job) { return job == Job::reference || job == Job::brute_force; }

}  // namespace

ProblemProgram::ProblemProgram(Engine& engine, const Problem& problem, const ProgramFile& file, Job job)
    : ProblemProgram(engine, problem, file, job,
                     program_sources(engine.languages, problem, file,
                                     is_solver(job) ? problem.function : std::nullopt)) {}

ProblemProgram::ProblemProgram(Engine& engine, const Problem& problem, const ProgramFile& file, Job job,
                               Sources sources)
    : engine_(engine), file_(file), limits_(reference_limits(problem.limits)), sources_(std::move(sources)) {
  constexpr std::array<std::string_view, 7> kJobs{"reference", "brute force", "generator", "validator",
                                                  "checker",   "interactor",  "referee"};
  title_ = fmt::format("the {} ({})", kJobs.at(static_cast<size_t>(job)),
                       shortest_path(file.path.lexically_normal()).native());
  if (!is_solver(job)) limits_.output = input::kLargestInput;
  Build build = engine.builder.build(sources_);
  if (!build.program) throw JudgeError(fmt::format("{} does not compile:\n{}", title_, build.message));
  program_ = std::move(build.program);
  if (const auto plain = std::exchange(sources_.fallback, nullptr); plain && !program_->signature())
    sources_ = *plain;
}

Call ProblemProgram::call(Words arguments, FileSet files) const {
  arguments.insert(arguments.end(), file_.arguments.begin(), file_.arguments.end());
  return {program_, limits_, true, std::move(arguments), std::move(files)};
}

bool ProblemProgram::chose_its_status(const Execution& execution) const {
  const Usage& usage = execution.outcome.usage;
  if (execution.verdict == Verdict::accepted) return usage.succeeded();
  return execution.verdict == Verdict::runtime_error && usage.stopped == Usage::Stop::none &&
         usage.signal == 0 && !program_->crashed(execution.outcome);
}

void ProblemProgram::fail(const Execution& execution, std::string_view occasion) const {
  constexpr size_t kLinesShown = 10;
  std::string message =
      fmt::format("{} failed on {}: it {}", title_, occasion,
                  execution.message.empty() ? describe_ending(execution.outcome.usage) : execution.message);
  const Excerpt said = excerpt_of_end(program_->with_users_names(execution.outcome.diagnostics), kLinesShown);
  for (const std::string& line : said.lines) message += "\n" + line;
  throw JudgeError(message);
}

Blob ProblemProgram::take_output(const Execution& execution, std::string_view occasion) const {
  if (execution.verdict != Verdict::accepted) fail(execution, occasion);
  return execution.outcome.output;
}

std::string ProblemProgram::output(size_t worker, const Stimulus& stimulus, std::string_view occasion,
                                   const Words& arguments) const {
  return take_output(engine_.runner(worker).solve(call(arguments), stimulus), occasion).text();
}

Blob ProblemProgram::remembered_output(size_t worker, const Stimulus& stimulus, std::string_view occasion,
                                       const Words& arguments) const {
  const Call settled = with_settings(call(arguments), stimulus);
  const std::string entry =
      hash_of({key(), Packer()(settled.arguments, settled.files, settled.output_file).bytes(),
               program_->signature() ? stimulus.arguments : stimulus.input});
  std::optional<Blob> known = engine_.cache.get(Cache::Shelf::answers, entry);
  if (known && known->size() <= limits_.output.bytes) return std::move(*known);
  Blob fresh = take_output(engine_.runner(worker).solve(call(arguments), stimulus), occasion);
  engine_.cache.put(Cache::Shelf::answers, entry, fresh);
  return fresh;
}

}  // namespace judge

#include "judge/grading/problem_programs.h"

#include <fmt/core.h>

#include "judge/grading/excerpt.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"

namespace judge {

ProblemSources::ProblemSources(const LanguageTable& languages, const Problem& problem)
    : languages_(languages), problem_(problem) {
  for (const ProgramFile& file : problem.programs()) own_files_.merge(own(file).origins);
}

const Language& ProblemSources::language_of(const ProgramFile& file) const {
  std::error_code ignored;
  if (!fs::is_regular_file(file.path, ignored)) read_file(file.path, {});  // Says what is wrong with it.
  try {
    return file.language ? languages_.named(*file.language) : languages_.for_file(file.path);
  } catch (const UserError& error) {
    if (file.where.line == 0) throw;
    throw UserError(file.where, error.what());
  }
}

Sources ProblemSources::own(const ProgramFile& file, bool is_solver) const {
  return gather_sources(file.path, language_of(file), is_solver ? problem_.function : std::nullopt,
                        {.anywhere = true});
}

Sources ProblemSources::solution(const ProgramFile& file, const std::vector<ProgramFile>& rivals) const {
  const fs::path folder = real_path(file.path.parent_path());
  // A setter may try the reference itself as a solution.
  if (own_files_.contains(folder / file.path.filename())) return own(file);
  IncludeRule rule{.forbidden = own_files_};
  const auto close = [&](const fs::path& other) {
    if (!is_within(folder, other)) rule.forbidden.insert(other);
  };
  if (!problem_.file.empty()) close(problem_.folder());
  for (const ProgramFile& rival : rivals) close(real_path(rival.path.parent_path()));
  return gather_sources(file.path, language_of(file), problem_.function, rule);
}

void sanitize(const Engine& engine, Sources& sources) {
  sources.sanitize = sources.language->sanitize.has_value();
  if (sources.as_program) sources.as_program->sanitize = sources.sanitize;
  if (!sources.sanitize)
    engine.notify(
        fmt::format("{} has no sanitizers, so {} runs as usual", sources.language->name, sources.shown_name));
}

ProblemProgram::ProblemProgram(Engine& engine, const Problem& problem, const ProgramFile& file, Job job)
    : engine_(engine), source_(real_path(file.path)), limits_(reference_limits(problem.limits)) {
  constexpr std::array<std::string_view, 3> kJobs{"reference", "brute force", "generator"};
  title_ =
      fmt::format("the {} ({})", kJobs.at(static_cast<size_t>(job)), file.path.lexically_normal().native());
  if (job == Job::generator) limits_.output = input::kLargestInput;
  Build build =
      engine.builder.build(ProblemSources(engine.languages, problem).own(file, job != Job::generator));
  if (!build.program) throw JudgeError(fmt::format("{} does not compile:\n{}", title_, build.message));
  program_ = std::move(build.program);
}

std::string ProblemProgram::take_output(Execution execution, std::string_view occasion) const {
  if (execution.verdict == Verdict::accepted) return std::move(execution.outcome.output);
  constexpr size_t kLinesShown = 10;
  std::string message = fmt::format("{} failed on {}: it {}", title_, occasion, execution.message);
  const Excerpt said = excerpt_of_end(program_->with_users_names(execution.outcome.diagnostics), kLinesShown);
  for (const std::string& line : said.lines) message += "\n" + line;
  throw JudgeError(message);
}

std::string ProblemProgram::output(size_t worker, const Stimulus& stimulus, std::string_view occasion,
                                   const Words& arguments) const {
  return take_output(engine_.runner(worker).execute(program_, limits_, stimulus, arguments), occasion);
}

std::optional<std::string> ProblemProgram::output_within(Duration cpu, size_t worker,
                                                         const Stimulus& stimulus,
                                                         std::string_view occasion) const {
  Limits limits = limits_;
  limits.cpu = cpu;
  Execution execution = engine_.runner(worker).execute(program_, limits, stimulus);
  if (execution.verdict == Verdict::time_limit) return std::nullopt;
  return take_output(std::move(execution), occasion);
}

std::string ProblemProgram::remembered_output(size_t worker, const Stimulus& stimulus,
                                              std::string_view occasion) const {
  const std::string key =
      hash_of({program_->key(), program_->signature() ? stimulus.arguments : stimulus.input});
  std::optional<std::string> known = engine_.cache.get(Cache::Shelf::answers, key);
  if (known && known->size() <= limits_.output.bytes) return std::move(*known);
  std::string fresh = output(worker, stimulus, occasion);
  engine_.cache.put(Cache::Shelf::answers, key, fresh);
  return fresh;
}

}  // namespace judge

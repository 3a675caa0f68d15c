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

Sources ProblemSources::gather(const ProgramFile& file, const IncludeRule& rule) const {
  std::error_code ignored;
  if (!fs::is_regular_file(file.path, ignored)) read_file(file.path, {});  // Says what is wrong with it.
  const Language& language =
      file.language ? languages_.named(*file.language) : languages_.for_file(file.path);
  return gather_sources(file.path, language, problem_.function, rule);
}

Sources ProblemSources::own(const ProgramFile& file) const { return gather(file, {.anywhere = true}); }

Sources ProblemSources::solution(const ProgramFile& file) const {
  const fs::path folder = real_path(file.path.parent_path());
  // A setter may try the reference itself as a solution.
  if (own_files_.contains(folder / file.path.filename())) return own(file);
  IncludeRule rule{.forbidden = own_files_};
  if (!problem_.file.empty() && !is_within(folder, problem_.folder()))
    rule.forbidden.insert(problem_.folder());
  return gather(file, rule);
}

Oracle::Oracle(Engine& engine, const Problem& problem, const ProgramFile& file, std::string_view role)
    : engine_(engine),
      title_(fmt::format("the {} ({})", role, file.path.lexically_normal().native())),
      limits_(reference_limits(problem.limits)) {
  Build build = engine.builder.build(ProblemSources(engine.languages, problem).own(file));
  if (!build.program) throw JudgeError(fmt::format("{} does not compile:\n{}", title_, build.message));
  program_ = std::move(build.program);
}

std::string Oracle::answer(size_t worker, const Stimulus& stimulus, std::string_view occasion) const {
  Execution execution = engine_.runner(worker).execute(program_, limits_, stimulus);
  if (execution.verdict == Verdict::accepted) return std::move(execution.outcome.output);
  constexpr size_t kLinesShown = 10;
  std::string message = fmt::format("{} failed on {}: it {}", title_, occasion, execution.message);
  for (const std::string& line :
       excerpt_of_end(program_->with_users_names(execution.outcome.diagnostics), kLinesShown).lines) {
    message += "\n" + line;
  }
  throw JudgeError(message);
}

std::string Oracle::remembered_answer(size_t worker, const Stimulus& stimulus,
                                      std::string_view occasion) const {
  const std::string key =
      hash_of({program_->key(), program_->signature() ? stimulus.arguments : stimulus.input});
  std::optional<std::string> known = engine_.cache.get(Cache::Shelf::answers, key);
  if (known && known->size() <= limits_.output.bytes) return std::move(*known);
  std::string fresh = answer(worker, stimulus, occasion);
  engine_.cache.put(Cache::Shelf::answers, key, fresh);
  return fresh;
}

}  // namespace judge

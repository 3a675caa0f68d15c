#include "judge/grading/problem_sources.h"

#include <fmt/core.h>

namespace judge {
namespace {

const Language& language_of(const LanguageTable& languages, const ProgramFile& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file.path, ignored)) read_file(file.path, {});  // Says what is wrong with it.
  try {
    return file.language ? languages.named(*file.language) : languages.for_file(file.path);
  } catch (const UserError& error) {
    if (file.where.line == 0) throw;
    throw UserError(file.where, error.what());
  }
}

}  // namespace

Sources own_sources(const LanguageTable& languages, const ProgramFile& file,
                    const std::optional<Signature>& function) {
  return gather_sources(file.path, language_of(languages, file), function, {.anywhere = true});
}

ProblemSources::ProblemSources(const LanguageTable& languages, const Problem& problem)
    : languages_(languages), problem_(problem) {
  for (const ProgramFile& file : problem.programs()) {
    for (const auto& origin : own_sources(languages, file, problem.function).origins)
      own_files_.insert(origin.second);
  }
}

Sources ProblemSources::solution(const ProgramFile& file, const std::vector<ProgramFile>& rivals) const {
  const fs::path folder = real_path(file.path.parent_path());
  // A setter may try the reference itself as a solution.
  if (own_files_.contains(folder / file.path.filename()))
    return own_sources(languages_, file, problem_.function);
  IncludeRule rule{.forbidden = own_files_};
  const auto close = [&](const fs::path& other) {
    if (!is_within(folder, other)) rule.forbidden.insert(other);
  };
  if (!problem_.file.empty()) close(problem_.folder());
  for (const ProgramFile& rival : rivals) close(real_path(rival.path.parent_path()));
  return gather_sources(file.path, language_of(languages_, file), problem_.function, rule);
}

void sanitize(const Engine& engine, Sources& sources) {
  sources.sanitize = sources.language->sanitize.has_value();
  if (sources.as_program) sources.as_program->sanitize = sources.sanitize;
  if (!sources.sanitize)
    engine.notify(
        fmt::format("{} has no sanitizers, so {} runs as usual", sources.language->name, sources.shown_name));
}

}  // namespace judge

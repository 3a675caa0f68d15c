#include "judge/serve/judge0_runs.h"

#include <fmt/core.h>

#include <csignal>
#include <iomanip>
#include <sstream>

#include "judge/prepare/problem_sources.h"
#include "judge/serve/program.h"
#include "judge/support/archive.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"

namespace judge::serve {
namespace {

constexpr Size kMostKeptForJudge0 = mib(64);

size_t size_of(const Judge0Runs::Run& run) {
  const auto& [token, request, created, result] = run;
  return kib(2).bytes + request.source.size() + request.input.value_or("").size() +
         request.answer.value_or("").size() + request.zip.size() + result.output.size() +
         result.diagnostics.size() + result.compiler_output.size();
}

// Between spaces, or in double quotes. No shell sees them.
Words words_in(const std::string& text) {
  std::istringstream stream(text);
  Words words;
  for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  return words;
}

// Judge0 ignores the space at the end of each line, and of the whole.
std::string without_trailing_space(std::string_view text) {
  std::string plain;
  const auto strip = [](std::string_view part) {
    return part.substr(0, part.find_last_not_of(" \t\r\n\v\f") + 1);
  };
  for (const std::string_view line : split_lines(text)) plain.append(strip(line)) += '\n';
  return std::string(strip(plain));
}

int status_of(const Execution& run, const Judge0Request& request) {
  static const std::map<int, int> kBySignal{{0, 11}, {SIGSEGV, 7}, {SIGXFSZ, 8}, {SIGFPE, 9}, {SIGABRT, 10}};
  const auto by_signal = kBySignal.find(run.outcome.usage.signal);
  switch (run.verdict) {
    case Verdict::accepted:
      return !request.answer ||
                     without_trailing_space(*request.answer) == without_trailing_space(run.outcome.output)
                 ? 3
                 : 4;
    case Verdict::time_limit: return 5;
    case Verdict::output_limit: return 8;
    case Verdict::runtime_error: return by_signal != kBySignal.end() ? by_signal->second : 12;
    default: return 12;
  }
}

Judge0Result build_and_run(Evaluator& evaluator, const Judge0Request& request) {
  const auto folder = evaluator.workspace.new_folder("judge0", Workspace::Access::judge_only);
  const FileSet more = request.zip.empty() ? FileSet() : files_of_zip(request.zip, folder->path(), mib(10));
  const std::string main =
      (request.language->syntax == Syntax::java ? "Main" : "main") + request.language->extensions.front();
  SubmittedProgram program{request.language, {{main, request.source}}};
  for (const auto& [name, bytes] : more) {
    if (name != main) program.files.emplace_back(name, bytes);
  }
  const fs::path top = folder->path() / "program";
  stage(program, top);
  const Problem none;
  Sources sources = ProblemSources(evaluator.languages, none)
                        .solution({.path = more.empty() ? top / main : top,
                                   .language = request.language->id,
                                   .entry = more.empty() ? "" : main,
                                   .stands_alone = more.empty()});
  for (std::string& flag : words_in(request.compiler_options)) sources.flags.push_back(std::move(flag));
  const Build build = evaluator.build(sources);
  if (!build.program) return {.status = 6, .compiler_output = build.message};
  Execution run;
  evaluator.cores.once([&] {
    run = execute({.program = build.program,
                   .limits = request.limits,
                   .arguments = words_in(request.arguments),
                   .files = {more.begin(), more.end()},
                   .keeps_diagnostics = true},
                  request.input.value_or(""));
  });
  Judge0Result result{status_of(run, request),
                      run.outcome.output.text(),
                      build.program->with_users_names(run.outcome.diagnostics),
                      "",
                      run.message,
                      run.outcome.usage};
  if (request.merges_streams) result.output += std::exchange(result.diagnostics, {});
  return result;
}

}  // namespace

Judge0Result run_for_judge0(Evaluator& evaluator, const Judge0Request& request) try {
  const ThreadPool::Behind behind;
  return build_and_run(evaluator, request);
} catch (const MissingToolchain& error) {
  return {.status = 13, .message = error.what()};
} catch (const UserError& error) {
  return {.status = 6, .compiler_output = error.what()};
} catch (const std::exception& error) {
  return {.status = 13, .message = error.what()};
}

std::shared_ptr<const Judge0Runs::Run> Judge0Runs::add(Judge0Request request) {
  const std::string digits = random_name() + random_name();
  const auto part = [&](size_t start, size_t length) { return digits.substr(start, length); };
  // A UUID of version 4.
  const auto run = std::make_shared<Run>(
      Run{fmt::format("{}-{}-4{}-a{}-{}", part(0, 8), part(8, 4), part(12, 3), part(15, 3), part(18, 12)),
          std::move(request), contest::current_time()});
  bytes_ += size_of(*run);
  make_room();
  if (bytes_ <= kMostKeptForJudge0.bytes && runs_.size() - finished_.size() < kMostWaiting)
    return runs_[run->token] = run;
  bytes_ -= size_of(*run);
  return nullptr;
}

void Judge0Runs::finish(const std::string& token, Judge0Result result) {
  Run& run = *runs_.at(token);
  bytes_ -= size_of(run);
  run.result = std::move(result);
  run.result.finished = contest::current_time();
  bytes_ += size_of(run);
  make_room();
  finished_.push_back(token);
}

void Judge0Runs::make_room() {
  for (; bytes_ > kMostKeptForJudge0.bytes && !finished_.empty(); finished_.pop_front())
    bytes_ -= size_of(*runs_.extract(finished_.front()).mapped());
}

const Judge0Runs::Run* Judge0Runs::find(const std::string& token) const {
  const auto found = runs_.find(token);
  return found != runs_.end() ? found->second.get() : nullptr;
}

}  // namespace judge::serve

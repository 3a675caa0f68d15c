#include "judge/serve/judge0_runs.h"

#include <fmt/core.h>

#include <csignal>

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

// In the words of Judge0's sandbox, where that has any. A refused process is named even if the program went
// on.
std::string message_of(const Execution& run) {
  const Usage& usage = run.outcome.usage;
  const std::string refusal = describe_refusal(usage);
  if (run.verdict == Verdict::accepted)
    return usage.refused == Usage::Refusal::process ? "Exited normally" + refusal : "";
  if (run.verdict == Verdict::time_limit)
    return (usage.stopped == Usage::Stop::wall ? "Time limit exceeded (wall clock)" : "Time limit exceeded") +
           refusal;
  if (run.verdict != Verdict::runtime_error || usage.stopped != Usage::Stop::none) return run.message;
  if (usage.signal != 0) return fmt::format("Caught fatal signal {}{}", usage.signal, refusal);
  return fmt::format("Exited with error status {}{}", usage.exit_code, refusal);
}

// As in Judge0, all files lie in one folder, the source replaces one of its name, and the compiler is given
// only the source. Others are compiled if the source or the options name them, or else if it does not link
// without them.
Sources judge0_sources(const Judge0Request& request, const FileSet& more) {
  const Language& language = *request.language;
  Sources sources = sources_from_text(request.source, language);
  // A Java source is named after its public class.
  if (language.syntax != Syntax::java) {
    auto source = sources.files.extract(sources.source);
    source.key() = sources.source = sources.main = sources.shown_name = judge0_source_name(language);
    sources.files.insert(std::move(source));
  }
  Words units{sources.source};
  for (const auto& [name, bytes] : more) {
    // The compiler writes to that folder.
    if (is_within(name, "out")) continue;
    if (sources.files.emplace(name, bytes).second && language.takes(name)) units.push_back("./" + name);
  }
  std::ranges::move(judge0_words(request.compiler_options), std::back_inserter(sources.flags));
  sources.keeps_messages = true;
  if (!language.lifts_recursion.empty()) sources.recursion = Recursion::stock;
  if (units.size() > 1 && language.links_files() && !language.interpreted) {
    Sources with_all = sources;
    with_all.units = std::move(units);
    sources.fallback = std::make_shared<Sources>(std::move(with_all));
  }
  return sources;
}

Judge0Result build_and_run(Evaluator& evaluator, const Judge0Request& request) {
  const auto folder = evaluator.workspace.new_folder("judge0", Workspace::Access::judge_only);
  FileSet files = request.zip.empty() ? FileSet() : files_of_zip(request.zip, folder->path(), mib(10));
  const Build build = evaluator.build(judge0_sources(request, files));
  const bool merges_streams = request.switches.at("redirect_stderr_to_stdout");
  if (!build.program && (!request.language->interpreted || build.was_stopped))
    return {.status = 6, .compiler_output = build.message};
  if (!build.program) {
    // Judge0 compiles no script, so a syntax error is a failed run.
    Judge0Result result{
        .status = 11, .message = "Exited with error status 1", .usage = Usage{.exit_code = 1}};
    (merges_streams ? result.output : result.diagnostics) = with_final_newline(build.message);
    return result;
  }
  files[judge0_source_name(*request.language)] = request.source;
  const judge::Call call{.program = build.program,
                         .limits = request.limits(),
                         .arguments = judge0_words(request.arguments),
                         .files = {files.begin(), files.end()},
                         .keeps_diagnostics = true,
                         .merges_streams = merges_streams};
  // The last run is reported, with the mean time and memory of all. A run that is not accepted is the last.
  Execution run;
  int status = 3;
  Usage sum;
  int count = 0;
  for (; status == 3 && count < request.numbers.at("number_of_runs"); ++count) {
    evaluator.cores.once([&] { run = execute(call, request.input.value_or("")); });
    status = status_of(run, request);
    sum.cpu += run.outcome.usage.cpu;
    sum.memory = sum.memory + run.outcome.usage.memory;
  }
  // A toolchain may also print remarks on the judge's own flags.
  const bool has_warnings = !request.language->interpreted && contains(lower_case(build.warnings), "warning");
  Judge0Result result{status,
                      run.outcome.output.text(),
                      build.program->with_users_names(run.outcome.diagnostics),
                      has_warnings ? build.warnings : "",
                      message_of(run),
                      run.outcome.usage};
  if (merges_streams) result.output = build.program->with_users_names(result.output);
  result.usage->cpu = sum.cpu / std::max(count, 1);
  result.usage->memory = {sum.memory.bytes / static_cast<uint64_t>(std::max(count, 1))};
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
  if (bytes_ <= kMostKeptForJudge0.bytes && waiting() < kMostWaiting) return runs_[run->token] = run;
  bytes_ -= size_of(*run);
  return nullptr;
}

void Judge0Runs::mark_as_started(const std::string& token) { runs_.at(token)->result.status = 2; }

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

#include "judge/service/store/assignment.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/prepare/outputs.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"
#include "judge/service/store/class_seed.h"
#include "judge/service/store/entry_point.h"
#include "judge/service/store/migrations/old_keys.h"

namespace judge {
namespace {

// A time limit that has to be derived is kept in the store. It then holds, whatever the machine measures,
// until the tests or the solutions change that it was derived from.
PreparedProblem prepare_for_class(Evaluator& evaluator, const Problem& problem, PrepareOptions options,
                                  Store& store) {
  const std::optional<DerivedLimit>& kept = options.kept_limit = store.derived_limit(problem.name);
  PreparedProblem prepared = prepare(evaluator, problem, options);
  const TimeRule rule = prepared.source->time_rule.value_or(TimeRule());
  const Duration time = prepared.limits.time;
  if (!kept || (!rule.basis.empty() && kept->basis != rule.basis))
    store.set_derived_limit(problem.name, {rule.basis, time});
  if (rule.basis.empty()) return prepared;
  if (kept && !kept->basis.empty() && kept->time != time) {
    evaluator.notify(
        fmt::format("{}: its tests or accepted solutions have changed, and the time limit that is derived "
                    "from them goes from {} "
                    "to {}; --time-limit sets another",
                    problem.name, to_text(kept->time), to_text(time)));
  }
  const std::optional<Duration> old_limit = kept ? std::nullopt : time_limit_of_old_results(store, prepared);
  if (!old_limit) return prepared;
  store.set_derived_limit(problem.name, {rule.basis, *old_limit});
  return prepare_for_class(evaluator, problem, options, store);
}

Problem with_stored_tests(Evaluator& evaluator, const Problem& problem, const PrepareOptions& options,
                          Store& store) {
  adopt_old_generation(evaluator, store, problem, options);
  return with_class_seed(problem, store, [&](const std::string& message) { evaluator.notify(message); });
}

fs::path common_folder(const std::vector<SubmittedFile>& files) {
  fs::path folder = files.front().name.parent_path();
  for (const SubmittedFile& file : files) {
    while (!is_within(file.name, folder)) folder = folder.parent_path();
  }
  return folder;
}

std::string listing_of(std::string_view bytes, size_t& room) {
  const std::string text = decode_text(bytes);
  const std::string shown = truncated(text, room);
  room -= std::min(room, shown.size());
  return printable(shown);
}

}  // namespace

Assignment::Assignment(Evaluator& evaluator, const Problem& given, const PrepareOptions& options,
                       Store& store)
    : workspace_(evaluator.workspace),
      store_(store),
      prepared_(std::make_shared<const PreparedProblem>(
          prepare_for_class(evaluator, with_stored_tests(evaluator, given, options, store), options, store))),
      reader_(std::make_shared<const ProblemSources>(evaluator.languages, problem())),
      fingerprint_(
          std::make_shared<const Fingerprint>(fingerprint_of(*prepared_, reader_->included_texts()))),
      max_score_(Scorer(*prepared_).max_score()) {
  adopt_old_results(store, *prepared_, *fingerprint_);
}

Sources Assignment::sources_of(const std::vector<SubmittedFile>& files, const Language& language,
                               FileSet& listing) const {
  const SubmittedFile& start = files.front();
  const fs::path top = common_folder(files);
  const auto own_name = [&](const SubmittedFile& file) {
    return top.empty() ? file.name : file.name.lexically_relative(top);
  };
  ProgramFile program{start.path, language.id};
  std::unique_ptr<TemporaryFolder> stage;
  try {
    size_t room = kib(256).bytes;
    for (const SubmittedFile& file : files) {
      program.path = file.path;
      const std::string bytes = file.read(language.id == kOutputs ? kMaxOutputsSize : kMaxSourceSize);
      listing[printable_line(own_name(file).native())] = listing_of(bytes, room);
      // Where it lies, it could include its neighbours.
      program.ignores_neighbours =
          files.size() == 1 && (language.syntax != Syntax::c || quoted_includes(decode_text(bytes)).empty());
      if (program.ignores_neighbours && file.path.filename() == file.name.filename()) break;
      if (!stage) stage = workspace_.new_folder("submission", Workspace::Access::judge_only);
      // An #include can ask for any name.
      std::error_code clash;
      fs::create_directories((stage->path() / own_name(file)).parent_path(), clash);
      if (clash == std::errc::not_a_directory || clash == std::errc::filename_too_long ||
          entry_exists(stage->path() / own_name(file)))
        throw UserError("its files cannot be given the names by which they include each other");
      write_file(stage->path() / own_name(file), bytes, 0600);
    }
    // Only a lone source with its headers can be called as a class.
    const auto is_below_start = [&](const SubmittedFile& file) {
      return &file == &start || (problem().function() != nullptr && is_header(file.name) &&
                                 is_within(file.name, start.name.parent_path()));
    };
    if (stage && std::ranges::all_of(files, is_below_start)) {
      program.path = stage->path() / own_name(start);
    } else if (stage) {
      program.path = stage->path();
      program.entry = own_name(start);
    }
    Sources sources = reader_->solution(program);
    // The name of the stage must not get into the key.
    if (language.id == kOutputs) sources.shown_name = kOutputs;
    return sources;
  } catch (const UserError& error) {
    throw UserError(without_path(error, program));
  }
}

Solution Assignment::read(const Submission& submission) const {
  Solution solution;
  Sources& sources = solution.sources;
  sources = sources_of(submission.files, *submission.language, solution.listing);
  if (std::vector<SubmittedFile> needed = submission.files;
      std::erase_if(needed, std::mem_fn(&SubmittedFile::is_optional)) > 0) {
    FileSet listed_already;
    sources.fallback = std::make_shared<Sources>(sources_of(needed, *submission.language, listed_already));
  }
  start_named_class(submission.entry_point, sources);
  solution.key = fingerprint_of(sources);
  adopt_old_results(store_, problem(), sources, solution.key);
  return solution;
}

Job Assignment::job_for(Submission submission) const {
  return {.problem = prepared_,
          .solution = [snapshot = *this,
                       submission = std::move(submission)] { return snapshot.read(submission); },
          .policy = {.all = true, .for_storing = true}};
}

Judgement Assignment::with_keys(Judgement fresh) const {
  if (fresh.verdict == Verdict::compile_error) fresh.tests.clear();
  for (size_t index = 0; index < fresh.tests.size(); ++index) {
    fresh.tests[index].key = fingerprint_->tests.at(index);
    fresh.tests[index].worker = fresh.worker;
  }
  return fresh;
}

std::optional<Judgement> Assignment::summarized(Judgement stored) const {
  const bool ran = stored.verdict != Verdict::compile_error;
  if (ran) {
    stored.verdict = Verdict::accepted;
    stored.message.clear();
  }
  const std::vector<TestResult> results = std::exchange(stored.tests, {});
  std::map<std::string_view, const TestResult*> known;
  for (const TestResult& result : results) known[result.key] = &result;
  for (size_t index = 0; index < tests().size(); ++index) {
    if (ran && !known.contains(fingerprint_->tests[index])) return std::nullopt;
    stored.tests.push_back(ran ? *known.at(fingerprint_->tests[index]) : TestResult());
    stored.tests.back().name = tests()[index].name;
  }
  summarize(*prepared_, stored);
  return stored;
}

}  // namespace judge

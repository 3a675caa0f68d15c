#include "judge/grade/assignment.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/grade/class_seed.h"
#include "judge/prepare/codec.h"
#include "judge/prepare/outputs.h"
#include "judge/support/hash.h"
#include "judge/support/unicode.h"
#include "judge/toolchain/source_scan.h"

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
  // A store from before limits were kept has results all the same. Their keys show whether they were judged
  // under a limit that differs from this one only as measurements do.
  const Words keys = kept ? Words() : store.latest_keys(problem.name);
  for (Duration other = rule.step; !keys.empty() && other <= 2 * time; other += rule.step) {
    if (other == time || 2 * other < time || result_keys(prepared, other) != keys) continue;
    store.set_derived_limit(problem.name, {rule.basis, other});
    return prepare_for_class(evaluator, problem, options, store);
  }
  return prepared;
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
  const std::string shown = shortened(text, room);
  room -= std::min(room, shown.size());
  return printable(shown);
}

}  // namespace

Assignment::Assignment(Evaluator& evaluator, const Problem& given, const PrepareOptions& options,
                       Store& store)
    : workspace_(evaluator.workspace),
      prepared_(prepare_for_class(
          evaluator,
          with_class_seed(given, store, [&](const std::string& message) { evaluator.notify(message); }),
          options, store)),
      reader_(evaluator.languages, problem()),
      max_score_(Scorer(prepared_).max_score()),
      keys_(result_keys(prepared_)),
      version_(hash_of({encode(prepared_)})) {}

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
      const std::string bytes =
          read_file(file.path, language.id == kOutputs ? kLargestOutputs : kLargestSource);
      listing[printable_line(own_name(file).native())] = listing_of(bytes, room);
      // Where it lies, it could include its neighbours.
      const bool stays = files.size() == 1 && file.path.filename() == file.name.filename() &&
                         (language.syntax != Syntax::c || quoted_includes(decode_text(bytes)).empty());
      program.stands_alone = stays;
      if (stays) break;
      if (!stage) stage = workspace_.new_folder("submission", Workspace::Access::judge_only);
      // An #include can ask for any name.
      std::error_code clash;
      fs::create_directories((stage->path() / own_name(file)).parent_path(), clash);
      if (clash == std::errc::not_a_directory || clash == std::errc::filename_too_long ||
          is_there(stage->path() / own_name(file)))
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
    Sources sources = reader_.solution(program);
    // The name of the stage must not get into the key.
    if (language.id == kOutputs) sources.shown_name = kOutputs;
    return sources;
  } catch (const UserError& error) {
    throw UserError(without_path(error, program));
  }
}

JudgeTask Assignment::read(const Submission& submission) const {
  JudgeTask task;
  task.sources = sources_of(submission.files, *submission.language, task.judgement.listing);
  if (std::vector<SubmittedFile> needed = submission.files;
      std::erase_if(needed, std::mem_fn(&SubmittedFile::is_optional)) > 0) {
    FileSet listed_already;
    task.sources.fallback =
        std::make_shared<Sources>(sources_of(needed, *submission.language, listed_already));
  }
  task.judgement.sources_key = hash_of({encode(task.sources)});
  task.judgement.language = task.sources.language->id;
  task.judgement.looks_like_class = task.sources.signature.has_value();
  return task;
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
    if (ran && !known.contains(keys_[index])) return std::nullopt;
    stored.tests.push_back(ran ? *known.at(keys_[index]) : TestResult());
    stored.tests.back().name = tests()[index].name;
  }
  summarize(prepared_, stored);
  return stored;
}

}  // namespace judge

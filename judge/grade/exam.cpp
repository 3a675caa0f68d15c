#include "judge/grade/exam.h"

#include <algorithm>

#include "judge/evaluator/grade.h"
#include "judge/grade/codec.h"
#include "judge/support/hash.h"
#include "judge/support/parallel.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/toolchain/source_scan.h"

namespace judge {
namespace {

// Raise it in a release that corrects verdicts, and stored results are judged again.
constexpr std::string_view kJudgingRevision = "judging 1";

Examiner examiner_of(const ProblemProgram& program) {
  const ProgramFile& file = program.file();
  return {file.path.filename(),
          program.sources().language->id,
          encode(program.sources()),
          file.arguments,
          file.protocol,
          file.out_of,
          file.package != nullptr};
}

std::string read_test_file(const fs::path& file) { return read_file(file, input::kLargestInput); }

Question question_of(const Test& test) {
  const PlannedTest& plan = *test.plan;
  Question question{plan.name,
                    plan.group,
                    plan.is_example,
                    Content::of(test.input.load()),
                    Content::of(test.arguments.load()),
                    Content::of(test.answer.load())};
  if (!plan.settings) return question;
  question.settings = *plan.settings;
  for (const auto& [name, file] : std::exchange(question.settings->files, {}))
    question.files[name] = Content::of(read_test_file(file));
  return question;
}

fs::path common_folder(const std::vector<HandedIn>& files) {
  fs::path folder = files.front().name.parent_path();
  for (const HandedIn& file : files) {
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

Exam::Exam(Engine& engine, const Problem& problem, const ProblemLimits& limits)
    : kit_(engine, problem),
      reader_(engine.languages, problem),
      set_(kit_, {}),
      paper_{{limits, problem.limits, problem.comparison, problem.most_passes}, problem.groups},
      max_score_(fresh_standing(problem, tests())->max_score()) {
  try {
    kit_.build(Kit::Purpose::grading);
    set_.add_inputs();
    set_.add_answers();
    write_paper();
  } catch (const JudgeError& error) {
    fault_ = error.what();
  }
}

void Exam::write_paper() {
  std::string builds;
  for (const ProblemProgram& checker : kit_.checkers) {
    paper_.rules.checkers.push_back(examiner_of(checker));
    builds += checker.key();
  }
  if (kit_.interactor) {
    paper_.rules.interactor = examiner_of(*kit_.interactor);
    builds += kit_.interactor->key();
  }
  paper_.questions.resize(tests().size());
  parallel_for(kit_.engine.jobs(), tests().size(), [&](size_t /*worker*/, size_t index) {
    paper_.questions[index] = question_of(tests()[index]);
  });

  // Only the problem's author chooses what goes in, so a short key will do.
  constexpr size_t kKeyLength = 24;
  const std::string rules = hash_of({kJudgingRevision, encode(paper_.rules), builds});
  std::map<std::string, size_t> copies;
  for (Question question : paper_.questions) {
    // A test that is renumbered or moved keeps its result.
    question.name.clear();
    question.group = 0;
    const std::string bytes = encode(question);
    keys_.push_back(
        hash_of({rules, bytes, std::to_string(copies[hash_of({bytes})]++)}).substr(0, kKeyLength));
  }
}

void Exam::offer_contents(const Offer& offer) const {
  for (size_t index = 0; index < tests().size(); ++index) {
    const Test& test = tests()[index];
    const Question& question = paper_.questions[index];
    offer(question.input, [&] { return test.input.load(); });
    offer(question.arguments, [&] { return test.arguments.load(); });
    offer(question.answer, [&] { return test.answer.load(); });
    for (const auto& file : question.files)
      offer(file.second, [&] { return read_test_file(test.plan->settings->files.at(file.first)); });
  }
}

Sources Exam::sources_of(const std::vector<HandedIn>& files, const Language& language,
                         FileSet& listing) const {
  const HandedIn& start = files.front();
  const fs::path top = common_folder(files);
  const auto own_name = [&](const HandedIn& file) {
    return top.empty() ? file.name : file.name.lexically_relative(top);
  };
  ProgramFile program{start.path, language.id};
  std::unique_ptr<TemporaryFolder> stage;
  try {
    size_t room = kib(256).bytes;
    for (const HandedIn& file : files) {
      program.path = file.path;
      const std::string bytes = read_file(file.path, kLargestSource);
      listing[printable_line(own_name(file).native())] = listing_of(bytes, room);
      // Where it lies, it could include its neighbours.
      const bool stays = files.size() == 1 && file.path.filename() == file.name.filename() &&
                         (language.syntax != Syntax::c || quoted_includes(decode_text(bytes)).empty());
      if (stays) break;
      if (!stage) stage = kit_.engine.workspace.new_folder("submission", Workspace::Access::judge_only);
      // An #include can ask for any name.
      std::error_code clash;
      fs::create_directories((stage->path() / own_name(file)).parent_path(), clash);
      if (clash == std::errc::not_a_directory || clash == std::errc::filename_too_long ||
          is_there(stage->path() / own_name(file)))
        throw UserError("its files cannot be given the names by which they include each other");
      write_file(stage->path() / own_name(file), bytes, 0600);
    }
    // Only a lone source with its headers can be called as a class.
    const auto is_below_start = [&](const HandedIn& file) {
      return &file == &start ||
             (problem().function && is_header(file.name) && is_within(file.name, start.name.parent_path()));
    };
    if (stage && std::all_of(files.begin(), files.end(), is_below_start)) {
      program.path = stage->path() / own_name(start);
    } else if (stage) {
      program.path = stage->path();
      program.entry = own_name(start);
    }
    return reader_.solution(program);
  } catch (const UserError& error) {
    throw UserError(without_path(error, program));
  }
}

Task Exam::read(const Submission& submission) const {
  Task task;
  task.sources = sources_of(submission.files, *submission.language, task.record.listing);
  if (std::vector<HandedIn> needed = submission.files;
      std::erase_if(needed, std::mem_fn(&HandedIn::is_optional)) > 0) {
    FileSet listed_already;
    task.sources.fallback =
        std::make_shared<Sources>(sources_of(needed, *submission.language, listed_already));
  }
  task.record.sources_key = hash_of({encode(task.sources)});
  task.record.language = task.sources.language->id;
  task.record.looks_like_class = task.sources.signature.has_value();
  return task;
}

}  // namespace judge

#include <algorithm>

#include "judge/cli/command.h"
#include "judge/formats/load.h"
#include "judge/grade/gradebook.h"
#include "judge/queue/dispatch.h"
#include "judge/report/grade_reports.h"
#include "judge/report/json.h"
#include "judge/report/text.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::cli {
namespace {

queue::DispatchOptions dispatch_options(const Given& given) {
  constexpr Duration kMost = std::chrono::hours(1000);
  const auto time = [&](const char* name, queue::Milliseconds usual) {
    return std::chrono::duration_cast<queue::Milliseconds>(
        given.duration(name, std::chrono::seconds(1), kMost).value_or(usual));
  };
  const queue::DispatchOptions usual;
  return {time("--wait", usual.wait), time("--worker-timeout", usual.worker_timeout)};
}

std::deque<Problem> load_problems(const Context& context) {
  constexpr size_t kMostProblems = 200;
  std::deque<Problem> problems;
  for (const std::string& argument : context.given.all("PROBLEM")) {
    for (const std::string& found : find_problems(argument)) {
      if (problems.size() == kMostProblems)
        throw UserError({argument}, "more than 200 problems are too many for one gradebook");
      problems.push_back(context.with_flags(load_problem(found)));
    }
  }
  return problems;
}

Intake read_submissions(const Given& given, const Evaluator& evaluator, const std::deque<Problem>& problems) {
  std::vector<const Problem*> all;
  all.reserve(problems.size());
  for (const Problem& problem : problems) all.push_back(&problem);
  const ProblemNames names(all, given.all("--alias"));
  const fs::path source = given.text("--submissions").value();
  const fs::path out = given.text("--out").value();
  if (source.empty() || out.empty())
    throw UserError({source.empty() ? "--submissions" : "--out"}, "the path is empty");
  if (real_path(source) == real_path(out))
    throw UserError({"--out"}, "the results need a folder apart from the submissions");
  Intake intake = take_in(read_download(source, out, names, evaluator.languages, evaluator.workspace), names,
                          evaluator.languages);
  if (intake.contestants.empty()) {
    constexpr size_t kMostNamed = 3;
    Words reasons;
    for (const Skipped& skipped : intake.skipped)
      reasons.push_back(printable_line(skipped.file.shown + ": " + skipped.file.flaw));
    throw UserError({source}, "there are no submissions here" +
                                  (reasons.empty() ? "" : " (" + first_few(reasons, kMostNamed) + ")"));
  }
  for (Submission& submission : intake.submissions) {
    const Problem& problem = problems[submission.problem];
    if (!problem.conventions.python_is_pypy || submission.language->id != "python") continue;
    try {
      submission.language = &usual_language(evaluator.languages, problem, *submission.language,
                                            read_file(submission.files.front().path, kLargestSource));
    } catch (const UserError&) {
      // It is refused when it is read again.
    }
  }
  for (const std::string& name : given.all("--language")) {
    const Language& preferred = evaluator.languages.named(name);
    for (Submission& submission : intake.submissions) {
      if (preferred.takes(submission.files.front().name)) submission.language = &preferred;
    }
  }
  for (const std::string& notice : intake.notices) evaluator.notify(notice);
  return intake;
}

Exit grade(Context& context) {
  const Given& given = context.given;
  const std::optional<queue::Address> address = queue_address(given);
  const queue::DispatchOptions dispatch = dispatch_options(given);
  const PrepareOptions preparation = context.prepare_options();
  const std::deque<Problem> problems = load_problems(context);
  Evaluator evaluator(context.evaluator_options());
  Intake intake = read_submissions(given, evaluator, problems);
  for (const Problem& problem : problems) {
    if (problem.has_guessable_tests())
      evaluator.notify(
          problem.name +
          ": it has no 'seed', so a student who knows its constraints can generate the hidden tests");
  }
  std::optional<queue::Connection> connection;
  if constexpr (kHasQueue) {
    if (address) connection.emplace(*address, "judge grade");
  }
  Store store(given.text("--out").value(), kReportNames);
  std::vector hidden{evaluator.hide({store.folder(), given.text("--submissions").value()})};
  for (const Problem& problem : problems) hidden.push_back(evaluator.hide(folders_of(problem)));

  std::deque<Assignment> assignments;
  for (const Problem& problem : problems) assignments.emplace_back(evaluator, problem, preparation, store);
  Gradebook gradebook(assignments, std::move(intake), store, given.has("--rejudge"));
  if (!connection) {
    judge_here(evaluator, gradebook);
  } else if constexpr (kHasQueue) {
    queue::judge_on_queue(evaluator, gradebook, *connection, store.id(), dispatch);
  }

  evaluator.progress("writing the reports");
  const std::vector<Change> changes = gradebook.changes();
  write_reports(gradebook, changes, store, evaluator.cores,
                [&](const std::string& message) { evaluator.notify(message); });
  context.print(context.json() ? grade_json(gradebook, changes)
                               : render_grades(gradebook, changes, store.folder(), context.paint));
  gradebook.mark_reported();
  const std::vector<Grade>& grades = gradebook.grades();
  return std::ranges::any_of(grades, &Grade::has_judge_error) ? Exit::judge_failed : Exit::success;
}

}  // namespace

Command grade_command() {
  std::vector<Argument> arguments = with_queue_arguments(
      {{"PROBLEM", "Problems, or folders of them", "", Argument::Times::at_least_once},
       {"--submissions", "A folder or zip: STUDENT/PROBLEM.ext, STUDENT.ext, or a Canvas or Moodle download",
        "PATH", Argument::Times::once},
       {"--out", "The folder for the gradebook, the pages and the stored results", "DIR",
        Argument::Times::once},
       {"--alias", "Another name that files have for a problem, such as A=range-sums", "NAME=PROBLEM",
        Argument::Times::any},
       kSharedLanguage,
       {"--rejudge", "Judge everything again, even what has not changed"},
       kTimeLimit,
       kMemoryLimit,
       kRecursion,
       kTolerance},
      {"--queue", "Judge on the workers of this NATS server, such as nats://HOST", "URL"});
  arguments.push_back({"--wait", "How long to wait for a worker or the server; 1m by default", "TIME"});
  arguments.push_back({"--worker-timeout",
                       "How long a worker may be silent before its job goes to another; 10s by default",
                       "TIME"});
  return {"grade", "Grade a class or contest: a gradebook, and feedback for each student", arguments, grade};
}

}  // namespace judge::cli

#include <algorithm>

#include "judge/commands/grade/counterexamples.h"
#include "judge/commands/grade/grade_reports.h"
#include "judge/commands/grade/omissions.h"
#include "judge/commands/queue_options/queue_options.h"
#include "judge/core/formats/load.h"
#include "judge/core/prepare/outputs.h"
#include "judge/core/support/shown_paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"
#include "judge/render/judgement_text.h"
#include "judge/service/store/class_seed.h"

namespace judge::cli {
namespace {

// `paths` gets the way to name each again.
std::deque<Problem> load_problems(const Context& context, Strings& paths) {
  constexpr size_t kMaxProblems = 200;
  std::deque<Problem> problems;
  for (const std::string& argument : context.arguments.all("PROBLEM")) {
    for (const std::string& found : find_problems(argument)) {
      if (problems.size() == kMaxProblems)
        throw UserError({argument}, "more than 200 problems are too many for one gradebook");
      problems.push_back(context.with_flags(load_problem(paths.emplace_back(found))));
    }
  }
  return problems;
}

void check_grade_arguments(const ParsedArguments& given, size_t problems) {
  const fs::path out = given.text("--out").value();
  if (!given.has("--submissions") && !given.has("--add"))
    throw UserError("--submissions is required; see 'judge grade --help'");
  for (const char* flag : {"--submissions", "--out", "--roster", "--policy", "--gradescope"}) {
    if (has_item(given.all(flag), "")) throw UserError({flag}, "the path is empty");
  }
  for (const fs::path source : given.all("--submissions")) {
    if (real_path(source) == real_path(out))
      throw UserError({"--out"}, "the results need a folder apart from the submissions");
  }
  if (given.has("--add") && !entry_exists(out / kStoreFile))
    throw UserError({out},
                    "--add needs the results of an earlier run here; for the first download, leave it out");
  if (given.has("--gradescope") &&
      (problems > 1 || given.all("--submissions").size() != 1 || given.has("--add") || given.has("--roster")))
    throw UserError({"--gradescope"},
                    "it takes one problem and one folder, which is one student's, and no --add or --roster");
}

// Those on the roster, and in the class that is added to.
PersonIndex known_contestants(const ParsedArguments& given, const Roster* roster, const Store* store) {
  PersonIndex known = match_contestants({}, roster, {}).directory;
  if (store != nullptr && given.has("--add")) {
    for (const auto& [key, grade] : store->reported()) known.add(0, key.first);
  }
  return known;
}

// `roster` and `store` are null if there is none.
Download gather(const ParsedArguments& given, const Evaluator& evaluator, const ProblemNames& problems,
                const Roster* roster, const Store* store) {
  Size largest = kMaxSourceSize;
  for (size_t index = 0; index < problems.size(); ++index) {
    if (problems.problem(index).is_output_only()) largest = kMaxOutputsSize;
  }
  const PersonIndex known = known_contestants(given, roster, store);
  const auto is_known = [&](const std::string& name) { return !known.find(name).empty(); };
  Download all;
  for (const fs::path source : given.all("--submissions")) {
    Download one = read_download(source, given.text("--out").value(), problems, evaluator.languages,
                                 evaluator.workspace, is_known, given.has("--gradescope"));
    if (one.hand_ins.empty()) {
      constexpr size_t kMaxNamed = 3;
      Strings reasons;
      for (const SubmittedFile& stray : one.unowned_files)
        reasons.push_back(printable_line(stray.shown + ": " + stray.skip_reason));
      throw UserError({source},
                      "there are no submissions here" +
                          (reasons.empty() ? "" : " (" + abbreviated_list(reasons, kMaxNamed) + ")"));
    }
    add_download(all, std::move(one), evaluator.languages, largest);
  }
  if (store == nullptr) return all;
  for (HandIn& hand_in : all.hand_ins) {
    if (!hand_in.time) hand_in.time = store->time_of(hand_in);
  }
  if (given.has("--add")) add_to_earlier(all, *store, evaluator.workspace);
  if (all.hand_ins.empty())
    throw UserError({store->folder()}, "no class has been graded here yet; give --submissions");
  return all;
}

void choose_languages(const ParsedArguments& given, const Evaluator& evaluator,
                      const std::deque<Problem>& problems, Intake& intake) {
  for (ClassSubmission& submission : intake.submissions) {
    const Problem& problem = problems[submission.problem];
    if (!problem.conventions.python_is_pypy || submission.language->id != "python") continue;
    try {
      submission.language = &usual_language(evaluator.languages, problem, *submission.language,
                                            read_file(submission.files.front().path, kMaxSourceSize));
    } catch (const UserError&) {
      // It is refused when it is read again.
    }
  }
  for (const std::string& name : given.all("--language")) {
    const Language& preferred = evaluator.languages.named(name);
    for (ClassSubmission& submission : intake.submissions) {
      if (preferred.matches_extension(submission.files.front().name)) submission.language = &preferred;
    }
  }
}

std::set<size_t> to_judge_afresh(const ParsedArguments& given, const Contestants& contestants) {
  std::set<size_t> people;
  for (const std::string& name : given.all("--regrade"))
    people.insert(contestants.find({.where = {"--regrade"}, .scalar = name}));
  std::set<size_t> hand_ins;
  for (size_t person = 0; const Contestant& contestant : contestants.all) {
    if (people.contains(person++) || given.has("--rejudge"))
      hand_ins.insert(contestant.hand_ins.begin(), contestant.hand_ins.end());
  }
  return hand_ins;
}

// The options that decide what the grades are. The store remembers them.
const Strings kGradingOptions{"--roster",     "--policy",       "--alias",     "--language",
                              "--time-limit", "--memory-limit", "--recursion", "--tolerance"};

Store::Options options_of(const ParsedArguments& given, const std::deque<Problem>& problems) {
  Store::Options options;
  for (const std::string& name : kGradingOptions) {
    if (given.has(name)) options[name] = given.all(name);
  }
  for (const Problem& problem : problems) options[kProblemsOption].push_back(problem.name);
  return options;
}

// For the store's list of runs.
std::string command_of(const Context& context) {
  Strings words = context.arguments.all("PROBLEM");
  words.insert(words.begin(), "grade");
  Strings options{"--submissions", "--add", "--replace", "--rejudge", "--regrade", "--new-tests"};
  options.insert(options.begin() + 2, kGradingOptions.begin(), kGradingOptions.end());
  return context.command_line(words, options);
}

// An autograder's folder has one student's latest submission, and no class.
bool is_autograders_folder(const ParsedArguments& given, const Store& store) {
  if (!given.has("--gradescope") || store.options().contains("--roster")) return false;
  const std::vector<Store::GradingRun> runs = store.runs();
  return runs.empty() || runs.front().hand_ins.size() <= 1;
}

void refuse_omissions(const Store& store, const Strings& omissions) {
  if (omissions.empty()) return;
  throw UserError({store.folder()},
                  join(omissions, "; ") + ". No grade was changed; --replace goes ahead as you asked");
}

void report(Context& context, Evaluator& evaluator, ReportData graded, Store& store) {
  const Gradebook& gradebook = graded.gradebook;
  if (gradebook.policy.shows_counterexamples)
    graded.counterexamples = find_counterexamples(evaluator, gradebook, store);
  if (context.arguments.has("--similarity")) {
    evaluator.progress("comparing the submissions");
    graded.similarity = compare_submissions(gradebook, evaluator.languages);
  }
  evaluator.progress("writing the reports");
  write_reports(graded, store, evaluator.cores,
                [&](const std::string& message) { evaluator.notify(message); });
  if (const auto file = context.arguments.text("--gradescope"))
    replace_file(*file, without_hidden_prefixes(gradescope_json(gradebook)));
  context.print(context.json() ? grade_json(graded) : render_grades(graded, store.folder(), context.paint));
  gradebook.mark_reported(store);
}

Exit grade(Context& context) {
  const ParsedArguments& given = context.arguments;
  const ServiceMaker make_service = service_for(given);
  const PrepareOptions preparation = context.prepare_options();
  Strings paths;
  const std::deque<Problem> problems = load_problems(context, paths);
  check_grade_arguments(given, problems.size());
  if (const std::optional<fs::path> file = given.text("--gradescope")) {
    // However this run fails, an earlier score must not be taken for its own.
    create_folder(file->parent_path());
    replace_file(*file, gradescope_json(problems.front(), {}));
  }
  std::vector<const Problem*> listed;
  listed.reserve(problems.size());
  for (const Problem& problem : problems) listed.push_back(&problem);
  const ProblemNames names(listed, given.all("--alias"));
  const GradingPolicy policy = load_grading_policy(given.text("--policy").value_or(""), names);
  const std::unique_ptr<const Roster> roster =
      given.has("--roster") ? std::make_unique<Roster>(load_roster(*given.text("--roster"))) : nullptr;
  if (roster && roster->unreadable_time && policy.has_deadline()) throw UserError(*roster->unreadable_time);

  Evaluator evaluator(context.evaluator_options());
  const auto notify = [&](const std::string& message) { evaluator.notify(message); };
  if (roster) std::ranges::for_each(roster->notices, notify);
  std::vector<GradeColumn> columns =
      roster ? find_grade_columns(*roster, names, policy, notify) : std::vector<GradeColumn>();
  // A new one is made only once all the files have been read.
  const fs::path out = given.text("--out").value();
  std::optional<Store> opened;
  if (entry_exists(out / kStoreFile)) opened.emplace(out, kReportNames);
  Intake intake = build_intake(gather(given, evaluator, names, roster.get(), opened ? &*opened : nullptr),
                               names, evaluator.languages);
  choose_languages(given, evaluator, problems, intake);
  const Store::Options options = options_of(given, problems);
  const bool guards_class = opened && !given.has("--replace") && !is_autograders_folder(given, *opened);
  if (guards_class) {
    Strings omissions = omitted_inputs(opened->options(), options);
    // Without the roster or the policy, it is not known whose each hand-in is.
    if (omissions.empty() && !given.has("--add"))
      omissions = dropped_work(intake, *opened, names, evaluator, roster.get(), policy);
    refuse_omissions(*opened, omissions);
  }
  Contestants contestants = match_contestants(intake.hand_ins, roster.get(), policy);
  assign_roster_times(intake.hand_ins, contestants, policy);
  std::set<size_t> afresh = to_judge_afresh(given, contestants);
  for (const Strings* notices : {&intake.notices, &contestants.notices})
    std::ranges::for_each(*notices, notify);
  const auto open_store = [&]() -> Store& { return opened ? *opened : opened.emplace(out, kReportNames); };
  std::unique_ptr<Service> service = make_service(evaluator, [&] { return open_store().id(); });
  Store& store = open_store();
  std::vector hidden{evaluator.hide({store.folder()})};
  for (const char* flag : {"--submissions", "--roster", "--policy"}) {
    for (const std::string& path : given.all(flag)) hidden.push_back(evaluator.hide({path}));
  }
  for (const Problem& problem : problems) hidden.push_back(evaluator.hide(folders_of(problem)));

  std::deque<Assignment> assignments;
  for (const Problem& problem : problems) {
    assignments.emplace_back(evaluator,
                             given.has(kNewTests.name) ? with_new_tests(problem, store, notify) : problem,
                             preparation, store);
  }
  check_scores(policy, assignments);

  ClassResults results(assignments, std::move(intake), store, std::move(afresh), command_of(context));
  judge_class(evaluator, *service, results);
  service.reset();
  const Gradebook gradebook(results, contestants, policy, store, evaluator.cores);
  if (guards_class) refuse_omissions(store, omissions_that_lower_grades(store.options(), options, gradebook));
  ReportData graded{gradebook, roster.get(), std::move(columns)};
  for (size_t index = 0; index < paths.size(); ++index) {
    graded.gen_commands.push_back(context.command_line({"gen", paths[index]}, {}) +
                                  seed_option(assignments[index].problem(), store) + " --out inputs --test");
  }
  if (store.options() != options) store.set_options(options);
  report(context, evaluator, std::move(graded), store);
  return results.count(&Grade::has_judge_error) > 0 ? Exit::judge_failed : Exit::success;
}

}  // namespace

Command grade_command() {
  std::vector<Argument> arguments = with_queue_arguments(
      {{"PROBLEM", "Problems, or folders of them", "", Argument::Arity::at_least_once},
       {"--submissions",
        "A folder or zip: STUDENT/PROBLEM.ext, STUDENT.ext, or a download from Canvas, Moodle or Gradescope; "
        "of several, the "
        "earliest first",
        "PATH", Argument::Arity::any},
       {"--out", "The folder for the gradebook, the pages and the stored results", "DIR",
        Argument::Arity::once},
       {"--add", "Add the submissions to those that were last graded into that folder"},
       {"--replace", "Go ahead even if work, a roster or a policy that the last run had is left out"},
       {"--roster",
        "Canvas's gradebook export, Moodle's grading worksheet or a plain list, to fill in as upload.csv",
        "FILE"},
       {"--policy", "A YAML file of deadlines, penalties, weights, extensions and scores set by hand",
        "FILE"},
       {"--similarity", "Rank the pairs of submissions that are alike, in similarity.html"},
       {"--gradescope", "Take the submissions as one student's, and also write Gradescope's results.json",
        "FILE"},
       {"--alias", "Another name that files have for a problem, such as A=range-sums", "NAME=PROBLEM",
        Argument::Arity::any},
       kSharedLanguage,
       {"--rejudge", "Judge everything again, even what has not changed"},
       {"--regrade", "The same for one student", "STUDENT", Argument::Arity::any},
       kNewTests,
       kTimeLimit,
       kMemoryLimit,
       kRecursion,
       kTolerance},
      kQueue);
  arguments.push_back({"--wait", "How long to wait for a worker or the server; 1m by default", "TIME"});
  arguments.push_back(kWorkerTimeout);
  return {"grade", arguments, grade};
}

}  // namespace judge::cli

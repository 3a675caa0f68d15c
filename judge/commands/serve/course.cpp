#include "judge/commands/serve/course.h"

#include <fmt/core.h>

#include "judge/commands/grade/counterexamples.h"
#include "judge/commands/grade/grade_reports.h"
#include "judge/commands/serve/contest/account_sheet.h"
#include "judge/commands/serve/site.h"
#include "judge/commands/serve/stored_submission.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/service/store/class_seed.h"

namespace judge::serve {
namespace {

// Returns the names by which a policy may refer to the problems: their own names, and their ids and labels.
ProblemNames names_of(const std::vector<ProblemPointer>& served) {
  std::vector<const Problem*> problems;
  problems.reserve(served.size());
  for (const ProblemPointer& problem : served) problems.push_back(&problem->problem());
  const ProblemNames own_names(problems, {});
  Strings aliases;
  for (const ProblemPointer& problem : served) {
    for (const std::string& name : {problem->entry.id, problem->entry.label}) {
      if (!own_names.find(name) && !contains(name, "="))
        aliases.push_back(name + "=" + problem->problem().name);
    }
  }
  return {problems, aliases};
}

}  // namespace

Course::Course(const Site& site)
    : team_count_(site.contest.teams.size()),
      problems_(site.problems.all()),
      names_(names_of(problems_)),
      policy_(load_grading_policy(site.package.policy, names_)) {
  if (!site.package.roster.empty()) roster_ = load_roster(site.package.roster);
  if (roster_) match_accounts(site.contest);
  add_unlisted_accounts(site.contest);
  for (const StudentPolicy& student : policy_.students) {
    const contest::Account* account = site.contest.account(student.name.text());
    const std::set<size_t> found = account != nullptr && contestant_by_team_.contains(account->team)
                                       ? std::set{contestant_by_team_.at(account->team)}
                                       : contestants_.person_index.find(student.name.text());
    if (found.size() == 1) contestants_.all[*found.begin()].set_policy(student);
    if (found.size() != 1)
      notices_.push_back(fmt::format("{}: {} called {}", student.name.where.text(),
                                     found.empty() ? "nobody is" : "several are",
                                     quote(student.name.text())));
  }
}

// Matches the roster's students to accounts by username or identifier, and never by name, which anyone can
// choose.
void Course::match_accounts(const contest::Contest& contest) {
  contestants_ = match_contestants({}, &*roster_, {});
  const Strings usernames = contest::usernames_for(*roster_);
  for (size_t person = 0; person < contestants_.all.size(); ++person) {
    const RosterEntry& student = *contestants_.all[person].roster_entry;
    const contest::Account* account =
        contest.account(usernames.at(static_cast<size_t>(&student - roster_->students.data())));
    for (const std::string& identifier : student.identifiers) {
      const contest::Account* other = contest.account(identifier);
      if (account == nullptr && other != nullptr && other->is_packaged) account = other;
    }
    if (account != nullptr) contestant_by_team_.emplace(account->team, person);
  }
}

// Adds a contestant for each visible team that is not on the roster, and makes all contestants' names
// distinct.
void Course::add_unlisted_accounts(const contest::Contest& contest) {
  std::vector<std::pair<std::string, std::string>> people;
  people.reserve(contestants_.all.size());
  for (const Contestant& person : contestants_.all) people.emplace_back(person.name, person.id);
  for (const auto& [key, account] : contest.accounts) {
    const contest::Team* team = contest.team(account.team);
    if (team == nullptr || team->is_hidden || !contestant_by_team_.emplace(team->id, people.size()).second)
      continue;
    people.emplace_back(team->shown_name(), account.username);
    contestants_.all.push_back(
        {.id = account.username,
         .unmatched_reason = roster_ ? "the roster has nobody with this username" : ""});
    if (roster_) notices_.push_back("the roster has nobody with the username " + quote(account.username));
  }
  for (size_t person = 0; std::string & name : distinct_names(people))
    contestants_.all[person++].name = std::move(name);
}

bool Course::is_current(const Site& site) const {
  return site.contest.teams.size() == team_count_ && site.problems.all() == problems_;
}

const Contestant& Course::contestant(const contest::Team* team) const {
  const auto found = team != nullptr ? contestant_by_team_.find(team->id) : contestant_by_team_.end();
  return found != contestant_by_team_.end() ? contestants_.all[found->second] : nobody_;
}

std::optional<DateTime> Course::deadline(const contest::Team* team, size_t problem) const {
  return deadline_of(contestant(team), problem, policy_);
}

GradedAttempt Course::attempt(const Site& site, const contest::SubmissionEntry& submission) const {
  const size_t problem = submission.problem_index;
  const Lateness lateness = lateness_of({.time = contest::date_time_of(submission.time)},
                                        contestant(site.contest.team(submission.team)), problem, policy_);
  GradedAttempt attempt{.submission = submission.id, .is_late = lateness.is_late};
  if (submission.is_pending()) return attempt;
  const Strings patterns = policy_.problems[problem].forbidden_patterns();
  if (!patterns.empty() && !forbidden_uses_.contains(submission.id)) {
    const Submission program = stored_submission(site.store, site.evaluator.languages, submission);
    forbidden_uses_[submission.id] = find_forbidden_uses(program.texts(), *program.language, patterns);
  }
  attempt.adjustments = apply_penalties(attempt.score.emplace(submission.result->score),
                                        problems_[problem]->assignment.max_score(), lateness,
                                        forbidden_uses_[submission.id], problem, policy_);
  return attempt;
}

std::optional<double> Course::score(const Site& site, const contest::TeamEntry& team, size_t problem) const {
  if (const StudentPolicy* student = contestant(&team).policy;
      student != nullptr && student->scores.contains(problem))
    return student->scores.at(problem).points;
  const auto& all = site.contest.submissions;
  std::vector<GradedAttempt> attempts;
  for (const size_t id : team.submissions) {
    if (all[id - 1].problem_index == problem && site.contest.counts(all[id - 1]))
      attempts.push_back(attempt(site, all[id - 1]));
  }
  if (attempts.empty()) return std::nullopt;
  const auto hash = [](const auto& file) { return file.second; };
  return choose_attempt(attempts, policy_,
                        [&](size_t a, size_t b) {
                          return std::ranges::equal(all[a - 1].files, all[b - 1].files, {}, hash, hash);
                        })
      .score;
}

void Course::write_gradebook(Site& site, const std::vector<contest::SubmissionEntry>& submissions) const {
  const Requester requester{"gradebook", Priority::background};
  Evaluator& evaluator = site.evaluator;
  const Notify notify = [&](const std::string& message) { evaluator.notify(message); };
  std::deque<Assignment> assignments;
  for (const ProblemPointer& problem : problems_) assignments.push_back(problem->assignment);
  check_scores(policy_, assignments);
  std::vector<GradeColumn> columns =
      roster_ ? find_grade_columns(*roster_, names_, policy_, notify) : std::vector<GradeColumn>();

  // Each submission becomes a hand-in that carries its stored judgement, so judge_class() runs only what is
  // missing.
  Contestants contestants = contestants_;
  Intake intake;
  for (const contest::SubmissionEntry& submission : submissions) {
    if (!contestant_by_team_.contains(submission.team)) continue;
    const std::string id = std::to_string(submission.id);
    ClassSubmission& entry = intake.submissions.emplace_back(
        ClassSubmission{stored_submission(site.store, evaluator.languages, submission),
                        intake.hand_ins.size(), submission.problem_index});
    for (SubmittedFile& file : entry.files) {
      file.display_path.insert(0, id + "/");
      file.size = file.load().size();
    }
    Contestant& owner = contestants.all[contestant_by_team_.at(submission.team)];
    owner.hand_ins.push_back(entry.hand_in);
    intake.hand_ins.push_back({.name = submission.team,
                               .student = owner.name,
                               .time = contest::date_time_of(submission.time),
                               .files = entry.files,
                               .key = hash_of({"submission", id}).substr(0, kHashLength / 2),
                               .judgement = submission.result != nullptr ? submission.result->stored : ""});
  }
  std::ranges::sort(contestants.all, comes_before, &Contestant::name);
  ClassResults results(assignments, std::move(intake), site.store, {}, "judge serve");
  judge_class(evaluator, *site.service, results, requester);

  const Gradebook gradebook(results, contestants, policy_, site.store, evaluator.cores);
  ReportData report{gradebook, roster_ ? &*roster_ : nullptr, std::move(columns)};
  for (const ProblemPointer& problem : problems_)
    report.gen_commands.push_back("judge gen " + shell_quote(problem->entry.path) +
                                  seed_option(problem->problem(), site.store) + " --out inputs --test");
  if (policy_.shows_counterexamples)
    report.counterexamples = find_counterexamples(evaluator, gradebook, site.store, requester);
  report.similarity = compare_submissions(gradebook, evaluator.languages);
  write_reports(report, site.store, evaluator.cores, notify);
  gradebook.mark_reported(site.store);
}

}  // namespace judge::serve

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

// A policy may also call a problem by its id or its label.
ProblemNames names_of(const std::vector<ProblemPointer>& served) {
  std::vector<const Problem*> problems;
  problems.reserve(served.size());
  for (const ProblemPointer& each : served) problems.push_back(&each->problem());
  const ProblemNames own(problems, {});
  Strings aliases;
  for (const ProblemPointer& each : served) {
    for (const std::string& name : {each->entry.id, each->entry.label}) {
      if (!own.find(name) && !contains(name, "=")) aliases.push_back(name + "=" + each->problem().name);
    }
  }
  return {problems, aliases};
}

}  // namespace

Course::Course(const Site& site)
    : teams_(site.contest.teams.size()),
      problems_(site.problems.all()),
      names_(names_of(problems_)),
      policy_(load_grading_policy(site.package.policy, names_)) {
  if (!site.package.roster.empty()) roster_ = load_roster(site.package.roster);
  if (roster_) match_accounts(site.contest);
  list_accounts(site.contest);
  for (const StudentPolicy& student : policy_.students) {
    const contest::Account* account = site.contest.account(student.name.text());
    const std::set<size_t> found = account != nullptr && by_team_.contains(account->team)
                                       ? std::set{by_team_.at(account->team)}
                                       : contestants_.directory.find(student.name.text());
    if (found.size() == 1) contestants_.all[*found.begin()].set_policy(student);
    if (found.size() != 1)
      notices_.push_back(fmt::format("{}: {} called {}", student.name.where.text(),
                                     found.empty() ? "nobody is" : "several are",
                                     quote(student.name.text())));
  }
}

// Never by a name, which anyone can choose.
void Course::match_accounts(const contest::Contest& contest) {
  contestants_ = match_contestants({}, &*roster_, {});
  const Strings usernames = contest::usernames_for(*roster_);
  for (size_t person = 0; person < contestants_.all.size(); ++person) {
    const RosterEntry& student = *contestants_.all[person].roster_entry;
    const contest::Account* account =
        contest.account(usernames.at(static_cast<size_t>(&student - roster_->students.data())));
    for (const std::string& handle : student.identifiers) {
      const contest::Account* other = contest.account(handle);
      if (account == nullptr && other != nullptr && other->is_packaged) account = other;
    }
    if (account != nullptr) by_team_.emplace(account->team, person);
  }
}

// Those that no roster has.
void Course::list_accounts(const contest::Contest& contest) {
  std::vector<std::pair<std::string, std::string>> people;
  people.reserve(contestants_.all.size());
  for (const Contestant& each : contestants_.all) people.emplace_back(each.name, each.id);
  for (const auto& [key, account] : contest.accounts) {
    const contest::Team* team = contest.team(account.team);
    if (team == nullptr || team->is_hidden || !by_team_.emplace(team->id, people.size()).second) continue;
    people.emplace_back(team->shown_name(), account.username);
    contestants_.all.push_back(
        {.id = account.username, .unmatched = roster_ ? "the roster has nobody with this username" : ""});
    if (roster_) notices_.push_back("the roster has nobody with the username " + quote(account.username));
  }
  for (size_t person = 0; std::string & name : distinct_names(people))
    contestants_.all[person++].name = std::move(name);
}

bool Course::is_current(const Site& site) const {
  return site.contest.teams.size() == teams_ && site.problems.all() == problems_;
}

const Contestant& Course::contestant(const contest::Team* team) const {
  const auto found = team != nullptr ? by_team_.find(team->id) : by_team_.end();
  return found != by_team_.end() ? contestants_.all[found->second] : nobody_;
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
  if (!patterns.empty() && !breaches_.contains(submission.id)) {
    const Submission program = stored_submission(site.store, site.evaluator.languages, submission);
    breaches_[submission.id] = find_forbidden_uses(program.texts(), *program.language, patterns);
  }
  attempt.adjustments =
      adjust(attempt.score.emplace(submission.result->score), problems_[problem]->assignment.max_score(),
             lateness, breaches_[submission.id], problem, policy_);
  return attempt;
}

std::optional<double> Course::score(const Site& site, const contest::TeamEntry& team, size_t problem) const {
  if (const StudentPolicy* own = contestant(&team).policy; own != nullptr && own->scores.contains(problem))
    return own->scores.at(problem).points;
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
  for (const ProblemPointer& each : problems_) assignments.push_back(each->assignment);
  check_scores(policy_, assignments);
  std::vector<GradeColumn> columns =
      roster_ ? find_grade_columns(*roster_, names_, policy_, notify) : std::vector<GradeColumn>();

  Contestants contestants = contestants_;
  Intake intake;
  for (const contest::SubmissionEntry& each : submissions) {
    if (!by_team_.contains(each.team)) continue;
    const std::string id = std::to_string(each.id);
    ClassSubmission& entry = intake.submissions.emplace_back(
        ClassSubmission{stored_submission(site.store, evaluator.languages, each), intake.hand_ins.size(),
                        each.problem_index});
    for (SubmittedFile& file : entry.files) {
      file.shown.insert(0, id + "/");
      file.size = file.load().size();
    }
    Contestant& owner = contestants.all[by_team_.at(each.team)];
    owner.hand_ins.push_back(entry.hand_in);
    intake.hand_ins.push_back({.name = each.team,
                               .student = owner.name,
                               .time = contest::date_time_of(each.time),
                               .files = entry.files,
                               .key = hash_of({"submission", id}).substr(0, kHashLength / 2),
                               .judgement = each.result != nullptr ? each.result->stored : ""});
  }
  std::ranges::sort(contestants.all, comes_before, &Contestant::name);
  ClassResults results(assignments, std::move(intake), site.store, {}, "judge serve");
  judge_class(evaluator, *site.service, results, requester);

  const Gradebook gradebook(results, contestants, policy_, site.store, evaluator.cores);
  ReportData graded{gradebook, roster_ ? &*roster_ : nullptr, std::move(columns)};
  for (const ProblemPointer& each : problems_)
    graded.gen_commands.push_back("judge gen " + shell_quote(each->entry.path) +
                                  seed_option(each->problem(), site.store) + " --out inputs --test");
  if (policy_.shows_counterexamples)
    graded.counterexamples = find_counterexamples(evaluator, gradebook, site.store, requester);
  graded.similarity = compare_submissions(gradebook, evaluator.languages);
  write_reports(graded, site.store, evaluator.cores, notify);
  gradebook.mark_reported(site.store);
}

}  // namespace judge::serve

#include "judge/serve/course.h"

#include <fmt/core.h>

#include "judge/grade/counterexamples.h"
#include "judge/report/grade_reports.h"
#include "judge/serve/program.h"
#include "judge/serve/site.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::serve {
namespace {

// A policy may also call a problem by its id or its label.
ProblemNames names_of(const std::vector<ProblemPointer>& served) {
  std::vector<const Problem*> problems;
  problems.reserve(served.size());
  for (const ProblemPointer& each : served) problems.push_back(&each->problem());
  const ProblemNames own(problems, {});
  Words aliases;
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
      problems_(site.problems()),
      names_(names_of(problems_)),
      policy_(load_grading_policy(site.package.policy, names_)),
      has_own_roster_(!site.package.roster.empty()) {
  if (has_own_roster_) roster_ = load_roster(site.package.roster);
  std::vector<HandIn> one_each;
  for (const auto& [username, account] : site.contest.accounts) {
    const contest::Team* team = site.contest.team(account.team);
    if (team == nullptr || team->is_hidden || hand_ins_.contains(team->id)) continue;
    // A name is no proof of who someone is, as they may have chosen it.
    one_each.push_back(hand_ins_[team->id] = {.name = team->id, .student = account.username});
    if (!has_own_roster_)
      roster_.students.push_back({.name = team->shown_name(), .id = account.username, .handles = {username}});
  }
  // They may not have an account yet.
  const Directory known = match_contestants(one_each, &roster_, {}).directory;
  std::erase_if(policy_.students, [&](const StudentPolicy& student) {
    if (!known.find(student.name.text()).empty()) return false;
    notices_.push_back(student.name.where.text() + ": nobody is called " + quote(student.name.text()));
    return true;
  });
  contestants_ = match_contestants(one_each, &roster_, policy_);
  for (const Contestant& each : contestants_.all) {
    for (const size_t index : each.hand_ins) by_team_[one_each[index].name] = &each;
    if (!each.unmatched.empty())
      notices_.push_back(
          fmt::format("the account {} is not in upload.csv: {}", quote(each.name), each.unmatched));
  }
}

const Contestant& Course::contestant(const contest::Team* team) const {
  const auto found = team != nullptr ? by_team_.find(team->id) : by_team_.end();
  return found != by_team_.end() ? *found->second : nobody_;
}

std::optional<Moment> Course::deadline(const contest::Team* team, size_t problem) const {
  return deadline_of(contestant(team), problem, policy_);
}

Attempt Course::attempt(const Site& site, const contest::SubmissionEntry& submission) const {
  const size_t problem = submission.problem_index;
  const Lateness lateness = lateness_of({.time = contest::moment_of(submission.time)},
                                        contestant(site.contest.team(submission.team)), problem, policy_);
  Attempt attempt{.submission = submission.id, .is_late = lateness.is_late};
  if (submission.is_pending()) return attempt;
  std::vector<Breach> breaches;
  if (const Words patterns = policy_.problems[problem].forbidden_patterns(); !patterns.empty()) {
    const SubmittedProgram program = stored_program(site.store, site.evaluator.languages, submission);
    FileSet texts;
    for (const auto& [name, bytes] : program.files) texts[name] = decode_text(bytes);
    breaches = find_breaches(texts, *program.language, patterns);
  }
  attempt.adjustments =
      adjust(attempt.score.emplace(submission.result->score), problems_[problem]->assignment.max_score(),
             lateness, breaches, problem, policy_);
  return attempt;
}

std::optional<double> Course::score(const Site& site, const contest::TeamEntry& team, size_t problem) const {
  if (const StudentPolicy* own = contestant(&team).policy; own != nullptr && own->scores.contains(problem))
    return own->scores.at(problem).points;
  const auto& all = site.contest.submissions;
  std::vector<Attempt> attempts;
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
  const ThreadPool::Behind behind;
  Evaluator& evaluator = site.evaluator;
  const Notify notify = [&](const std::string& message) { evaluator.notify(message); };
  std::deque<Assignment> assignments;
  for (const ProblemPointer& each : problems_) assignments.push_back(each->assignment);
  check_scores(policy_, assignments);
  std::vector<GradeColumn> columns =
      has_own_roster_ ? find_grade_columns(roster_, names_, policy_, notify) : std::vector<GradeColumn>();

  Intake intake;
  const fs::path folder =
      intake.unpacked.emplace_back(evaluator.workspace.new_folder("class", Workspace::Access::judge_only))
          ->path();
  for (const contest::SubmissionEntry& each : submissions) {
    if (!hand_ins_.contains(each.team)) continue;
    const std::string id = std::to_string(each.id);
    Submission& staged = intake.submissions.emplace_back(
        stage(stored_program(site.store, evaluator.languages, each), folder / id));
    staged.hand_in = intake.hand_ins.size();
    staged.problem = each.problem_index;
    for (SubmittedFile& file : staged.files) file.shown.insert(0, id + "/");
    HandIn& hand_in = intake.hand_ins.emplace_back(hand_ins_.at(each.team));
    hand_in.time = contest::moment_of(each.time);
    hand_in.files = staged.files;
    hand_in.key = hash_of({"submission", id}).substr(0, kHashLength / 2);
  }
  // Those with an account and no work have a row too.
  for (const auto& [team, blank] : hand_ins_)
    intake.hand_ins.emplace_back(blank).key = hash_of({"team", team}).substr(0, kHashLength / 2);
  const Contestants contestants = match_contestants(intake.hand_ins, &roster_, policy_);
  Results results(assignments, std::move(intake), site.store, {}, "judge serve");
  judge_here(evaluator, results);

  const Gradebook gradebook(results, contestants, policy_, site.store, evaluator.cores);
  Graded graded{gradebook, has_own_roster_ ? &roster_ : nullptr, std::move(columns)};
  for (const ProblemPointer& each : problems_)
    graded.gen_commands.push_back("judge gen " + shell_quote(each->entry.path) + " --out inputs --test");
  if (policy_.shows_counterexamples)
    graded.counterexamples = find_counterexamples(evaluator, gradebook, site.store);
  graded.similarity = compare_submissions(gradebook, evaluator.languages);
  write_reports(graded, site.store, evaluator.cores, notify);
  gradebook.mark_reported(site.store);
}

}  // namespace judge::serve

#include "judge/serve/judging.h"

#include <fmt/core.h>

#include "judge/serve/program.h"
#include "judge/serve/site.h"
#include "judge/support/interrupt.h"
#include "judge/support/places.h"

namespace judge::serve {
namespace {

// With workers, a thread only waits for one. Their queue is first in, first out, so a team gets few places in
// it.
constexpr size_t kMostOnWorkers = 256;
constexpr size_t kMostOfATeamOnWorkers = 2;

std::string version_text(const Assignment& assignment, bool stops_at_failure) {
  constexpr size_t kLength = 12;
  return assignment.version().substr(0, kLength) + (stops_at_failure ? "-" : "+");
}

contest::Run run_of(const TestResult& test) {
  return {test.verdict,
          static_cast<uint32_t>(std::chrono::ceil<contest::Milliseconds>(test.usage.cpu).count())};
}

// The groups whose scores add up to the whole: in a tree, those below the first group that has several.
std::map<std::string, double> subtasks_of(const Problem& problem, const Judgement& judgement) {
  std::map<std::string, GroupScore> scores;
  for (const GroupScore& group : judgement.groups) {
    if (group.max_score > 0) scores[group.name] = group;
  }
  for (size_t parent = 0;;) {
    std::map<std::string, double> subtasks;
    double sum = 0;
    size_t last = 0;
    for (size_t index = 0; index < problem.groups.size(); ++index) {
      const Group& group = problem.groups[index];
      if (!scores.contains(group.name) || (group.nesting && (index == 0 || group.nesting->parent != parent)))
        continue;
      const GroupScore& scored = scores.at(group.name);
      sum += subtasks[fmt::format("{} of {:g}", group.name, scored.max_score)] = scored.score;
      last = index;
    }
    const std::optional<Nesting>& rules = problem.groups.at(parent).nesting;
    constexpr double kRounding = 1e-6;
    if ((rules && rules->rule != Nesting::Rule::sum) ||
        std::abs(sum - judgement.score.value_or(0)) > kRounding)
      return {};
    if (subtasks.size() != 1 || !rules) return subtasks;
    parent = last;
  }
}

}  // namespace

Judging::Judging(Site& site, std::unique_ptr<Workers> workers)
    : site_(site),
      workers_(std::move(workers)),
      live_(workers_ ? kMostOnWorkers : site.evaluator.cores.count(),
            workers_ ? kMostOfATeamOnWorkers : SIZE_MAX),
      rejudges_(workers_ ? kMostOnWorkers / 4 : site.evaluator.cores.count()) {
  for (const std::set<size_t>* left : {&site.contest.unjudged(), &site.contest.failed()}) {
    for (const size_t id : *left) add(site.contest.submissions[id - 1]);
  }
  follow_rejudge();
}

bool Judging::stops_at_failure(size_t problem) const {
  const contest::Settings& settings = site_.contest.settings;
  return !site_.course && (!has_points(site_.problem(problem)->problem().groups) ||
                           (settings.duration && !settings.is_scored));
}

std::string Judging::version_of(size_t problem) const {
  return version_text(site_.problem(problem)->assignment, stops_at_failure(problem));
}

void Judging::add(const contest::SubmissionEntry& submission) { enqueue(submission, 0); }

void Judging::follow_rejudge() {
  const contest::Rejudge& rejudge = site_.contest.rejudge;
  open_rejudge_ = rejudge.state == contest::Rejudge::State::open ? rejudge.id : 0;
  for (const size_t id : rejudge.submissions) {
    const contest::SubmissionEntry& submission = site_.contest.submissions[id - 1];
    if (open_rejudge_ != 0 && !site_.contest.rejudged.contains(id) && submission.problem_index != SIZE_MAX)
      enqueue(submission, rejudge.id);
  }
}

void Judging::enqueue(const contest::SubmissionEntry& submission, size_t rejudge) {
  const Job job{submission, submission.problem_index, rejudge, stops_at_failure(submission.problem_index)};
  // No worker may have one of its languages, which must not hold up the others.
  (rejudge != 0 ? rejudges_ : live_)
      .add(submission.team + (workers_ ? " " + submission.language : ""), [this, job] { carry_out(job); });
}

Judgement Judging::judge(const Job& job, const ProblemPointer& problem) {
  const Assignment& assignment = problem->assignment;
  if (assignment.prepared().fault) throw JudgeError(*assignment.prepared().fault);
  Evaluator& evaluator = site_.evaluator;
  JudgeTask task = task_for(evaluator.workspace, assignment,
                            stored_program(site_.store, evaluator.languages, job.submission));
  task.stops_at_failure = job.stops_at_failure;
  const Priority priority = job.rejudge != 0 ? Priority::background : Priority::normal;
  if (workers_)
    return workers_->judge({std::to_string(job.submission.id), std::to_string(job.rejudge)},
                           {problem, &assignment}, std::move(task), priority);
  std::optional<ThreadPool::Behind> behind;
  if (job.rejudge != 0) behind.emplace();
  const auto report = [&](std::optional<contest::Run> run) {
    if (job.rejudge != 0) return;
    site_.server.post([this, run, id = job.submission.id] {
      site_.contest.report_progress(id, run);
      site_.server.wake_streams();
    });
  };
  return judge_task(
      evaluator, assignment.prepared(), std::move(task), host_name(), SIZE_MAX,
      {[&](const Judgement&) { report({}); }, [&](const TestResult& test) { report(run_of(test)); }});
}

void Judging::carry_out(const Job& job) {
  constexpr int kTries = 3;
  if (job.rejudge != 0 && job.rejudge != open_rejudge_) return;
  const ProblemPointer problem = site_.problem(job.problem);
  Finished finished{{.submission = job.submission.id,
                     .rejudge = job.rejudge,
                     .started = contest::current_time(),
                     .version = version_text(problem->assignment, job.stops_at_failure)},
                    {job.submission.team, problem->problem().name}};
  contest::Result& result = finished.result;
  // The machine may have been short of something for a moment.
  for (int attempt = 0; attempt < kTries && result.verdict == Verdict::judge_error; ++attempt) {
    sleep_unless_interrupted(attempt * std::chrono::milliseconds(300));
    try {
      finished.judgement = judge(job, problem);
      const Judgement scored = problem->assignment.summarized(*finished.judgement).value();
      result.verdict = scored.verdict;
      result.score = scored.score.value_or(scored.verdict == Verdict::accepted ? 100 : 0);
      result.subtasks = subtasks_of(problem->problem(), scored);
      result.fault = scored.verdict == Verdict::judge_error ? scored.message : "";
      result.runs.clear();
      for (const TestResult& test : finished.judgement->tests) result.runs.push_back(run_of(test));
    } catch (const std::exception& error) {
      finished.judgement.reset();
      result.fault = error.what();
    }
  }
  if (result.verdict == Verdict::judge_error)
    site_.evaluator.notify(
        fmt::format("submission {} could not be judged: {}", job.submission.id, result.fault));
  result.ended = contest::current_time();
  site_.server.post([this, finished = std::move(finished)] {
    unstored_.push_back(finished);
    store_results();
  });
}

void Judging::store_results() {
  for (; !unstored_.empty(); unstored_.pop_front()) {
    auto& [result, key, judgement] = unstored_.front();
    const contest::SubmissionEntry& submission = site_.contest.submissions[result.submission - 1];
    if (result.rejudge != 0 && result.rejudge != open_rejudge_) continue;
    // The problem was reloaded meanwhile.
    if (result.version != version_of(submission.problem_index)) {
      enqueue(submission, result.rejudge);
      continue;
    }
    try {
      if (judgement && result.stored.empty()) result.stored = site_.store.put(key, *judgement);
      site_.record(result);
    } catch (const std::runtime_error& error) {
      return site_.evaluator.notify(error.what());
    }
  }
}

}  // namespace judge::serve

#include "judge/commands/serve/judging.h"

#include "judge/commands/serve/stored_submission.h"

namespace judge::serve {
namespace {

constexpr int kMaxTries = 3;
constexpr std::chrono::milliseconds kRetryDelay(500);

// Copies a judgement's verdict, scores and longest run time into a result. On a problem without points, an
// accepted solution scores 100.
void copy_to_result(const Judgement& scored, contest::ResultEvent& result) {
  result.verdict = scored.verdict;
  result.score = scored.score.value_or(scored.verdict == Verdict::accepted ? 100 : 0);
  for (const GroupScore& subtask : scored.subtasks)
    result.subtasks[fmt::format("{} of {:g}", subtask.name, subtask.max_score)] = subtask.score;
  if (scored.verdict == Verdict::judge_error) result.fault = scored.message;
  if (scored.verdict == Verdict::compile_error) return;
  for (const TestResult& test : scored.tests)
    result.max_run_time = std::max(result.max_run_time.value_or(contest::Milliseconds()),
                                   std::chrono::ceil<contest::Milliseconds>(test.usage.cpu));
}

}  // namespace

Requester requester_for_team(const std::string& team) { return {"team " + team}; }

void Judging::resume() {
  for (const std::set<size_t>* left : {&site_.contest.unjudged(), &site_.contest.failed()}) {
    for (const size_t id : *left) start({id});
  }
  follow_rejudge();
}

bool Judging::stops_at_failure(size_t problem) const {
  const contest::Settings& settings = site_.contest.settings;
  const bool is_pass_fail_contest = settings.duration && !settings.is_scored;
  return !site_.contest.is_course &&
         (is_pass_fail_contest || !has_points(site_.problems.at(problem)->problem().groups));
}

std::string Judging::version_of(size_t problem) const {
  return site_.problems.at(problem)->assignment.fingerprint().whole + (stops_at_failure(problem) ? "-" : "+");
}

void Judging::follow_rejudge() {
  const contest::Contest& contest = site_.contest;
  for (const auto& [submission, job] : std::exchange(rejudge_jobs_, {})) job.cancel();
  open_rejudge_ = contest.rejudge.state == contest::Rejudge::State::open ? contest.rejudge.id : 0;
  if (open_rejudge_ == 0) return;
  for (const size_t id : contest.rejudge.submissions) {
    if (!contest.rejudged.contains(id) && contest.submissions[id - 1].problem_index != SIZE_MAX)
      start({id, open_rejudge_});
  }
}

// Returns the job callbacks that report a submission's progress to the contest. They run on other threads,
// perhaps while the server is being destroyed, so they touch this object only in work that they post.
Events Judging::progress_events(size_t submission) {
  const auto report = [this, &server = site_.server, submission](const std::optional<TestResult>& run) {
    server.post([this, submission, run] {
      site_.contest.report_progress(submission, run);
      site_.server.wake_streams();
    });
  };
  return {.on_start = [report](const Judgement&) { report(std::nullopt); },
          .on_test =
              [report](const TestResult& test) {
                report(TestResult{.verdict = test.verdict, .usage = test.usage});
              }};
}

void Judging::start(const Task& task) {
  const contest::SubmissionEntry& submission = site_.contest.submissions[task.submission - 1];
  const ProblemPointer problem = site_.problems.at(submission.problem_index);
  const FinishedTask blank{task,
                           {.submission = task.submission,
                            .rejudge = task.rejudge,
                            .started = contest::current_time(),
                            .version = version_of(submission.problem_index)}};
  Events events = task.rejudge == 0 ? progress_events(task.submission) : Events();
  events.on_end = [this, &server = site_.server, problem, blank](const JobOutcome& outcome) {
    server.post(
        [this, finished = with_outcome(problem->assignment, blank, outcome)] { handle_finished(finished); });
  };

  Job job;
  try {
    if (const std::optional<std::string>& fault = problem->assignment.prepared().fault)
      throw JudgeError(*fault);
    job = problem->assignment.job_for(stored_submission(site_.store, site_.evaluator.languages, submission));
  } catch (const std::runtime_error&) {
    return events.on_end({.failure = std::current_exception()});
  }
  if (stops_at_failure(submission.problem_index)) {
    job.policy.all = false;
    job.policy.stops_at = kFailedTestVerdicts;
  }
  job.name = fmt::format("{}/{}", task.submission, task.rejudge);
  job.requester =
      task.rejudge == 0 ? requester_for_team(submission.team) : Requester{"rejudge", Priority::background};
  const JobHandle handle = site_.service.submit(std::move(job), std::move(events));
  if (task.rejudge != 0) rejudge_jobs_.insert_or_assign(task.submission, handle);
}

// Fills in `finished` from its job's outcome. This runs on the job's thread. A cancelled job throws
// Interrupted from here, and so gets no result.
Judging::FinishedTask Judging::with_outcome(const Assignment& assignment, FinishedTask finished,
                                            const JobOutcome& outcome) {
  finished.result.ended = contest::current_time();
  try {
    copy_to_result(outcome.get(), finished.result);
    finished.judgement = assignment.with_keys(outcome.get());
  } catch (const ShortageError& error) {
    finished.hit_shortage = true;
    finished.result.fault = error.what();
  } catch (const std::exception& error) {
    finished.result.fault = error.what();
  }
  return finished;
}

// Stores a finished task's result, or postpones the task for another try after a shortage or a judge error.
void Judging::handle_finished(FinishedTask finished) {
  Task& task = finished.task;
  if (!is_wanted(task)) return;
  if (task.rejudge != 0) rejudge_jobs_.erase(task.submission);
  const contest::ResultEvent& result = finished.result;
  if (finished.hit_shortage) site_.evaluator.notify("judging is paused until this is fixed: " + result.fault);
  // A judge error is retried a few times, since its cause may be temporary.
  const bool is_judge_error = !finished.hit_shortage && result.verdict == Verdict::judge_error;
  if (is_judge_error) ++task.failures;
  if (finished.hit_shortage || (is_judge_error && task.failures < kMaxTries)) {
    if (postponed_.empty()) since_postponing_ = {};
    return postponed_.push_back(task);
  }
  if (result.verdict == Verdict::judge_error)
    site_.evaluator.notify(
        fmt::format("submission {} could not be judged: {}", task.submission, result.fault));
  unstored_results_.push_back(std::move(finished));
  store_results();
}

void Judging::try_again() {
  store_results();
  if (postponed_.empty() || since_postponing_.elapsed() < kRetryDelay) return;
  try {
    site_.evaluator.workspace.require_usable();
  } catch (const JudgeError&) {
    return;
  }
  for (const Task& task : std::exchange(postponed_, {})) {
    if (is_wanted(task)) start(task);
  }
}

// Records the waiting results in order. If the store fails, the rest stay queued for try_again().
void Judging::store_results() {
  for (; !unstored_results_.empty(); unstored_results_.pop_front()) {
    auto& [task, result, judgement, hit_shortage] = unstored_results_.front();
    const contest::SubmissionEntry& submission = site_.contest.submissions[task.submission - 1];
    if (!is_wanted(task)) continue;
    // If the problem changed while the job ran, the result is out of date and the submission is judged again.
    if (result.version != version_of(submission.problem_index)) {
      start({task.submission, task.rejudge});
      continue;
    }
    try {
      const Store::Key key{submission.team, site_.problems.at(submission.problem_index)->problem().name};
      if (judgement && result.stored.empty()) result.stored = site_.store.put(key, *judgement);
      site_.events.record(result);
    } catch (const std::runtime_error& error) {
      return site_.evaluator.notify(error.what());
    }
  }
}

}  // namespace judge::serve

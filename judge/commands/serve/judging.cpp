#include "judge/commands/serve/judging.h"

#include "judge/commands/serve/stored_submission.h"

namespace judge::serve {
namespace {

constexpr int kMaxTries = 3;
constexpr std::chrono::milliseconds kRetryDelay(500);

void describe(const Judgement& scored, contest::ResultEvent& result) {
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

Requester claim_of(const std::string& team) { return {"team " + team}; }

void Judging::resume() {
  for (const std::set<size_t>* left : {&parts_.contest.unjudged(), &parts_.contest.failed()}) {
    for (const size_t id : *left) start({id});
  }
  follow_rejudge();
}

bool Judging::stops_at_failure(size_t problem) const {
  const contest::Settings& settings = parts_.contest.settings;
  const bool is_pass_fail_contest = settings.duration && !settings.is_scored;
  return !parts_.contest.is_course &&
         (is_pass_fail_contest || !has_points(parts_.problems.at(problem)->problem().groups));
}

std::string Judging::version_of(size_t problem) const {
  return parts_.problems.at(problem)->assignment.fingerprint().whole +
         (stops_at_failure(problem) ? "-" : "+");
}

void Judging::follow_rejudge() {
  const contest::Contest& contest = parts_.contest;
  for (const auto& [submission, job] : std::exchange(rejudge_jobs_, {})) job.cancel();
  open_rejudge_ = contest.rejudge.state == contest::Rejudge::State::open ? contest.rejudge.id : 0;
  if (open_rejudge_ == 0) return;
  for (const size_t id : contest.rejudge.submissions) {
    if (!contest.rejudged.contains(id) && contest.submissions[id - 1].problem_index != SIZE_MAX)
      start({id, open_rejudge_});
  }
}

// The callbacks may run while the server is being destroyed, so they touch this object only in work that they
// post.
Events Judging::progress_events(size_t submission) {
  const auto report = [this, &server = parts_.server, submission](const std::optional<TestResult>& run) {
    server.post([this, submission, run] {
      parts_.contest.report_progress(submission, run);
      parts_.server.wake_streams();
    });
  };
  return {.on_start = [report](const Judgement&) { report(std::nullopt); },
          .on_test =
              [report](const TestResult& test) {
                report(TestResult{.verdict = test.verdict, .usage = test.usage});
              }};
}

void Judging::start(const Order& order) {
  const contest::SubmissionEntry& submission = parts_.contest.submissions[order.submission - 1];
  const ProblemPointer problem = parts_.problems.at(submission.problem_index);
  const Finished blank{order,
                       {.submission = order.submission,
                        .rejudge = order.rejudge,
                        .started = contest::current_time(),
                        .version = version_of(submission.problem_index)}};
  Events events = order.rejudge == 0 ? progress_events(order.submission) : Events();
  events.on_end = [this, &server = parts_.server, problem, blank](const JobOutcome& outcome) {
    server.post([this, finished = finished_with(problem->assignment, blank, outcome)] { take(finished); });
  };

  Job job;
  try {
    if (const std::optional<std::string>& fault = problem->assignment.prepared().fault)
      throw JudgeError(*fault);
    job =
        problem->assignment.job_for(stored_submission(parts_.store, parts_.evaluator.languages, submission));
  } catch (const std::runtime_error&) {
    return events.on_end({.failure = std::current_exception()});
  }
  if (stops_at_failure(submission.problem_index)) {
    job.policy.all = false;
    job.policy.stops_at = kFailedTestVerdicts;
  }
  job.name = fmt::format("{}/{}", order.submission, order.rejudge);
  job.requester = order.rejudge == 0 ? claim_of(submission.team) : Requester{"rejudge", Priority::background};
  const JobHandle handle = parts_.service.submit(std::move(job), std::move(events));
  if (order.rejudge != 0) rejudge_jobs_.insert_or_assign(order.submission, handle);
}

// A job that was cancelled throws Interrupted from here, and so has no result.
Judging::Finished Judging::finished_with(const Assignment& assignment, Finished finished,
                                         const JobOutcome& outcome) {
  finished.result.ended = contest::current_time();
  try {
    describe(outcome.get(), finished.result);
    finished.judgement = assignment.with_keys(outcome.get());
  } catch (const ShortageError& error) {
    finished.was_short = true;
    finished.result.fault = error.what();
  } catch (const std::exception& error) {
    finished.result.fault = error.what();
  }
  return finished;
}

void Judging::take(Finished finished) {
  Order& order = finished.order;
  if (!is_wanted(order)) return;
  if (order.rejudge != 0) rejudge_jobs_.erase(order.submission);
  const contest::ResultEvent& result = finished.result;
  if (finished.was_short) parts_.evaluator.notify("judging waits until this is mended: " + result.fault);
  // A judge error may be due to a passing fault that could not be recognised as one.
  if (finished.was_short || (result.verdict == Verdict::judge_error && ++order.failures < kMaxTries)) {
    if (postponed_.empty()) since_postponing_ = {};
    return postponed_.push_back(order);
  }
  if (result.verdict == Verdict::judge_error)
    parts_.evaluator.notify(
        fmt::format("submission {} could not be judged: {}", order.submission, result.fault));
  unstored_.push_back(std::move(finished));
  store_results();
}

void Judging::try_again() {
  store_results();
  if (postponed_.empty() || since_postponing_.elapsed() < kRetryDelay) return;
  try {
    parts_.evaluator.workspace.require_usable();
  } catch (const JudgeError&) {
    return;
  }
  for (const Order& order : std::exchange(postponed_, {})) {
    if (is_wanted(order)) start(order);
  }
}

void Judging::store_results() {
  for (; !unstored_.empty(); unstored_.pop_front()) {
    auto& [order, result, judgement, was_short] = unstored_.front();
    const contest::SubmissionEntry& submission = parts_.contest.submissions[order.submission - 1];
    if (!is_wanted(order)) continue;
    // The problem was reloaded meanwhile.
    if (result.version != version_of(submission.problem_index)) {
      start({order.submission, order.rejudge});
      continue;
    }
    try {
      const Store::Key key{submission.team, parts_.problems.at(submission.problem_index)->problem().name};
      if (judgement && result.stored.empty()) result.stored = parts_.store.put(key, *judgement);
      parts_.events.record(result);
    } catch (const std::runtime_error& error) {
      return parts_.evaluator.notify(error.what());
    }
  }
}

}  // namespace judge::serve

// Runs that are no submissions: on the examples, on one's own input, and in search of a failing input. They
// are charged to the team, as its submissions are.

#include "judge/commands/serve/custom_runs.h"

#include "judge/commands/grade/counterexamples.h"
#include "judge/commands/serve/page.h"
#include "judge/commands/serve/submit.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/disclosure.h"
#include "judge/render/html/excerpts.h"
#include "judge/render/html/judgement.h"

namespace judge::serve {
namespace {

constexpr size_t kMaxShownOutput = kib(64).bytes;

// Counts a run against the team's limits, until the result is called on the server's thread.
std::function<void()> admit_run(const RequestContext& context) {
  constexpr size_t kMaxOpenRuns = 2;
  const std::string& team = context.viewer.account->team;
  std::multiset<std::string>& open = context.site.usage.open_runs;
  if (open.count(team) >= kMaxOpenRuns) throw HttpError(429, "your last runs have not ended yet");
  context.check_rate_limit(team, context.contest().settings.rate_limit, "runs");
  return [&open, entry = open.insert(team)] { open.erase(entry); };
}

Json run_data(const TestResult& test) {
  return {{"name", test.name},
          {"verdict", {{"code", code_of(test.verdict)}, {"words", name_of(test.verdict)}}},
          {"usage",
           rounded_text(test.usage.cpu) + ", " + std::to_string((test.usage.memory + mib(1)).mib()) + " MiB"},
          {"message", test.message}};
}

Json example_runs(const Assignment& assignment, const Judgement& judgement) {
  const Judgement shown = disclosed(assignment.problem(), judgement);
  Json runs = Json::array();
  for (size_t index = 0; index < assignment.tests().size(); ++index) {
    if (!assignment.tests()[index].is_example) continue;
    const TestResult& test = shown.tests.at(index);
    runs.push_back(run_data(test));
    runs.back()["evidence"] = test.evidence ? evidence_data(*test.evidence, shown.as_class) : Json();
  }
  return runs;
}

Json own_run_data(const TestResult& test) {
  Json run = run_data(test);
  if (!is_failure(test.verdict)) run["verdict"] = {{"code", "SKIP"}, {"words", "ended normally"}};
  run["streams"] = {{"output", test.output.value_or("")},
                    {"diagnostics", truncated(test.diagnostics.value_or(""), kMaxShownOutput)}};
  return run;
}

Response trial_page(const RequestContext& context, const ServedProblem& problem, const Judgement& judgement) {
  Json data{{"id", problem.entry.id}};
  if (judgement.verdict == Verdict::compile_error) {
    data["compile_error"] = judgement.message;
  } else if (judgement.unjudged.empty()) {
    data["runs"] = example_runs(problem.assignment, judgement);
  } else {
    data["runs"] = Json::array({own_run_data(judgement.unjudged.front())});
  }
  return page(context, "trial", "Run", data);
}

Job trial_job(const RequestContext& context, const Assignment& assignment, const Submission& submission) {
  Job job = assignment.job_for(submission);
  // Reading it now also refuses what the problem cannot take.
  const bool is_class = job.solution().sources.signature.has_value();
  job.requester = claim_of(context.viewer.account->team);
  job.name = random_name();
  job.fails_without_worker = true;
  job.policy = {
      .tests = std::vector<size_t>(), .has_follow_up = true, .all = true, .reruns = false, .max_parallel = 1};
  if (context.request.field("on") != "input") {
    for (size_t index = 0; index < assignment.tests().size(); ++index) {
      if (assignment.tests()[index].is_example) job.policy.tests->push_back(index);
    }
    return job;
  }
  const WrittenTest input{with_final_newline(context.request.field("input")), {"your input", 1, 1}, true};
  job.custom_runs = {
      .inputs = {custom_input(assignment.problem(), {"Your input", SIZE_MAX, input}, is_class)},
      .max_kept_output = kMaxShownOutput};
  job.policy.keeps_diagnostics = true;
  return job;
}

Response try_program(const RequestContext& context) {
  const size_t index = problem_named(context, context.path_parameters[0]);
  const ProblemPointer problem = context.site.problems.at(index);
  if (problem->problem().is_output_only())
    throw UserError("this problem takes outputs, so there is nothing to run");
  if (problem->assignment.prepared().fault)
    throw HttpError(503, "this problem cannot be run just now; tell the jury");
  if (context.request.field("input").size() > mib(1).bytes)
    throw HttpError(413, "the input is larger than 1 MiB");
  if (std::ranges::all_of(context.site.service->workers(),
                          [](const WorkerInfo& worker) { return !worker.error.empty(); }))
    throw HttpError(
        503, "no machine is judging just now, so nothing can be run; a submission is kept until one is");
  Job job = trial_job(context, problem->assignment, program_in_form(context, index));
  return {.deferred = [context, problem, job = std::move(job),
                       release = admit_run(context)](const http::Reply& reply) {
    const auto on_end = [=](const JobOutcome& outcome) {
      reply_later(context, reply, [=] {
        release();
        return trial_page(context, *problem, outcome.get());
      });
    };
    context.site.service->submit(job, {.on_end = on_end});
  }};
}

Response find_counterexample(const RequestContext& context) {
  const contest::SubmissionEntry& submission = submission_named(context, context.path_parameters[0]);
  if (!may_see_counterexample(context, submission))
    throw HttpError(403, "that is for rejected solutions in practice, to problems that describe their input");
  Site& site = context.site;
  const auto search = [&site, problem = site.problems.at(submission.problem_index),
                       requester = claim_of(context.viewer.account->team),
                       program = stored_submission(site.store, site.evaluator.languages, submission)] {
    try {
      search_counterexample(site.evaluator, problem->assignment, problem->assignment.read(program),
                            site.store, requester);
    } catch (const UserError& error) {
      // It may quote the problem's own programs.
      throw JudgeError(error.what());
    }
  };
  return {.deferred = [context, search, id = submission.id,
                       release = admit_run(context)](const http::Reply& reply) {
    const auto on_end = [=](const std::exception_ptr& failure) {
      reply_later(context, reply, [=] {
        release();
        if (failure) std::rethrow_exception(failure);
        return redirect("/submissions/" + std::to_string(id));
      });
    };
    // A search is lengthy, so one team cannot take both of these threads.
    context.site.background.searches.start(claim_of(context.viewer.account->team),
                                           single_stage(Stage::once(search, Stage::Kind::long_running)), {},
                                           on_end);
  }};
}

}  // namespace

bool may_see_counterexample(const RequestContext& context, const contest::SubmissionEntry& submission) {
  const Assignment& assignment = context.site.problems.at(submission.problem_index)->assignment;
  return (context.viewer.is_practising() ||
          (context.site.course && context.site.course->policy().shows_counterexamples)) &&
         !submission.is_pending() && submission.result->verdict != Verdict::compile_error &&
         (submission.result->verdict != Verdict::accepted ||
          submission.result->score < assignment.max_score()) &&
         can_find_counterexamples(assignment.problem());
}

Routes custom_run_routes() {
  return {{"POST", "/problems/{}/run", Access::signed_in, try_program, mib(4)},
          {"POST", "/submissions/{}/counterexample", Access::signed_in, find_counterexample}};
}

}  // namespace judge::serve

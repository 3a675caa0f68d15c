// Custom runs, which run a program without submitting it: on the examples, on custom input, or in a search
// for a counterexample. The scheduler charges their time to the team, as it does for submissions.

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

// Counts a custom run against the team's limits, or throws HttpError 429. Returns the function that marks the
// run as ended, which must be called on the server's thread.
std::function<void()> admit_run(const RequestContext& context) {
  constexpr size_t kMaxOpenRuns = 2;
  const std::string& team = context.viewer.account->team;
  std::multiset<std::string>& open = context.site.usage.open_custom_runs;
  if (open.count(team) >= kMaxOpenRuns)
    throw HttpError(429, "your earlier runs have not ended yet; wait for them, and try again");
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

Json custom_input_run_data(const TestResult& test) {
  Json run = run_data(test);
  if (!is_failure(test.verdict)) run["verdict"] = {{"code", "SKIP"}, {"words", "ended normally"}};
  run["streams"] = {{"output", test.output.value_or("")},
                    {"diagnostics", truncated(test.diagnostics.value_or(""), kMaxShownOutput)}};
  return run;
}

Response custom_run_page(const RequestContext& context, const ServedProblem& problem,
                         const Judgement& judgement) {
  Json data{{"id", problem.entry.id}};
  if (judgement.verdict == Verdict::compile_error) {
    data["compile_error"] = judgement.message;
  } else if (judgement.unjudged.empty()) {
    data["runs"] = example_runs(problem.assignment, judgement);
  } else {
    data["runs"] = Json::array({custom_input_run_data(judgement.unjudged.front())});
  }
  return page(context, "trial", "Run", data);
}

// Returns the job that runs a program on the examples, or on the custom input in the request's form.
Job custom_run_job(const RequestContext& context, const Assignment& assignment,
                   const Submission& submission) {
  Job job = assignment.job_for(submission);
  // Reading the solution here also rejects a program that the problem cannot accept.
  const bool is_class = job.solution().sources.signature.has_value();
  job.requester = requester_for_team(context.viewer.account->team);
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

Response start_custom_run(const RequestContext& context) {
  const size_t index = visible_problem_index(context, context.path_parameters[0]);
  const ProblemPointer problem = context.site.problems.at(index);
  if (problem->problem().is_output_only())
    throw UserError("this problem takes output files, so there is no program to run");
  if (problem->assignment.prepared().fault)
    throw HttpError(503, "this problem cannot be run just now; tell the jury");
  if (context.request.field("input").size() > mib(1).bytes)
    throw HttpError(413, "the input is larger than 1 MiB");
  if (std::ranges::all_of(context.site.service->workers(),
                          [](const WorkerInfo& worker) { return !worker.error.empty(); }))
    throw HttpError(
        503, "no machine is judging just now, so nothing can be run; a submission is kept until one is");
  Job job = custom_run_job(context, problem->assignment, program_in_form(context, index));
  return {.deferred = [context, problem, job = std::move(job),
                       release = admit_run(context)](const http::Reply& reply) {
    const auto on_end = [=](const JobOutcome& outcome) {
      reply_later(context, reply, [=] {
        release();
        return custom_run_page(context, *problem, outcome.get());
      });
    };
    context.site.service->submit(job, {.on_end = on_end});
  }};
}

// Searches for a small input on which a submission fails, and then redirects to its page. The search saves
// its outcome in the store, where that page finds it.
Response find_counterexample(const RequestContext& context) {
  const contest::SubmissionEntry& submission = visible_submission(context, context.path_parameters[0]);
  if (!may_see_counterexample(context, submission))
    throw HttpError(403,
                    "a failing input can be searched for only in practice, for a rejected solution to a "
                    "problem that describes its input");
  Site& site = context.site;
  const auto search = [&site, problem = site.problems.at(submission.problem_index),
                       requester = requester_for_team(context.viewer.account->team),
                       program = stored_submission(site.store, site.evaluator.languages, submission)] {
    try {
      search_counterexample(site.evaluator, problem->assignment, problem->assignment.read(program),
                            site.store, requester);
    } catch (const UserError& error) {
      // The message may quote the problem's programs. As a JudgeError it is shown only to the jury.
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
    // The stage is marked as long-running, so that one team cannot occupy both search threads.
    context.site.background.searches.start(requester_for_team(context.viewer.account->team),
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
  return {{"POST", "/problems/{}/run", Access::signed_in, start_custom_run, mib(4)},
          {"POST", "/submissions/{}/counterexample", Access::signed_in, find_counterexample}};
}

}  // namespace judge::serve

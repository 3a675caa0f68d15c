// Runs that are no submissions: on the examples, on one's own input, and in search of a failing input. They
// are done on this machine, behind the submissions.

#include "judge/serve/trials.h"

#include "judge/grade/counterexamples.h"
#include "judge/report/disclosure.h"
#include "judge/report/excerpt_html.h"
#include "judge/report/judgement_html.h"
#include "judge/run/own_input.h"
#include "judge/serve/page.h"
#include "judge/serve/submit.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::serve {
namespace {

Response start_trial(const Call& call, std::function<Finish()> work) {
  const contest::Account& account = *call.viewer.account;
  if (call.site.trials.size(account.team) >= 2) throw Refusal(429, "your last runs have not ended yet");
  call.limit(account.team, call.contest().settings.rate_limit, "runs");
  return later(call, call.site.trials, account.team, [work = std::move(work)] {
    const ThreadPool::Behind behind;
    return work();
  });
}

Json run_data(const TestResult& test) {
  return {{"name", test.name},
          {"verdict", {{"code", code_of(test.verdict)}, {"words", name_of(test.verdict)}}},
          {"usage",
           rounded_text(test.usage.cpu) + ", " + std::to_string((test.usage.memory + mib(1)).mib()) + " MiB"},
          {"message", test.message}};
}

Json on_examples(Evaluator& evaluator, const Assignment& assignment, const Solution& solution) {
  Policy policy{
      .tests = std::vector<size_t>(), .more_to_come = true, .all = true, .reruns = false, .width = 1};
  for (size_t index = 0; index < assignment.tests().size(); ++index) {
    if (assignment.tests()[index].is_example) policy.tests->push_back(index);
  }
  const Judgement result =
      disclosed(assignment.problem(), evaluator.judge(assignment.prepared(), solution, policy));
  Json runs = Json::array();
  for (const size_t index : *policy.tests) {
    const TestResult& test = result.tests.at(index);
    runs.push_back(run_data(test));
    if (test.evidence) runs.back()["evidence"] = evidence_html(*test.evidence, result.as_class);
  }
  return runs;
}

Json on_own_input(Evaluator& evaluator, const Assignment& assignment, const Build& build,
                  const std::string& input) {
  constexpr size_t kMostShown = kib(64).bytes;
  const judge::Call solution{
      .program = build.program, .limits = solution_limits(assignment.limits()), .keeps_diagnostics = true};
  TestResult test;
  evaluator.cores.once([&] {
    test =
        run_on_input(solution, assignment.problem(),
                     {"input", SIZE_MAX, WrittenTest{with_final_newline(input), {"your input", 1, 1}, true}});
  });
  test.name = "Your input";
  Json run = run_data(test);
  if (!is_failure(test.verdict)) run["verdict"] = {{"code", "SKIP"}, {"words", "ended normally"}};
  run["streams"] = {{"output", shortened(test.output.value_or(""), kMostShown)},
                    {"diagnostics", shortened(test.diagnostics.value_or(""), kMostShown)}};
  return Json::array({run});
}

Response try_program(const Call& call) {
  const size_t index = problem_named(call, call.parts[0]);
  const ProblemPointer problem = call.site.problem(index);
  if (problem->problem().is_output_only())
    throw UserError("this problem takes outputs, so there is nothing to run");
  if (problem->assignment.prepared().fault)
    throw Refusal(503, "this problem cannot be run just now; tell the jury");
  if (call.request.field("input").size() > mib(1).bytes) throw Refusal(413, "the input is larger than 1 MiB");
  return start_trial(call, [call, problem, program = program_in_form(call, index)]() -> Finish {
    Evaluator& evaluator = call.site.evaluator;
    Solution solution{.sources = task_for(evaluator.workspace, problem->assignment, program).sources};
    const Build& build = solution.build.emplace(evaluator.build(solution.sources));
    Json data{{"id", problem->entry.id}};
    if (!build.program) {
      data["compile_error"] = build.message;
    } else {
      data["runs"] = call.request.field("on") == "input"
                         ? on_own_input(evaluator, problem->assignment, build, call.request.field("input"))
                         : on_examples(evaluator, problem->assignment, solution);
    }
    return [call, data] { return page(call, "trial", "Run", data); };
  });
}

Response find_counterexample(const Call& call) {
  const contest::SubmissionEntry& submission = submission_named(call, call.parts[0]);
  if (!may_see_counterexample(call, submission))
    throw Refusal(403, "that is for rejected solutions in practice, to problems that describe their input");
  return start_trial(
      call,
      [&site = call.site, problem = call.site.problem(submission.problem_index),
       made = contest::Submission(submission)]() -> Finish {
        const SubmittedProgram program = stored_program(site.store, site.evaluator.languages, made);
        try {
          search_counterexample(site.evaluator, problem->assignment,
                                task_for(site.evaluator.workspace, problem->assignment, program), site.store);
        } catch (const UserError& error) {
          // It may quote the problem's own programs.
          throw JudgeError(error.what());
        }
        return [id = made.id] { return redirect("/submissions/" + std::to_string(id)); };
      });
}

}  // namespace

bool may_see_counterexample(const Call& call, const contest::SubmissionEntry& submission) {
  const Assignment& assignment = call.site.problem(submission.problem_index)->assignment;
  return (call.viewer.is_practising() ||
          (call.site.course && call.site.course->policy().shows_counterexamples)) &&
         !submission.is_pending() && submission.result->verdict != Verdict::compile_error &&
         (submission.result->verdict != Verdict::accepted ||
          submission.result->score < assignment.max_score()) &&
         can_find_counterexamples(assignment.problem());
}

Routes trial_routes() {
  return {{"POST", "/problems/{}/run", Access::signed_in, try_program, mib(4)},
          {"POST", "/submissions/{}/counterexample", Access::signed_in, find_counterexample}};
}

}  // namespace judge::serve

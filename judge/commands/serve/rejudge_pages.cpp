// The pages for a rejudge: choosing submissions, previewing which results would change, and applying or
// cancelling it.

#include "judge/commands/serve/page.h"
#include "judge/commands/serve/submission_list.h"
#include "judge/core/support/text.h"
#include "judge/render/judgement_text.h"

namespace judge::serve {
namespace {

using RejudgeState = contest::Rejudge::State;

// Returns the number of submissions that the rejudge has to judge, without those whose problem is no longer
// served.
size_t rejudge_size(const contest::Contest& contest) {
  return static_cast<size_t>(std::ranges::count_if(contest.rejudge.submissions, [&](size_t id) {
    return contest.submissions[id - 1].problem_index != SIZE_MAX;
  }));
}

Response rejudge_page(const RequestContext& context) {
  constexpr size_t kPageSize = 100;
  const contest::Contest& contest = context.contest();
  const SubmissionFilter filter(context, [&](const char* name) { return context.request.parameter(name); });
  std::vector<size_t> changed;
  for (const auto& [id, after] : contest.rejudged) {
    const contest::SubmissionEntry& submission = contest.submissions[id - 1];
    const contest::ResultEvent& before = *submission.result;
    if (context.viewer.sees_details(submission) &&
        (before.verdict != after.verdict ||
         (!context.site.judging.stops_at_failure(submission.problem_index) &&
          std::tie(before.score, before.subtasks) != std::tie(after.score, after.subtasks))))
      changed.push_back(id);
  }
  const Paging paging(context, changed.size(), kPageSize);
  Json data{{"filter", filter.data()},
            {"is_open", contest.rejudge.state == RejudgeState::open},
            {"was_applied", contest.rejudge.state == RejudgeState::applied},
            {"number", contest.rejudge.id},
            {"description", contest.rejudge.description},
            {"done", contest.rejudged.size()},
            {"total", rejudge_size(contest)},
            {"is_done", contest.rejudged.size() >= rejudge_size(contest)},
            {"changes", changed.empty() ? "" : pluralize(changed.size(), "result")},
            {"pages", paging.data()}};
  for (size_t index = paging.begin; index < paging.end; ++index) {
    const contest::ResultEvent& after = contest.rejudged.at(changed[index]);
    Json& row = data["rows"].emplace_back(submission_row(context, contest.submissions[changed[index] - 1]));
    row["after"] = {{"verdict", verdict_data(context, &after)},
                    {"score", row.contains("score") ? score_text(after.score) : ""},
                    {"has_failed", after.verdict == Verdict::judge_error}};
  }
  return page(context, "rejudge", "Rejudge", std::move(data));
}

Response open_rejudge(const RequestContext& context) {
  const contest::Contest& contest = context.contest();
  if (contest.rejudge.state == RejudgeState::open)
    throw HttpError(409, "a rejudge is open; apply or cancel it first");
  if (contest.state.finalized) throw HttpError(409, "the results are final; reopen them first");
  const SubmissionFilter filter(context, [&](const char* name) { return context.request.field(name); });
  const size_t single_id = parse_number_or_zero(context.request.field("submission"));
  contest::Rejudge rejudge{
      .id = contest.rejudge.id + 1,
      .description = single_id > 0 ? "submission " + std::to_string(single_id) : filter.description()};
  for (const contest::SubmissionEntry& submission : contest.submissions) {
    if (submission.result != nullptr && filter.matches(submission) &&
        (single_id == 0 || submission.id == single_id))
      rejudge.submissions.push_back(submission.id);
  }
  if (rejudge.submissions.empty()) throw UserError("no judged submission matches that filter");
  context.site.events.record(std::move(rejudge));
  context.site.judging.follow_rejudge();
  return redirect("/jury/rejudge");
}

Response close_rejudge(const RequestContext& context) {
  const contest::Contest& contest = context.contest();
  contest::Rejudge rejudge = contest.rejudge;
  if (rejudge.state != RejudgeState::open || parse_number_or_zero(context.path_parameters[0]) != rejudge.id)
    throw HttpError(409, "that rejudge is not open");
  rejudge.state = context.request.field("apply").empty() ? RejudgeState::cancelled : RejudgeState::applied;
  if (rejudge.state == RejudgeState::applied && contest.rejudged.size() < rejudge_size(contest))
    throw HttpError(409, "the rejudge has not ended yet");
  rejudge.submissions.clear();
  context.site.events.record(std::move(rejudge));
  context.site.judging.follow_rejudge();
  return redirect("/jury/rejudge");
}

}  // namespace

Routes rejudge_routes() {
  return {{"GET", "/jury/rejudge", Access::judge, rejudge_page},
          {"POST", "/jury/rejudge", Access::judge, open_rejudge},
          {"POST", "/jury/rejudge/{}", Access::judge, close_rejudge}};
}

}  // namespace judge::serve

#include "judge/commands/serve/page.h"

#include <fmt/core.h>

#include "judge/commands/serve/sessions.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

// Returns the data for the clock in the page header: the contest's phase, and any time to count down to.
Json clock_data(const contest::Contest& contest) {
  const contest::Settings& settings = contest.settings;
  const contest::ContestState& state = contest.state;
  if (!settings.duration) return nullptr;
  if (settings.paused_countdown)
    return {{"label", "Paused " + contest::clock_text(*settings.paused_countdown) + " before the start"}};
  if (!settings.start) return {{"label", "Not started"}};
  if (state.ended) return {{"label", state.finalized ? "Final" : "Ended"}, {"is_frozen", state.is_frozen()}};
  const contest::Time until =
      *settings.start + (state.started ? *settings.duration : contest::Milliseconds());
  return {{"label", state.started ? "Ends" : "Starts"},
          {"until", time_data(until)},
          {"is_frozen", state.is_frozen()}};
}

Json common_page_data(const RequestContext& context, const std::string& title) {
  Json data;
  data["title"] = title;
  data["contest"] = context.contest().settings.name;
  data["username"] = context.viewer.account != nullptr ? context.viewer.account->username : "";
  data["may_register"] = context.contest().settings.allows_registration;
  return data;
}

// Returns the links in the page header. The link to the clarifications has a count: of unanswered questions
// for the jury, and of the jury's messages for everyone else.
Json navigation(const RequestContext& context) {
  const contest::Viewer& viewer = context.viewer;
  size_t news = 0;
  for (const contest::ClarificationEntry& clarification : context.contest().clarifications) {
    if (viewer.is_jury() ? clarification.is_unanswered()
                         : clarification.from.empty() && viewer.sees(clarification))
      ++news;
  }
  Json links = Json::array();
  const auto add = [&](const char* name, const std::string& path, const char* section, bool is_shown) {
    if (is_shown)
      links.push_back({{"name", name},
                       {"path", path},
                       {"is_here", context.request.path == path || is_below(context.request.path, section)}});
  };
  add("Problems", "/", "/problems", true);
  add("Submissions", "/submissions", "/submissions", viewer.account != nullptr);
  add("Scoreboard", "/scoreboard", "/scoreboard", viewer.sees_scoreboard());
  add("Clarifications", "/clarifications", "/clarifications", true);
  if (news > 0) links.back()[viewer.is_jury() ? "unanswered" : "news"] = news;
  add("Jury", "/jury", "/jury", viewer.is_jury());
  return links;
}

}  // namespace

uint64_t page_stamp(const Site& site, const contest::Viewer& viewer, bool has_scoreboard) {
  // The server's start time is included so that stamps differ after a restart, when the counters start again.
  return static_cast<uint64_t>(site.started.time_since_epoch().count()) * 1000 + viewer.changes() +
         (has_scoreboard && viewer.sees_scoreboard() ? viewer.scoreboard().version() : 0);
}

std::string page_head(const RequestContext& context, const std::string& name, const std::string& title) {
  const contest::Viewer& viewer = context.viewer;
  Json head = common_page_data(context, title);
  head["page"] = name;
  head["clock"] = clock_data(context.contest());
  head["links"] = navigation(context);
  head["own_team"] = viewer.team != nullptr ? viewer.team->id : "";
  head["store"] = context.site.sign_in.cookie_name;
  // A page with no stamp does not fetch itself again.
  if (context.request.method == "GET" && name != "refusal" && name != "new_account")
    head["stamp"] = page_stamp(context.site, viewer, name == "scoreboard");
  return render("head", head);
}

Response html_response(const Blob& markup) { return {.type = "text/html; charset=utf-8", .body = markup}; }

Response page(const RequestContext& context, const std::string& name, const std::string& title, Json data) {
  const contest::Viewer& viewer = context.viewer;
  data.update(common_page_data(context, title));
  data["csrf"] = form_token(context);
  data["is_jury"] = viewer.is_jury();
  data["is_judge"] = viewer.is_at_least(contest::Role::judge);
  data["is_admin"] = viewer.is_at_least(contest::Role::admin);
  data["is_course"] = context.contest().is_course;
  data["is_scored"] = context.contest().settings.is_scored;
  return html_response(page_head(context, name, title) + render(name, data) + kPageEnd);
}

Json time_data(contest::Time time) {
  return {{"exact", contest::absolute_text(time)}, {"plain", to_text(contest::date_time_of(time))}};
}

Json problem_choices(const RequestContext& context, const std::string& chosen) {
  Json choices = Json::array();
  if (!context.viewer.sees_problems()) return choices;
  for (const ProblemPointer& problem : context.site.problems.all())
    choices.push_back({{"value", problem->entry.id},
                       {"text", problem->entry.label + ". " + problem->title},
                       {"is_chosen", problem->entry.id == chosen}});
  return choices;
}

Paging::Paging(const RequestContext& context, size_t count, size_t page_size)
    : number(parse_number_or_zero(context.request.parameter("page"))),
      pages(std::max<size_t>(1, (count + page_size - 1) / page_size)) {
  number = std::clamp<size_t>(number, 1, pages);
  begin = (number - 1) * page_size;
  end = std::min(count, begin + page_size);
}

Json Paging::data() const {
  if (pages == 1) return nullptr;
  Json json{{"number", number}, {"count", pages}};
  if (number > 1) json["previous"] = number - 1;
  if (number < pages) json["next"] = number + 1;
  return json;
}

}  // namespace judge::serve

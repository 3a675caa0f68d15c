#include "judge/commands/serve/scoreboard_page.h"

#include <fmt/core.h>

#include "judge/commands/serve/page.h"
#include "judge/commands/serve/sessions.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/judgement_text.h"

namespace judge::serve {
namespace {

constexpr size_t kTeamsPerPage = 200;

// Returns the CSS class that colours a cell. `is_done` means that the problem is solved, or has full points.
const char* cell_class(const contest::ScoreboardCell& cell, bool is_done, bool is_first) {
  if (is_done) return is_first ? "first" : "AC";
  if (cell.pending > 0) return "pending";
  return cell.score > 0 ? "partial" : "WA";
}

// Returns a cell's main text: the score, the minute of the solve, or a symbol.
std::string cell_figure(const contest::Settings& settings, const contest::ScoreboardCell& cell) {
  if (settings.is_scored && cell.judged > 0) return score_text(cell.score);
  if (!cell.is_solved) return cell.pending > 0 ? "?" : "–";
  return settings.duration ? std::to_string(contest::whole_minutes(cell.time)) : "✓";
}

// Returns the small text under a cell's figure, such as "2 tries" or "1 + 2 pending".
std::string cell_note(const contest::Settings& settings, const contest::ScoreboardCell& cell) {
  const size_t tries = cell.rejected + (cell.is_solved ? 1 : 0);
  if (cell.pending > 0) {
    if (settings.is_scored || tries == 0) return fmt::format("{} pending", cell.pending);
    return fmt::format("{} + {} pending", tries, cell.pending);
  }
  if (settings.is_scored) return "";
  return fmt::format("{} {}", tries, tries == 1 ? "try" : "tries");
}

// Returns the template data for a cell, or false if the team has not tried the problem.
Json cell_data(const contest::Settings& settings, const contest::ScoreboardCell& cell, double max_score,
               bool is_first) {
  if (cell.judged + cell.pending == 0) return false;
  const bool is_done = settings.is_scored ? cell.score >= max_score : cell.is_solved;
  return {{"kind", cell_class(cell, is_done, is_first)},
          {"is_first", is_done && is_first},
          {"figure", cell_figure(settings, cell)},
          {"note", cell_note(settings, cell)}};
}

// Renders a team's row without its rank, so that the row can be cached while ranks change. `table` is the
// template data of the whole table.
std::string row_markup(const RequestContext& context, const contest::RankedTeam& place,
                       const std::vector<ProblemPointer>& problems, const Json& table) {
  const contest::Contest& contest = context.contest();
  const contest::Scoreboard& board = context.viewer.scoreboard();
  const contest::Team& team = contest.teams[place.team];
  const contest::Organization* organization = contest.organization(team.organization);
  const std::string total =
      contest.settings.is_scored ? score_text(place.total.score) : std::to_string(place.total.solved);
  Json row{{"id", team.id},
           {"team", team.shown_name()},
           {"organization", organization != nullptr ? organization->name : ""},
           {"total", total},
           {"penalty", place.total.penalty},
           {"has_penalty", table.at("has_penalty")},
           {"has_links", table.at("has_links")}};
  for (size_t problem = 0; problem < problems.size(); ++problem)
    row["cells"].push_back(cell_data(
        contest.settings, board.cells(place.team)[problem], problems[problem]->assignment.max_score(),
        std::ranges::count(board.ranking().first_solvers[problem], place.team) > 0));
  return render("standings_row", row);
}

// Redirects to the scoreboard row of the first team whose id is `wanted`, or whose name contains its words.
Response find_team(const RequestContext& context, const std::string& wanted) {
  const std::string words = join(normalized_words(wanted), " ");
  for (size_t index = 0; const contest::RankedTeam& place : context.viewer.scoreboard().ranking().places) {
    const contest::Team& team = context.contest().teams[place.team];
    if (team.id == wanted ||
        (!words.empty() && contains(join(normalized_words(team.shown_name()), " "), words)))
      return redirect(fmt::format("/scoreboard?page={}#team-{}", index / kTeamsPerPage + 1, team.id));
    ++index;
  }
  throw HttpError(404, "no team on the scoreboard is called " + quote(wanted));
}

Response scoreboard_page(const RequestContext& context) {
  const contest::Viewer& viewer = context.viewer;
  if (!viewer.sees_scoreboard()) not_found();
  if (const std::string wanted = context.request.parameter("find"); !wanted.empty()) {
    constexpr size_t kMaxSearchesPerMinute = 120;
    context.check_rate_limit(context.address(), kMaxSearchesPerMinute, "searches");
    return find_team(context, wanted);
  }
  const contest::Scoreboard::Ranking& ranking = viewer.scoreboard().ranking();
  const Paging paging(context, ranking.places.size(), kTeamsPerPage);
  const uint64_t version = viewer.scoreboard().version() + context.contest().public_changes;
  const TeamLinks links = viewer.is_jury() ? TeamLinks::to_submissions : TeamLinks::none;
  const auto whole_page = [&] {
    const Blob table =
        context.site.cache.get(fmt::format("table {} {}", viewer.is_jury(), paging.number), version,
                               [&] { return scoreboard_markup(context, paging.begin, paging.end, links); });
    Json data{{"pages", paging.data()},
              {"is_frozen", context.contest().state.is_frozen()},
              {"is_jury", viewer.is_jury()}};
    const size_t own_place = viewer.team != nullptr ? ranking.place_of[viewer.team->index] : SIZE_MAX;
    if (own_place != SIZE_MAX)
      data["own"] = {{"rank", ranking.places[own_place].rank},
                     {"page", own_place / kTeamsPerPage + 1},
                     {"id", viewer.team->id}};
    data["table"] = table.view();
    return page_head(context, "scoreboard", "Scoreboard") + render("scoreboard", data) + kPageEnd;
  };
  // All visitors who have not signed in get the same page, so it is cached whole.
  return html_response(
      viewer.account != nullptr || context.request.method != "GET"
          ? Blob(whole_page())
          : context.site.cache.get("scoreboard " + std::to_string(paging.number), version, whole_page));
}

}  // namespace

std::string scoreboard_markup(const RequestContext& context, size_t begin, size_t end, TeamLinks links) {
  const bool has_links = links == TeamLinks::to_submissions;
  const contest::Contest& contest = context.contest();
  const contest::Scoreboard& board = context.viewer.scoreboard();
  const contest::Scoreboard::Ranking& ranking = board.ranking();
  const std::vector<ProblemPointer> problems =
      context.viewer.sees_problems() ? context.site.problems.all() : std::vector<ProblemPointer>();
  Json data{{"is_scored", contest.settings.is_scored},
            {"has_penalty", !contest.settings.is_scored && contest.settings.duration},
            {"has_links", has_links},
            {"is_empty", begin == end}};
  for (size_t index = 0; const ProblemPointer& problem : problems)
    data["problems"].push_back({{"label", problem->entry.label},
                                {"rgb", problem->entry.rgb},
                                {"problem_title", problem->title},
                                {"solvers", ranking.solvers[index++]}});
  Json rows = Json::array();
  for (size_t index = begin; index < end; ++index) {
    const contest::RankedTeam& place = ranking.places[index];
    const auto is_first = [&](const std::vector<size_t>& teams) {
      return std::ranges::count(teams, place.team) > 0;
    };
    const auto make = [&] { return row_markup(context, place, problems, data); };
    // The row of a first solver is not cached, because other teams' results can change who is first.
    const Blob row = std::ranges::any_of(ranking.first_solvers, is_first)
                         ? make()
                         : context.site.cache.get(
                               fmt::format("row {} {} {}", context.viewer.is_jury(), has_links, place.team),
                               board.version(place.team) + contest.public_changes, make);
    rows.push_back({{"id", contest.teams[place.team].id}, {"rank", place.rank}, {"cells", row.view()}});
  }
  data["rows"] = std::move(rows);
  return render("standings", data);
}

Routes scoreboard_routes() { return {{"GET", "/scoreboard", Access::anyone, scoreboard_page}}; }

}  // namespace judge::serve

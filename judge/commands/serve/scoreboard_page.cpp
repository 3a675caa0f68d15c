#include "judge/commands/serve/scoreboard_page.h"

#include <fmt/core.h>

#include "judge/commands/serve/page.h"
#include "judge/commands/serve/sessions.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/judgement_text.h"

namespace judge::serve {
namespace {

constexpr size_t kTeamsOnAPage = 200;

Json cell_data(const contest::Settings& settings, const contest::ScoreboardCell& cell, double max_score,
               bool is_first) {
  if (cell.judged + cell.pending == 0) return false;
  const bool has_score = settings.is_scored && cell.judged > 0;
  const bool is_done = settings.is_scored ? cell.score >= max_score : cell.is_solved;
  const size_t tries = cell.rejected + (cell.is_solved ? 1 : 0);
  std::string note = settings.is_scored ? "" : fmt::format("{} {}", tries, tries == 1 ? "try" : "tries");
  if (cell.pending > 0)
    note = settings.is_scored || tries == 0 ? fmt::format("{} pending", cell.pending)
                                            : fmt::format("{} + {} pending", tries, cell.pending);
  const char* kind = is_done            ? (is_first ? "first" : "AC")
                     : cell.pending > 0 ? "pending"
                     : cell.score > 0   ? "partial"
                                        : "WA";
  return {{"kind", kind},
          {"is_first", is_done && is_first},
          {"figure", has_score           ? score_text(cell.score)
                     : !cell.is_solved   ? (cell.pending > 0 ? "?" : "–")
                     : settings.duration ? std::to_string(contest::whole_minutes(cell.time))
                                         : "✓"},
          {"note", note}};
}

// All that follows its rank. `table` is the data of the whole.
std::string row_markup(const RequestContext& context, const contest::RankedTeam& place,
                       const std::vector<ProblemPointer>& problems, const Json& table) {
  const contest::Contest& contest = context.contest();
  const contest::Scoreboard& board = context.viewer.scoreboard();
  const contest::Team& team = contest.teams[place.team];
  const contest::Organization* organization = contest.organization(team.organization);
  Json row{{"id", team.id},
           {"team", team.shown_name()},
           {"organization", organization != nullptr ? organization->name : ""},
           {"total",
            contest.settings.is_scored ? score_text(place.total.score) : std::to_string(place.total.solved)},
           {"penalty", place.total.penalty},
           {"has_penalty", table.at("has_penalty")},
           {"has_links", table.at("has_links")}};
  for (size_t problem = 0; problem < problems.size(); ++problem)
    row["cells"].push_back(cell_data(
        contest.settings, board.cells(place.team)[problem], problems[problem]->assignment.max_score(),
        std::ranges::count(board.ranking().first_solvers[problem], place.team) > 0));
  return render("standings_row", row);
}

// To the page of the first team whose name has these words in it.
Response find_team(const RequestContext& context, const std::string& wanted) {
  const std::string words = join(normalized_words(wanted), " ");
  for (size_t index = 0; const contest::RankedTeam& place : context.viewer.scoreboard().ranking().places) {
    const contest::Team& team = context.contest().teams[place.team];
    if (team.id == wanted ||
        (!words.empty() && contains(join(normalized_words(team.shown_name()), " "), words)))
      return redirect(fmt::format("/scoreboard?page={}#team-{}", index / kTeamsOnAPage + 1, team.id));
    ++index;
  }
  throw HttpError(404, "no team on the scoreboard is called " + quote(wanted));
}

Response scoreboard_page(const RequestContext& context) {
  const contest::Viewer& viewer = context.viewer;
  if (!viewer.sees_scoreboard()) not_found();
  if (const std::string wanted = context.request.parameter("find"); !wanted.empty()) {
    context.check_rate_limit(context.address(), 120, "searches");
    return find_team(context, wanted);
  }
  const contest::Scoreboard::Ranking& ranking = viewer.scoreboard().ranking();
  const Paging paging(context, ranking.places.size(), kTeamsOnAPage);
  const uint64_t version = viewer.scoreboard().version() + context.contest().public_changes;
  const auto whole_page = [&] {
    const Blob table = context.site.cache.get(
        fmt::format("table {} {}", viewer.sees_hidden_tests(), paging.number), version,
        [&] { return scoreboard_markup(context, paging.begin, paging.end, viewer.sees_hidden_tests()); });
    Json data{{"pages", paging.data()},
              {"is_frozen", context.contest().state.is_frozen()},
              {"is_jury", viewer.sees_hidden_tests()}};
    if (const size_t own = viewer.team != nullptr ? ranking.place_of[viewer.team->index] : SIZE_MAX;
        own != SIZE_MAX)
      data["own"] = {
          {"rank", ranking.places[own].rank}, {"page", own / kTeamsOnAPage + 1}, {"id", viewer.team->id}};
    data["table"] = table.view();
    return page_head(context, "scoreboard", "Scoreboard") + render("scoreboard", data) + kPageEnd;
  };
  return html_response(
      viewer.account != nullptr || context.request.method != "GET"
          ? Blob(whole_page())
          : context.site.cache.get("scoreboard " + std::to_string(paging.number), version, whole_page));
}

}  // namespace

std::string scoreboard_markup(const RequestContext& context, size_t begin, size_t end, bool has_links) {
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
    // Who is first changes with the cells of others.
    const Blob row =
        std::ranges::any_of(ranking.first_solvers, is_first)
            ? make()
            : context.site.cache.get(
                  fmt::format("row {} {} {}", context.viewer.sees_hidden_tests(), has_links, place.team),
                  board.version(place.team) + contest.public_changes, make);
    rows.push_back({{"id", contest.teams[place.team].id}, {"rank", place.rank}, {"cells", row.view()}});
  }
  data["rows"] = std::move(rows);
  return render("standings", data);
}

Routes scoreboard_routes() { return {{"GET", "/scoreboard", Access::anyone, scoreboard_page}}; }

}  // namespace judge::serve

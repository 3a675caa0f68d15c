// Live updates of open pages, by server-sent events. A page is told only that it is out of date, and then
// fetches itself again. So no data is ever pushed that the page's own access rules have not allowed.

#include "judge/commands/serve/live.h"

#include <fmt/core.h>

#include "judge/commands/serve/page.h"

namespace judge::serve {
namespace {

// Returns the minimum time between two updates of a page. For the scoreboard it grows with the number of open
// pages, so that refreshing them takes a small part of a core however many people watch.
Duration min_update_interval(const Site& site, const contest::Viewer& viewer, bool has_scoreboard) {
  constexpr Duration kScoreboardInterval = std::chrono::milliseconds(500);
  constexpr Duration kIntervalPerOpenPage = std::chrono::milliseconds(5);
  constexpr Duration kJuryInterval = std::chrono::milliseconds(300);
  if (has_scoreboard)
    return std::max(kScoreboardInterval,
                    kIntervalPerOpenPage * static_cast<int64_t>(site.usage.open_streams.size()));
  return viewer.is_jury() ? kJuryInterval : Duration();
}

// Streams an event whenever the viewer's page_stamp() changes. The event has the new stamp and the server's
// time.
Response page_events(const RequestContext& context) {
  const bool has_scoreboard = !context.request.parameter("scoreboard").empty();
  return open_stream(
      context, "text/event-stream", ":\n\n",
      [&site = context.site, viewer = context.viewer, has_scoreboard, last_stamp = uint64_t{0},
       since_last_event = Stopwatch()]() mutable -> std::optional<std::string> {
        const uint64_t stamp = page_stamp(site, viewer, has_scoreboard);
        if (stamp == last_stamp) return "";
        if (last_stamp != 0 && since_last_event.elapsed() < min_update_interval(site, viewer, has_scoreboard))
          return "";
        last_stamp = stamp;
        since_last_event = {};
        return fmt::format("retry: 2000\ndata: {} {}\n\n", stamp,
                           contest::current_time().time_since_epoch().count());
      });
}

}  // namespace

Response open_stream(const RequestContext& context, const std::string& type, const std::string& keep_alive,
                     http::Stream stream) {
  constexpr std::chrono::seconds kMaxSilence(15);
  // Visitors who have not signed in are refused first, to leave room for accounts. Both limits leave
  // connections free for ordinary requests.
  constexpr size_t kMaxStreamsForVisitors = 4000;
  constexpr size_t kMaxStreams = 7000;
  const contest::Account* account = context.viewer.account;
  constexpr size_t kMaxStreamsPerAccount = 200;
  std::multiset<std::string>& open = context.site.usage.open_streams;
  const std::string username = account != nullptr ? account->username : "";
  if (open.size() >= (account != nullptr ? kMaxStreams : kMaxStreamsForVisitors) ||
      (account != nullptr && open.count(username) >= kMaxStreamsPerAccount))
    throw HttpError(503, "too many pages are open on this server; close some, or try again later");
  // The deleter takes this stream out of the count when the last copy of the response is destroyed.
  const std::shared_ptr<void> registration(
      nullptr, [&open, entry = open.insert(username)](void*) { open.erase(entry); });
  return {
      .type = type,
      .stream = [=, stream = std::move(stream), password = account != nullptr ? account->password : "",
                 silence = Stopwatch(), registration = registration]() mutable -> std::optional<std::string> {
        if (account != nullptr && account->password != password) return std::nullopt;
        std::optional<std::string> chunk = stream();
        if (chunk == "" && silence.elapsed() > kMaxSilence) chunk = keep_alive;
        if (chunk != "") silence = {};
        return chunk;
      }};
}

Routes live_routes() { return {{"GET", "/live", Access::anyone, page_events}}; }

}  // namespace judge::serve

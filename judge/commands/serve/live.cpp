// A page is told only that it is out of date, and then fetches itself again. So nothing is pushed that the
// page's own rules have not allowed.

#include "judge/commands/serve/live.h"

#include <fmt/core.h>

#include "judge/commands/serve/page.h"

namespace judge::serve {
namespace {

Response page_events(const RequestContext& context) {
  const bool has_scoreboard = !context.request.parameter("scoreboard").empty();
  return open_stream(
      context, "text/event-stream", ":\n\n",
      [&site = context.site, viewer = context.viewer, has_scoreboard, told = uint64_t{0},
       since = Stopwatch()]() mutable -> std::optional<std::string> {
        const uint64_t stamp = page_stamp(site, viewer, has_scoreboard);
        if (stamp == told) return "";
        // However many watch, their pages take a small part of a core.
        const Duration pause =
            has_scoreboard               ? std::max(Duration(500'000),
                                                    Duration(5000) * static_cast<int64_t>(site.usage.open_streams.size()))
            : viewer.sees_hidden_tests() ? Duration(300'000)
                                         : Duration();
        if (told != 0 && since.elapsed() < pause) return "";
        told = stamp;
        since = {};
        return fmt::format("retry: 2000\ndata: {} {}\n\n", stamp,
                           contest::current_time().time_since_epoch().count());
      });
}

}  // namespace

Response open_stream(const RequestContext& context, const std::string& type, const std::string& idle,
                     http::Stream stream) {
  constexpr std::chrono::seconds kMaxSilence(15);
  // Onlookers leave room for those who take part, and both for other requests.
  constexpr size_t kMaxForOnlookers = 4000;
  constexpr size_t kMaxStreams = 7000;
  const contest::Account* account = context.viewer.account;
  constexpr size_t kMaxOfAccount = 200;
  std::multiset<std::string>& open = context.site.usage.open_streams;
  const std::string username = account != nullptr ? account->username : "";
  if (open.size() >= (account != nullptr ? kMaxStreams : kMaxForOnlookers) ||
      (account != nullptr && open.count(username) >= kMaxOfAccount))
    throw HttpError(503, "too many pages are open");
  const std::shared_ptr<void> counted(nullptr,
                                      [&open, entry = open.insert(username)](void*) { open.erase(entry); });
  return {.type = type,
          .stream = [=, stream = std::move(stream), password = account != nullptr ? account->password : "",
                     silence = Stopwatch(), counted = counted]() mutable -> std::optional<std::string> {
            if (account != nullptr && account->password != password) return std::nullopt;
            std::optional<std::string> piece = stream();
            if (piece == "" && silence.elapsed() > kMaxSilence) piece = idle;
            if (piece != "") silence = {};
            return piece;
          }};
}

Routes live_routes() { return {{"GET", "/live", Access::anyone, page_events}}; }

}  // namespace judge::serve

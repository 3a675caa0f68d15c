// The Contest API's event feed. An object is written as it is when it is sent, and only if the viewer then
// sees it.

#include <fmt/core.h>

#include "judge/serve/api.h"
#include "judge/serve/api_objects.h"
#include "judge/serve/live.h"
#include "judge/support/text.h"

namespace judge::serve {
namespace {

class Feed {
 public:
  Feed(Call call, uint64_t position) : call_(std::move(call)), position_(position) {}

  std::optional<std::string> operator()() {
    const EventLog& log = call_.site.log;
    if (has_ended_) return std::nullopt;
    position_ = std::max(position_, log.begin());
    for (const Stopwatch watch;
         position_ < log.end() && text_.size() < kib(32).bytes && watch.elapsed() < kLongestTurn;) {
      add(log.at(position_));
      ++position_;
      flush();
    }
    if (position_ == log.end()) add_conclusions();
    return std::exchange(text_, {});
  }

 private:
  // Resuming from an entry's last event goes on after it, and from any other repeats the entry.
  void flush() {
    for (size_t left = events_.size(); const std::string& event : events_)
      text_ += fmt::format("{},\"token\":\"{}\"}}\n", event, --left == 0 ? position_ : position_ - 1);
    events_.clear();
  }

  void add(std::string_view type, const Json& object) {
    const bool is_single = type == "contest" || type == "state";
    events_.push_back(fmt::format(R"({{"type":"{}","id":{},"data":{})", type,
                                  is_single ? "null" : object.at("id").dump(), json_text(object)));
  }

  void add(const EventLog::Entry& entry) {
    if (entry.type == "contest") return add(entry.type, contest_object(call_));
    if (entry.type == "state") {
      Json state = state_object(call_.contest().state);
      state["end_of_updates"] = nullptr;
      return add(entry.type, state);
    }
    for (const Json& object : find_collection(entry.type)->part(call_, entry.index)) {
      if (entry.type == "judgements") add_runs(object, entry.index);
      add(entry.type, object);
    }
  }

  // They come between the judgement's start and its end.
  void add_runs(Json judgement, size_t index) {
    for (const char* name : {"judgement_type_id", "end_time", "end_contest_time", "max_run_time"})
      judgement[name] = nullptr;
    judgement.erase("score");
    add("judgements", judgement);
    for (const Json& run : find_collection("runs")->part(call_, index)) add("runs", run);
  }

  // These are not in the log, where a gap between tokens would tell of a hidden change to them.
  void add_conclusions() {
    const uint64_t version = call_.viewer.scoreboard().version() + call_.contest().public_changes;
    if (std::exchange(concluded_, version) == version) return;
    for (const Json& award : find_collection("awards")->part(call_, 0)) {
      if (std::exchange(awards_[award.at("id")], award) == award) continue;
      add("awards", award);
      flush();
    }
    has_ended_ = call_.contest().state.end_of_updates().has_value();
    if (has_ended_) add("state", state_object(call_.contest().state));
    flush();
  }

  Call call_;
  uint64_t position_;
  Words events_;  // of one entry, without their ends
  std::string text_;
  uint64_t concluded_ = 0;
  std::map<std::string, Json> awards_;
  bool has_ended_ = false;
};

Response event_feed(const Call& call) {
  constexpr size_t kMostInAMinute = 120;
  check_contest_id(call);
  const http::Fields& query = call.request.query;
  if (query.contains("since_id")) throw UserError("'since_id' is obsolete; use 'since_token'");
  const uint64_t position = number_in(call.request.parameter("since_token"));
  if (query.contains("since_token") && !call.site.log.knows(position))
    throw UserError("that token is not known");
  call.limit(call.viewer.account != nullptr ? call.viewer.account->username : call.address(), kMostInAMinute,
             "new feeds");
  return open_stream(call, "application/x-ndjson", "\n", Feed(call, position));
}

}  // namespace

Routes feed_routes() { return {{"GET", "/api/contests/{}/event-feed", Access::anyone, event_feed}}; }

}  // namespace judge::serve

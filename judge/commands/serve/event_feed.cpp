// The Contest API's event feed. An object is written as it is when it is sent, and only if the viewer then
// sees it. After a change to what is visible, the log has every object again. The feed sends those, and then
// deletes the objects that it has sent before and that the viewer no longer sees.
//
// A token is a position in the log and a generation. The generation changes whenever an object is withdrawn,
// as the server cannot tell which objects an earlier connection was sent. So an older token is refused, and
// its client starts afresh.

#include <fmt/core.h>

#include <deque>

#include "judge/commands/serve/api.h"
#include "judge/commands/serve/api_objects.h"
#include "judge/commands/serve/live.h"
#include "judge/commands/serve/stored_submission.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

// The types whose objects can be withdrawn. Each refers only to those after it.
constexpr std::array<std::string_view, 5> kWithdrawnTypes{"judgements", "submissions", "clarifications",
                                                          "teams", "problems"};

// The package may lose objects between two starts.
std::string feed_generation(Site& site) {
  const Blob package = site.cache.get("feed generation", 0, [&] {
    Strings parts = site.contest.problems;
    for (const auto* list : {&site.package.groups, &site.package.organizations}) {
      for (const contest::Organization& each : *list) parts.push_back(each.id);
    }
    for (const contest::Team& team : site.package.teams)
      parts.push_back(fmt::format("{} {}", team.id, team.is_hidden));
    for (const contest::Account& each : site.package.accounts)
      parts.push_back(fmt::format("{} {}", each.team, static_cast<int>(each.role)));
    for (const contest::JudgementType& type : site.contest.rules.judgement_types.all())
      parts.push_back(type.id);
    for (const Language* language : site.languages.offered)
      parts.push_back(site.languages.api_id(language->id));
    for (const size_t count : site.contest.rules.medals) parts.emplace_back(count > 0 ? "medal" : "");
    parts.push_back(fmt::format("{} {}", site.contest.rules.is_public, site.contest.is_course));
    return hash_of({site.store.id(), join(parts, "\n")});
  });
  return hash_of({package, std::to_string(site.contest.withdrawals)}).substr(0, 8);
}

class Feed {
 public:
  // A position of zero is the beginning.
  Feed(RequestContext context, uint64_t position)
      : context_(std::move(context)),
        position_(position),
        generation_(feed_generation(context_.site)),
        swept_(context_.site.log.begin()),
        ends_when_idle_(context_.request.parameter("stream") == "false") {
    if (position == 0) return;
    // The earlier connection may have had anything that is visible now.
    for (const std::string_view type : kWithdrawnTypes) {
      const Collection& collection = *find_collection(type);
      for (size_t index = 0; index < collection.parts(context_); ++index)
        sent_[type].push_back(collection.is_visible(context_, index));
    }
    for (const Json& award : find_collection("awards")->part(context_, 0)) awards_[award.at("id")] = nullptr;
  }

  std::optional<std::string> operator()() {
    if (has_ended_) return std::nullopt;
    for (const Stopwatch watch; text_.size() < kib(32).bytes && watch.elapsed() < kMaxStreamSlice && step();)
      flush();
    // An empty piece would be taken to mean that nothing is left to send.
    if (text_.empty() && !has_ended_ && !is_idle()) return "\n";
    return std::exchange(text_, {});
  }

 private:
  [[nodiscard]] bool is_idle() const {
    return withdrawn_.empty() && position_ == context_.site.log.end() &&
           swept_ == context_.site.log.begin() && concluded_ == standings_version();
  }
  [[nodiscard]] uint64_t standings_version() const {
    return context_.viewer.scoreboard().version() + context_.contest().public_changes;
  }

  // Does the next small piece of work. False if there is none.
  bool step() {
    const EventLog& log = context_.site.log;
    if (has_ended_) return false;
    if (!withdrawn_.empty()) {
      add_deletions(withdrawn_.front());
      withdrawn_.pop_front();
      return true;
    }
    if (position_ < log.end()) {
      position_ = std::max(position_, log.begin());
      add(log.at(position_++));
      return true;
    }
    if (std::exchange(concluded_, standings_version()) != standings_version()) {
      add_awards();
      return true;
    }
    if (std::exchange(swept_, log.begin()) != log.begin()) {
      find_withdrawn();
      is_sweeping_ = true;
      return true;
    }
    if (std::exchange(is_sweeping_, false)) generation_ = feed_generation(context_.site);
    const bool is_final = context_.contest().state.end_of_updates().has_value();
    if (is_final) add("state", state_object(context_.contest().state));
    has_ended_ = is_final || ends_when_idle_;
    return is_final;
  }

  // Resuming from an entry's last event goes on after it, and from any other repeats the entry.
  void flush() {
    for (size_t left = events_.size(); Json & event : events_) {
      event["token"] = fmt::format("{}-{}", --left == 0 ? position_ : position_ - 1, generation_);
      text_ += json_text(event) + "\n";
    }
    events_.clear();
  }

  void add(std::string_view type, const Json& id, const Json& data) {
    events_.push_back({{"type", type}, {"id", id}, {"data", data}});
  }
  void add(std::string_view type, const Json& object) {
    add(type, type == "contest" || type == "state" ? Json() : object.at("id"), object);
  }

  void add(const EventLog::Entry& entry) {
    if (entry.type == "contest") return add(entry.type, contest_object(context_));
    if (entry.type == "state") {
      Json state = state_object(context_.contest().state);
      state["end_of_updates"] = nullptr;
      return add(entry.type, state);
    }
    for (const Json& object : find_collection(entry.type)->part(context_, entry.index)) {
      if (entry.type == "judgements") add_runs(object, entry.index);
      add(entry.type, object);
      std::vector<bool>& sent = sent_[entry.type];
      sent.resize(std::max(sent.size(), entry.index + 1));
      sent[entry.index] = true;
    }
  }

  // They come between the judgement's start and its end.
  void add_runs(Json judgement, size_t index) {
    for (const char* name : {"judgement_type_id", "end_time", "end_contest_time", "max_run_time"})
      judgement[name] = nullptr;
    judgement.erase("score");
    add("judgements", judgement);
    for (const Json& run : find_collection("runs")->part(context_, index)) add("runs", run);
  }

  // These are not in the log, where a gap between tokens would tell of a hidden change to them.
  void add_awards() {
    std::map<std::string, Json> before = std::exchange(awards_, {});
    for (const Json& award : find_collection("awards")->part(context_, 0)) {
      const std::string id = award.at("id");
      if (before[id] != award) add("awards", award);
      before.erase(id);
      awards_[id] = award;
    }
    for (const auto& gone : before) add("awards", gone.first, nullptr);
  }

  void find_withdrawn() {
    for (const std::string_view type : kWithdrawnTypes) {
      const Collection& collection = *find_collection(type);
      std::vector<bool>& sent = sent_[type];
      // A reply goes before its question.
      for (size_t index = sent.size(); index-- > 0;) {
        if (!sent[index] || collection.is_visible(context_, index)) continue;
        sent[index] = false;
        withdrawn_.push_back({type, index});
      }
    }
  }

  void add_deletions(const EventLog::Entry& entry) {
    if (entry.type == "judgements") {
      const contest::PublishedResult& result = context_.contest().results[entry.index];
      for (size_t ordinal = 0; const TestResult& run : stored_runs(context_.site.store, result)) {
        ++ordinal;
        if (run.verdict != Verdict::skipped) add("runs", run_id(result, ordinal), nullptr);
      }
    }
    for (const std::string& id : find_collection(entry.type)->ids(context_, entry.index))
      add(entry.type, id, nullptr);
  }

  RequestContext context_;
  uint64_t position_;
  std::string generation_;  // of what the client has
  uint64_t swept_;          // where the log began when withdrawn objects were last looked for
  bool is_sweeping_ = false;
  bool ends_when_idle_;
  std::map<std::string_view, std::vector<bool>> sent_;  // by type, for each part of its collection
  std::deque<EventLog::Entry> withdrawn_;               // whose deletions are still to be sent
  Objects events_;                                      // of one step, without their tokens
  std::string text_;
  uint64_t concluded_ = 0;
  std::map<std::string, Json> awards_;
  bool has_ended_ = false;
};

Response event_feed(const RequestContext& context) {
  constexpr size_t kMaxPerMinute = 120;
  check_contest_id(context);
  const http::Fields& query = context.request.query;
  if (query.contains("since_id")) throw UserError("'since_id' is obsolete; use 'since_token'");
  const std::string token = context.request.parameter("since_token");
  const uint64_t position = number_in(token.substr(0, token.find('-')));
  if (query.contains("since_token") && !context.site.log.knows(position))
    throw UserError("that token is not known");
  if (query.contains("since_token") && !token.ends_with("-" + feed_generation(context.site)))
    throw UserError(
        "that token has expired, as objects have been deleted since; read the feed from its beginning");
  context.check_rate_limit(
      context.viewer.account != nullptr ? context.viewer.account->username : context.address(), kMaxPerMinute,
      "new feeds");
  return open_stream(context, "application/x-ndjson", "\n", Feed(context, position));
}

}  // namespace

Routes feed_routes() { return {{"GET", "/api/contests/{}/event-feed", Access::anyone, event_feed}}; }

}  // namespace judge::serve

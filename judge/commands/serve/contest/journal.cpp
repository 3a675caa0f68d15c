#include "judge/commands/serve/contest/journal.h"

#include <algorithm>

#include "judge/core/json/json.h"
#include "judge/core/support/error.h"

namespace judge::contest {
namespace {

constexpr std::array<std::string_view, std::variant_size_v<Event>> kEventTypes{
    "settings", "milestones", "team",   "organization",  "account",
    "session",  "submission", "result", "clarification", "rejudge"};

// Of a count or a time, which only a damaged store has too large to add up.
bool is_in_range(const Json& value) {
  constexpr double kMaxMagnitude = 1e15;
  return !value.is_number() || (value.is_number_integer() && std::abs(value.get<double>()) < kMaxMagnitude);
}

// Copies members to a record, or from it. One that the record lacks keeps its default.
class Members {
 public:
  Members(Json& record, bool reads) : record_(record), reads_(reads) {}

  template <typename Value>
  Members& operator()(const char* name, Value& value) {
    if (!reads_) record_[name] = value;
    const auto stored = record_.find(name);
    if (stored == record_.end()) return *this;
    constexpr bool kIsScore =
        std::is_same_v<Value, double> || std::is_same_v<Value, decltype(ResultEvent::subtasks)>;
    if (!kIsScore && !std::all_of(stored->begin(), stored->end(), is_in_range))
      throw JudgeError(std::string("an event of the journal has an impossible ") + name);
    if (reads_) stored->get_to(value);
    return *this;
  }
  Members& operator()(const char* name, Milliseconds& time) { return as<int64_t>(name, time, time.count()); }
  Members& operator()(const char* name, Time& time) {
    return as<Milliseconds>(name, time, time.time_since_epoch());
  }
  template <typename Value>
  Members& operator()(const char* name, std::optional<Value>& value) {
    if (reads_ && record_.contains(name)) value.emplace();
    return value ? (*this)(name, *value) : *this;
  }

 private:
  template <typename Plain, typename Value>
  Members& as(const char* name, Value& value, Plain plain) {
    (*this)(name, plain);
    value = Value(plain);
    return *this;
  }

  Json& record_;
  bool reads_;
};

void list(Members& members, Settings& it) {
  members("id", it.id)("name", it.name)("formal_name", it.formal_name)("duration", it.duration);
  members("start", it.start)("freeze", it.freeze)("scored", it.is_scored)("penalty", it.penalty);
  members("registration", it.allows_registration)("rate_limit", it.rate_limit)("file", it.file);
  members("paused_countdown", it.paused_countdown)("thaw", it.thaw)("changed", it.changed);
}
void list(Members& members, Milestones& it) {
  members("opened", it.opened)("thawed", it.thawed)("finalized", it.finalized)("cookie_key", it.cookie_key);
}
void list(Members& members, Team& it) {
  members("id", it.id)("name", it.name)("organization", it.organization)("hidden", it.is_hidden);
}
void list(Members& members, Organization& it) { members("id", it.id)("name", it.name); }
void list(Members& members, Account& it) {
  members("username", it.username)("name", it.name)("role", it.role)("team", it.team)("password",
                                                                                      it.password);
}
void list(Members& members, Session& it) {
  members("key", it.key)("username", it.username)("seal", it.seal)("expires", it.expires);
}
void list(Members& members, SubmissionEvent& it) {
  members("id", it.id)("team", it.team)("problem", it.problem)("language", it.language)("time", it.time);
  members("entry_point", it.entry_point)("files", it.files)("api_id", it.api_id)("size", it.size);
}
void list(Members& members, ResultEvent& it) {
  members("submission", it.submission)("rejudge", it.rejudge)("verdict", it.verdict)("score", it.score);
  members("subtasks", it.subtasks)("max_run_time", it.max_run_time)("started", it.started)("ended", it.ended);
  members("version", it.version)("stored", it.stored)("fault", it.fault);
}
void list(Members& members, Clarification& it) {
  members("id", it.id)("from", it.from)("to", it.to)("reply_to", it.reply_to)("problem", it.problem);
  members("text", it.text)("time", it.time)("api_id", it.api_id);
}
void list(Members& members, Rejudge& it) {
  members("id", it.id)("state", it.state)("description", it.description)("submissions", it.submissions);
}

template <size_t index = 0>
Event blank_event(std::string_view type) {
  if constexpr (index == kEventTypes.size()) {
    throw JudgeError("the journal has an event of an unknown type; use a newer judge");
  } else {
    return type == kEventTypes[index] ? Event(std::in_place_index<index>) : blank_event<index + 1>(type);
  }
}

void copy_members(Event& event, Members members) {
  std::visit([&](auto& each) { list(members, each); }, event);
}

}  // namespace

std::pair<std::string, std::string> encode(Event event) {
  Json record;
  copy_members(event, {record, false});
  return {std::string(kEventTypes.at(event.index())), json_text(record)};
}

Event decode_event(std::string_view type, std::string_view record) try {
  Event event = blank_event(type);
  Json json = Json::parse(record);
  copy_members(event, {json, true});
  return event;
} catch (const Json::exception& error) {
  throw JudgeError(std::string("an event of the journal cannot be read: ") + error.what());
}

}  // namespace judge::contest

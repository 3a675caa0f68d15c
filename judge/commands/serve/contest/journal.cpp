#include "judge/commands/serve/contest/journal.h"

#include <algorithm>

#include "judge/core/json/json.h"
#include "judge/core/support/error.h"

namespace judge::contest {
namespace {

// The type names that are stored in the journal, in the order of Event's alternatives.
constexpr std::array<std::string_view, std::variant_size_v<Event>> kEventTypes{
    "settings", "milestones", "team",   "organization",  "account",
    "session",  "submission", "result", "clarification", "rejudge"};

// Returns false for a number that is fractional, or so large that sums could overflow. Only a damaged store
// has such a count or time.
bool is_in_range(const Json& value) {
  constexpr double kMaxMagnitude = 1e15;
  return !value.is_number() || (value.is_number_integer() && std::abs(value.get<double>()) < kMaxMagnitude);
}

// Copies the members of an event to its JSON record, or back, so that one list of members serves both
// directions. On reading, a member that the record lacks keeps its default.
class MemberCopier {
 public:
  enum class Direction { to_record, from_record };

  MemberCopier(Json& record, Direction direction)
      : record_(record), is_reading_(direction == Direction::from_record) {}

  template <typename Value>
  MemberCopier& operator()(const char* name, Value& value) {
    if (!is_reading_) record_[name] = value;
    const auto stored = record_.find(name);
    if (stored == record_.end()) return *this;
    constexpr bool kIsScore =
        std::is_same_v<Value, double> || std::is_same_v<Value, decltype(ResultEvent::subtasks)>;
    if (!kIsScore && !std::all_of(stored->begin(), stored->end(), is_in_range))
      throw JudgeError(std::string("an event of the journal has an impossible ") + name);
    if (is_reading_) stored->get_to(value);
    return *this;
  }
  MemberCopier& operator()(const char* name, Milliseconds& time) {
    return copy_as<int64_t>(name, time, time.count());
  }
  MemberCopier& operator()(const char* name, Time& time) {
    return copy_as<Milliseconds>(name, time, time.time_since_epoch());
  }
  template <typename Value>
  MemberCopier& operator()(const char* name, std::optional<Value>& value) {
    if (is_reading_ && record_.contains(name)) value.emplace();
    return value ? (*this)(name, *value) : *this;
  }

 private:
  // Copies a duration or a time by way of `plain`, the simpler value that the record stores for it.
  template <typename Plain, typename Value>
  MemberCopier& copy_as(const char* name, Value& value, Plain plain) {
    (*this)(name, plain);
    value = Value(plain);
    return *this;
  }

  Json& record_;
  bool is_reading_;
};

// Each overload names the stored members of one kind of event.
void list_members(MemberCopier& members, Settings& event) {
  members("id", event.id)("name", event.name)("formal_name", event.formal_name)("duration", event.duration);
  members("start", event.start)("freeze", event.freeze)("scored", event.is_scored)("penalty", event.penalty);
  members("registration", event.allows_registration)("rate_limit", event.rate_limit)("file", event.file);
  members("paused_countdown", event.paused_countdown)("thaw", event.thaw)("changed", event.changed);
}
void list_members(MemberCopier& members, Milestones& event) {
  members("opened", event.opened)("thawed", event.thawed)("finalized", event.finalized)("cookie_key",
                                                                                        event.cookie_key);
}
void list_members(MemberCopier& members, Team& event) {
  members("id", event.id)("name", event.name)("organization", event.organization)("hidden", event.is_hidden);
}
void list_members(MemberCopier& members, Organization& event) { members("id", event.id)("name", event.name); }
void list_members(MemberCopier& members, Account& event) {
  members("username", event.username)("name", event.name)("role", event.role)("team", event.team)(
      "password", event.password);
}
void list_members(MemberCopier& members, Session& event) {
  members("key", event.key)("username", event.username)("seal", event.seal)("expires", event.expires);
}
void list_members(MemberCopier& members, SubmissionEvent& event) {
  members("id", event.id)("team", event.team)("problem", event.problem)("language", event.language)(
      "time", event.time);
  members("entry_point", event.entry_point)("files", event.files)("api_id", event.api_id)("size", event.size);
}
void list_members(MemberCopier& members, ResultEvent& event) {
  members("submission", event.submission)("rejudge", event.rejudge)("verdict", event.verdict)("score",
                                                                                              event.score);
  members("subtasks", event.subtasks)("max_run_time", event.max_run_time)("started", event.started)(
      "ended", event.ended);
  members("version", event.version)("stored", event.stored)("fault", event.fault);
}
void list_members(MemberCopier& members, Clarification& event) {
  members("id", event.id)("from", event.from)("to", event.to)("reply_to", event.reply_to)("problem",
                                                                                          event.problem);
  members("text", event.text)("time", event.time)("api_id", event.api_id);
}
void list_members(MemberCopier& members, Rejudge& event) {
  members("id", event.id)("state", event.state)("description", event.description)("submissions",
                                                                                  event.submissions);
}

// Returns a default-constructed event of the type with this name.
template <size_t index = 0>
Event blank_event(std::string_view type) {
  if constexpr (index == kEventTypes.size()) {
    throw JudgeError("the journal has an event of an unknown type; use a newer judge");
  } else {
    return type == kEventTypes[index] ? Event(std::in_place_index<index>) : blank_event<index + 1>(type);
  }
}

void copy_members(Event& event, MemberCopier members) {
  std::visit([&](auto& alternative) { list_members(members, alternative); }, event);
}

}  // namespace

std::pair<std::string, std::string> encode(Event event) {
  Json record;
  copy_members(event, {record, MemberCopier::Direction::to_record});
  return {std::string(kEventTypes.at(event.index())), json_text(record)};
}

Event decode_event(std::string_view type, std::string_view record) try {
  Event event = blank_event(type);
  Json json = Json::parse(record);
  copy_members(event, {json, MemberCopier::Direction::from_record});
  return event;
} catch (const Json::exception& error) {
  throw JudgeError(std::string("an event of the journal cannot be read: ") + error.what());
}

}  // namespace judge::contest

#include "judge/commands/serve/event_log.h"

namespace judge::serve {
namespace {

// Returns the first position of a server that starts at `time`. No server uses up positions this fast, so a
// later start always has higher positions.
uint64_t position_at(contest::Time time) {
  constexpr uint64_t kPositionsPerMillisecond = 100'000;
  return static_cast<uint64_t>(time.time_since_epoch().count()) * kPositionsPerMillisecond;
}

}  // namespace

EventLog::EventLog(const contest::Contest& contest)
    : contest_(contest), begin_(position_at(contest::current_time())) {}

bool EventLog::knows(uint64_t position) const {
  return position >= position_at(contest_.milestones.opened - std::chrono::hours(1)) && position <= end();
}

void EventLog::note(contest::ContestChange change) {
  using Of = contest::ContestChange::Of;
  static const std::map<Of, std::string_view> kTypes{
      {Of::state, "state"},       {Of::organization, "organizations"},
      {Of::team, "teams"},        {Of::submission, "submissions"},
      {Of::result, "judgements"}, {Of::clarification, "clarifications"}};
  if (change.what != Of::everything) return entries_.push_back({kTypes.at(change.what), change.index});
  begin_ = end();
  entries_.clear();
  for (const char* type : {"contest", "judgement-types", "languages", "problems", "groups"})
    entries_.push_back({type});
  for (const auto& [what, count] : {std::pair(Of::organization, contest_.organizations.size()),
                                    {Of::team, contest_.teams.size()},
                                    {Of::state, 1},
                                    {Of::submission, contest_.submissions.size()},
                                    {Of::result, contest_.results.size()},
                                    {Of::clarification, contest_.clarifications.size()}}) {
    for (size_t index = 0; index < count; ++index) note({what, index});
  }
}

}  // namespace judge::serve

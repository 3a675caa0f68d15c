#pragma once

#include "judge/commands/serve/contest/contest.h"

namespace judge::serve {

// Which objects have changed, in order, for the event feed. It begins with all of them, and does so again
// after a change to what is visible. Positions grow across that, and across restarts.
class EventLog {
 public:
  struct Entry {
    std::string_view type;  // an endpoint of the API
    size_t index = 0;       // of a part of its collection
  };

  explicit EventLog(const contest::Contest& contest);

  void note(contest::ContestChange change);

  [[nodiscard]] uint64_t begin() const { return begin_; }
  [[nodiscard]] uint64_t end() const { return begin_ + entries_.size(); }
  [[nodiscard]] const Entry& at(uint64_t position) const { return entries_.at(position - begin_); }
  // Whether this server or an earlier one can have given it out.
  [[nodiscard]] bool knows(uint64_t position) const;

 private:
  const contest::Contest& contest_;
  uint64_t begin_;
  std::vector<Entry> entries_;
};

}  // namespace judge::serve

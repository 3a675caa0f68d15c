#pragma once

#include "judge/commands/serve/contest/contest.h"

namespace judge::serve {

// The in-memory list of the objects that have changed, in order, which the event feed follows. It starts with
// every object, and starts afresh in that way whenever visibility changes. Positions keep growing across such
// a reset, and across restarts of the server.
class EventLog {
 public:
  struct Entry {
    // The name of a Collection of the API, or "contest" or "state".
    std::string_view type;
    // The index of the part of that collection that has changed.
    size_t index = 0;
  };

  explicit EventLog(const contest::Contest& contest);

  // Appends an entry for the change, or resets the log if everything has changed.
  void note(contest::ContestChange change);

  // The entries have the positions from begin() up to, but not including, end().
  [[nodiscard]] uint64_t begin() const { return begin_; }
  [[nodiscard]] uint64_t end() const { return begin_ + entries_.size(); }
  [[nodiscard]] const Entry& at(uint64_t position) const { return entries_.at(position - begin_); }
  // Returns whether this server, or an earlier run of it, can have given out the position.
  [[nodiscard]] bool knows(uint64_t position) const;

 private:
  const contest::Contest& contest_;
  uint64_t begin_;
  std::vector<Entry> entries_;
};

}  // namespace judge::serve

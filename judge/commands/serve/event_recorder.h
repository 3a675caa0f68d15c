#pragma once

#include "judge/commands/serve/contest/contest.h"
#include "judge/commands/serve/contest/package.h"
#include "judge/service/store/store.h"

namespace judge::serve {

// The only way to change a contest: it stores each event in the journal, and only then lets it take effect.
// For the server's thread.
class EventRecorder {
 public:
  // Replays the journal into the contest, and takes in the edits that the package has had since. Throws
  // UserError. `current_version` gives the version of a stored result in today's terms.
  EventRecorder(contest::Contest& contest, Store& store, const contest::ContestPackage& package,
                const std::function<std::string(const contest::ResultEvent&)>& current_version,
                Notify notify);

  // `contents` go by their hashes. Throws JudgeError if the event cannot be stored.
  void record(contest::Event event, const FileSet& contents = {}) {
    record_all({std::move(event)}, contents);
  }
  void record_all(std::vector<contest::Event> events, const FileSet& contents = {});
  // Records the settings, but more time does not put off a freeze that has begun. The jury is told of what
  // now counts.
  void change_settings(contest::Settings settings);

  std::function<void()> on_recorded = [] {};

 private:
  contest::Contest& contest_;
  Store& store_;
  Notify notify_;
};

}  // namespace judge::serve

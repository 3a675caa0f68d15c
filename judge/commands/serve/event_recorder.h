#pragma once

#include "judge/commands/serve/contest/contest.h"
#include "judge/commands/serve/contest/package.h"
#include "judge/service/store/store.h"

namespace judge::serve {

// Changes a contest durably: it appends each event to the store's journal, and only then applies it. Use it
// only on the server's thread.
class EventRecorder {
 public:
  // Replays the journal into `contest`, and then applies any edits that contest.yaml has had since the last
  // start. `current_version` converts a stored result's version to the form that this release uses. Throws
  // UserError.
  EventRecorder(contest::Contest& contest, Store& store, const contest::ContestPackage& package,
                const std::function<std::string(const contest::ResultEvent&)>& current_version,
                Notify notify);

  // Stores and applies an event. `contents` has the submitted files that it refers to, keyed by hash. Throws
  // JudgeError if the event cannot be stored.
  void record(contest::Event event, const FileSet& contents = {}) {
    record_all({std::move(event)}, contents);
  }
  void record_all(std::vector<contest::Event> events, const FileSet& contents = {});
  // Records new settings. If a frozen contest is extended, the freeze is lengthened so that it stays in
  // force. The jury gets a notice if the new times change how many submissions count.
  void change_settings(contest::Settings settings);

  // The listener that is called after each batch of events has been applied.
  std::function<void()> on_recorded = [] {};

 private:
  contest::Contest& contest_;
  Store& store_;
  Notify notify_;
};

}  // namespace judge::serve

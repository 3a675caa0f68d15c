#pragma once

#include "judge/service/queue/protocol.h"
#include "judge/service/queue/wait_monitor.h"
#include "judge/service/queue/wire.h"
#include "judge/service/service.h"

namespace judge::queue {

// A job that has been given to the queue's service and has not ended.
struct OpenJob {
  Job job;
  std::shared_ptr<JobState> state;
  // The job's id and the languages that it needs are set when it is first published.
  std::string id;
  RequiredLanguages needs;
  // Whether the job has been sent to the server in the current epoch. See dispatcher.h.
  bool is_published = false;
  size_t events_delivered = 0;
  // The time since a worker gave the job back, if one has.
  std::optional<Stopwatch> postponed;
  // For a job with `fails_without_worker`, the time since a worker that could run it was last seen.
  Stopwatch since_worker_seen;

  // Passes the event to the job's callbacks, unless it is out of sequence. That happens because events can be
  // lost, and because a job that goes to a second worker starts again.
  void deliver(const JobEvent& event);
  // Reconstructs the events that have not arrived from the job's final judgement, and delivers them.
  void deliver_rest(const Judgement& judgement);
};

// Decides which jobs are published now. The server's queue is first in, first out, so fairness depends on
// holding jobs back: a named owner has no more jobs on the server than the workers have cores, and background
// jobs are sent only while a core is idle. A job that no worker can run counts towards neither limit.
class AdmissionControl {
 public:
  explicit AdmissionControl(std::vector<WorkerStatus> workers);

  // Counts a job that is on the server.
  void count(const OpenJob& open);
  [[nodiscard]] bool admits(const OpenJob& open) const;

 private:
  std::vector<WorkerStatus> workers_;
  size_t cores_ = 0;
  size_t load_ = 0;
  std::map<std::string, size_t> by_owner_;
  std::map<RequiredLanguages, bool> has_worker_;
};

}  // namespace judge::queue

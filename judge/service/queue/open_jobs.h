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
  // These two are known once it has been published.
  std::string id;
  RequiredLanguages needs;
  // Whether the job has been sent to the server in this round.
  bool is_published = false;
  size_t events_delivered = 0;
  // The time since a worker gave the job back, if one has.
  std::optional<Stopwatch> postponed;
  // For an awaited job, the time since a worker that could run it was last seen.
  Stopwatch unserved;

  // Passes on the event, unless it is out of turn: a job that goes to a second worker starts again, and
  // events can be lost.
  void deliver(const JobEvent& event);
  // Passes on the events that have not come, going by the job's judgement.
  void deliver_rest(const Judgement& judgement);
};

// Decides which jobs go to the server now. The server's queue is first in, first out, so fairness depends on
// holding jobs back: a named owner has no more jobs there than the workers have cores, and background jobs
// are sent only while a core is idle. Jobs that no worker can take count for neither.
class AdmissionControl {
 public:
  explicit AdmissionControl(std::vector<WorkerStatus> workers);

  // Notes a job that is on the server.
  void count(const OpenJob& open);
  [[nodiscard]] bool admits(const OpenJob& open) const;

 private:
  std::vector<WorkerStatus> workers_;
  size_t cores_ = 0;
  size_t load_ = 0;
  std::map<std::string, size_t> by_owner_;
  std::map<RequiredLanguages, bool> is_served_;
};

}  // namespace judge::queue

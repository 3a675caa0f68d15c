#pragma once

#include <condition_variable>
#include <list>
#include <thread>

#include "judge/service/queue/job_source.h"

namespace judge::queue {

// The jobs that a worker has taken and not yet replied to. A background thread sends heartbeats for them, so
// that the server does not redeliver them. The class is thread-safe.
class InFlightJobs : boost::noncopyable {
 public:
  // A job stays in flight for as long as a copy of its Hold lives. It is then requeued, unless it has been
  // acknowledged.
  using Hold = std::shared_ptr<const Delivery>;

  explicit InFlightJobs(size_t cores);

  Hold hold(const Delivery& delivery, const Requester& requester);
  // Blocks until the worker may take another job. Throws Interrupted if the thread is asked to stop.
  void wait_for_room();
  // Blocks until at most `count` jobs are in flight. Throws Interrupted if the thread is asked to stop.
  void wait_until_at_most(size_t count);

 private:
  struct Entry {
    Delivery delivery;
    bool has_named_owner = false;
  };

  [[nodiscard]] bool has_room() const;
  void send_heartbeats(const std::stop_token& stop);

  size_t cores_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Entry> entries_;
  Stopwatch since_last_job_;
  std::jthread heartbeat_thread_;
};

}  // namespace judge::queue

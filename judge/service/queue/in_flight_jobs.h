#pragma once

#include <condition_variable>
#include <list>
#include <thread>

#include "judge/service/queue/job_source.h"

namespace judge::queue {

// The jobs that a worker has taken and not yet answered for. One thread tells the server that they are being
// worked on. Safe for several threads.
class InFlightJobs : boost::noncopyable {
 public:
  // The job is held for as long as a copy lives. Then it goes back to the server, unless it has been
  // acknowledged.
  using Hold = std::shared_ptr<const Delivery>;

  explicit InFlightJobs(size_t cores);

  Hold hold(const Delivery& delivery, const Requester& claim);
  // Both throw Interrupted.
  void wait_for_room();
  void wait_until_at_most(size_t count);

 private:
  struct Entry {
    Delivery delivery;
    bool is_owned = false;
  };

  [[nodiscard]] bool has_room() const;
  void send_heartbeats(const std::stop_token& stop);

  size_t cores_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Entry> entries_;
  Stopwatch since_taking_;
  std::jthread heart_;
};

}  // namespace judge::queue

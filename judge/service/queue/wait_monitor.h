#pragma once

#include <set>

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/support/units.h"
#include "judge/service/queue/connection.h"
#include "judge/service/queue/protocol.h"

namespace judge::queue {

// The sorted ids of the languages that a worker must have in order to run a job.
using RequiredLanguages = Strings;

bool has_languages(const WorkerStatus& worker, const RequiredLanguages& needs);
// Returns whether some worker is healthy and has all these languages.
bool can_be_served(const RequiredLanguages& needs, const std::vector<WorkerStatus>& workers);

// Tells the user why jobs are waiting, and decides when they have waited too long.
class WaitMonitor {
 public:
  WaitMonitor(const Evaluator& evaluator, std::string url, Milliseconds timeout)
      : evaluator_(evaluator), url_(std::move(url)), timeout_(timeout) {}

  // Records an error from the server. Returns false once the server has been failing for the whole timeout.
  [[nodiscard]] bool should_retry_after(const std::string& error);
  // Records that the server has responded, and tells the user if it was failing before.
  void server_works();
  [[nodiscard]] std::string last_error() const { return "the queue failed: " + error_; }

  // Returns whether some waiting job has a suitable worker, or has not yet waited the whole timeout for one.
  // `waiting` counts the jobs by the languages that they need.
  [[nodiscard]] bool should_keep_waiting(const std::map<RequiredLanguages, size_t>& waiting,
                                         const std::vector<WorkerStatus>& workers);
  [[nodiscard]] std::string describe_missing_worker(const RequiredLanguages& needs,
                                                    const std::vector<WorkerStatus>& workers) const;

 private:
  const Evaluator& evaluator_;
  std::string url_;
  Milliseconds timeout_;
  std::string error_;
  std::optional<Stopwatch> since_first_error_;
  std::map<RequiredLanguages, Stopwatch> time_without_worker_;
  // The descriptions of missing workers that the user has already been shown.
  std::set<std::string> reported_;
};

}  // namespace judge::queue

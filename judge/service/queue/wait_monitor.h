#pragma once

#include <set>

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/support/units.h"
#include "judge/service/queue/connection.h"
#include "judge/service/queue/protocol.h"

namespace judge::queue {

// The languages that a worker must have for a job, in order.
using RequiredLanguages = Strings;

bool has_languages(const WorkerStatus& worker, const RequiredLanguages& needs);
// Whether one of the workers is working and has these languages.
bool can_be_served(const RequiredLanguages& needs, const std::vector<WorkerStatus>& workers);

// Says why jobs are waiting, and decides when they have waited long enough.
class WaitMonitor {
 public:
  WaitMonitor(const Evaluator& evaluator, std::string url, Milliseconds wait)
      : evaluator_(evaluator), url_(std::move(url)), wait_(wait) {}

  // Whether to try again.
  [[nodiscard]] bool should_retry_after(const std::string& error);
  void server_works();
  [[nodiscard]] std::string last_error() const { return "the queue failed: " + error_; }

  // Whether some of the waiting jobs have a worker, or have not waited long for one.
  [[nodiscard]] bool should_keep_waiting(const std::map<RequiredLanguages, size_t>& waiting,
                                         const std::vector<WorkerStatus>& workers);
  [[nodiscard]] std::string describe_missing_worker(const RequiredLanguages& needs,
                                                    const std::vector<WorkerStatus>& workers) const;

 private:
  const Evaluator& evaluator_;
  std::string url_;
  Milliseconds wait_;
  std::string error_;
  std::optional<Stopwatch> failing_;
  std::map<RequiredLanguages, Stopwatch> unserved_;
  std::set<std::string> said_;
};

}  // namespace judge::queue

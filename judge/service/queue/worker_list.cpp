#include "judge/service/queue/worker_list.h"

#include <fmt/core.h>

#include "judge/core/support/unicode.h"

namespace judge::queue {
namespace {

constexpr Milliseconds kFirstWait(500);
constexpr Milliseconds kPollInterval(1000);
// A worker that has not answered for this long counts as disconnected.
constexpr Milliseconds kMaxSilence(3500);

}  // namespace

WorkerList::WorkerList(const Connection& connection, Notify notify)
    : inbox_(connection.inbox()), notify_(std::move(notify)) {
  inbox_.ask(kWorkersSubject);
  last_asked_ = Clock::now();
  listen(kFirstWait);
}

void WorkerList::listen(Milliseconds timeout) {
  while (const std::optional<std::string> answer = inbox_.next_message(timeout)) {
    try {
      WorkerStatus worker = read_status(*answer);
      if (!worker.is_of_this_release() && !last_heard_.contains(worker.instance))
        notify_(
            fmt::format("the worker {} runs another version of the judge ({}), so it is given no jobs; "
                        "install version {} on it",
                        quote(worker.name), printable_line(worker.release), JUDGE_VERSION));
      const std::string instance = worker.instance;
      last_heard_[instance] = {std::move(worker), Clock::now()};
    } catch (const JudgeError&) {
      // The answer is ignored, because it did not come from a worker.
    }
  }
}

void WorkerList::update() {
  listen({});
  if (Clock::now() - last_asked_ < kPollInterval) return;
  inbox_.ask(kWorkersSubject);
  last_asked_ = Clock::now();
}

std::vector<WorkerStatus> WorkerList::present() const {
  std::vector<WorkerStatus> workers;
  for (const auto& entry : last_heard_) {
    const auto& [worker, heard] = entry.second;
    if (worker.is_of_this_release() && Clock::now() - heard < kMaxSilence) workers.push_back(worker);
  }
  return workers;
}

}  // namespace judge::queue

#include "judge/service/queue/worker_list.h"

#include <fmt/core.h>

#include "judge/core/support/unicode.h"

namespace judge::queue {
namespace {

constexpr Milliseconds kFirstWait(500);
constexpr Milliseconds kBetweenCalls(1000);
constexpr Milliseconds kSilenceOfTheGone(3500);

}  // namespace

WorkerList::WorkerList(const Connection& connection, Notify notify)
    : inbox_(connection.inbox()), notify_(std::move(notify)) {
  inbox_.ask(kWorkersSubject);
  asked_ = Clock::now();
  listen(kFirstWait);
}

void WorkerList::listen(Milliseconds timeout) {
  while (const std::optional<std::string> answer = inbox_.next_answer(timeout)) {
    try {
      WorkerStatus worker = read_status(*answer);
      if (!worker.is_of_this_release() && !heard_.contains(worker.instance))
        notify_(
            fmt::format("the worker {} runs another version of the judge ({}), so it is given no jobs; "
                        "install version {} on it",
                        quote(worker.name), printable_line(worker.release), JUDGE_VERSION));
      const std::string instance = worker.instance;
      heard_[instance] = {std::move(worker), Clock::now()};
    } catch (const JudgeError&) {
      // It is not a worker that answered.
    }
  }
}

void WorkerList::update() {
  listen({});
  if (Clock::now() - asked_ < kBetweenCalls) return;
  inbox_.ask(kWorkersSubject);
  asked_ = Clock::now();
}

std::vector<WorkerStatus> WorkerList::present() const {
  std::vector<WorkerStatus> workers;
  for (const auto& entry : heard_) {
    const auto& [worker, heard] = entry.second;
    if (worker.is_of_this_release() && Clock::now() - heard < kSilenceOfTheGone) workers.push_back(worker);
  }
  return workers;
}

}  // namespace judge::queue

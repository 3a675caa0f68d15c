#include "judge/queue/roll.h"

#include <fmt/core.h>

#include "judge/support/unicode.h"

namespace judge::queue {
namespace {

constexpr Milliseconds kFirstWait(500);
constexpr Milliseconds kBetweenCalls(1000);
constexpr Milliseconds kSilenceOfTheGone(3500);

}  // namespace

Roll::Roll(const Connection& connection, Notify notify)
    : inbox_(connection.inbox()), notify_(std::move(notify)) {
  inbox_.ask(kRollCall);
  asked_ = Clock::now();
  listen(kFirstWait);
}

void Roll::listen(Milliseconds patience) {
  while (const std::optional<std::string> answer = inbox_.next_answer(patience)) {
    try {
      Presence worker = read_presence(*answer);
      if (worker.protocol != kProtocol && !heard_.contains(worker.instance))
        notify_(fmt::format("the worker {} runs another version of the judge, and cannot help",
                            quote(worker.name)));
      const std::string instance = worker.instance;
      heard_[instance] = {std::move(worker), Clock::now()};
    } catch (const JudgeError&) {
      // It is not a worker that answered.
    }
  }
}

void Roll::update() {
  listen({});
  if (Clock::now() - asked_ < kBetweenCalls) return;
  inbox_.ask(kRollCall);
  asked_ = Clock::now();
}

std::vector<Presence> Roll::present() const {
  std::vector<Presence> workers;
  for (const auto& entry : heard_) {
    const auto& [worker, heard] = entry.second;
    if (worker.protocol == kProtocol && Clock::now() - heard < kSilenceOfTheGone) workers.push_back(worker);
  }
  return workers;
}

}  // namespace judge::queue

#include "judge/queue/remote_workers.h"

#include <list>

#include "judge/queue/dispatcher.h"
#include "judge/support/interrupt.h"
#include "judge/support/text.h"

namespace judge::queue {
namespace {

class RemoteWorkers : public Workers {
 public:
  RemoteWorkers(Evaluator& evaluator, const Address& address, const std::string& channel,
                Milliseconds timeout)
      : evaluator_(evaluator),
        connection_(address, "judge serve"),
        dispatcher_(evaluator, connection_, channel, {kForever, timeout}),
        thread_([this](const std::stop_token& stop) { dispatch(stop); }) {}

  Judgement judge(const Store::Key& key, std::shared_ptr<const Assignment> assignment, JudgeTask task,
                  Priority priority) override {
    const auto ticket =
        std::make_shared<Ticket>(Ticket{key, std::move(assignment), std::move(task), priority});
    std::unique_lock lock(mutex_);
    new_.push_back(ticket);
    if (!settled_.wait(lock, current_stop_token(),
                       [&] { return ticket->judgement || !ticket->fault.empty(); }))
      throw Interrupted();
    if (!ticket->judgement) throw JudgeError(ticket->fault);
    return std::move(*ticket->judgement);
  }

  [[nodiscard]] std::vector<Worker> present() const override {
    const std::scoped_lock lock(mutex_);
    return present_;
  }

 private:
  struct Ticket {
    Store::Key key;
    std::shared_ptr<const Assignment> assignment;
    JudgeTask task;
    Priority priority;
    std::optional<Judgement> judgement;
    std::string fault;
  };

  void dispatch(const std::stop_token& stop) try {
    constexpr std::chrono::seconds kAfterRefusal(10);
    const StopScope scope(stop);
    while (true) {
      try {
        dispatcher_.run([&] {
          take_new();
          return true;
        });
      } catch (const std::runtime_error& error) {
        evaluator_.notify(error.what());
        sleep_unless_interrupted(kAfterRefusal);
      }
    }
  } catch (const Interrupted&) {
    // The caller's store knows what is left.
  }

  void take_new() {
    const std::scoped_lock lock(mutex_);
    present_.clear();
    size_t cores = 0;
    for (const WorkerStatus& worker : dispatcher_.workers()) {
      present_.push_back({worker.name, worker.cores, keys_of(worker.toolchains), worker.error});
      cores += worker.cores;
    }
    for (const Priority priority : {Priority::normal, Priority::background}) {
      std::erase_if(new_, [&](const std::shared_ptr<Ticket>& ticket) {
        if (ticket->priority != priority || (priority == Priority::background && dispatcher_.load() >= cores))
          return false;
        send(ticket);
        return true;
      });
    }
  }

  void send(const std::shared_ptr<Ticket>& ticket) {
    const auto settle = [this, ticket](std::optional<Judgement> judgement, std::string fault) {
      const std::scoped_lock lock(mutex_);
      ticket->judgement = std::move(judgement);
      ticket->fault = std::move(fault);
      settled_.notify_all();
    };
    dispatcher_.add({ticket->key, *ticket->assignment, [ticket] { return ticket->task; },
                     [settle](Judgement judgement) { settle(std::move(judgement), ""); },
                     [settle](std::string reason) { settle(std::nullopt, std::move(reason)); }});
  }

  Evaluator& evaluator_;
  Connection connection_;
  Dispatcher dispatcher_;

  mutable std::mutex mutex_;
  std::condition_variable_any settled_;
  std::list<std::shared_ptr<Ticket>> new_;
  std::vector<Worker> present_;

  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Workers> remote_workers(Evaluator& evaluator, const Address& address,
                                        const std::string& channel, Milliseconds worker_timeout) {
  return std::make_unique<RemoteWorkers>(evaluator, address, channel, worker_timeout);
}

}  // namespace judge::queue

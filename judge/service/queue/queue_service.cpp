#include "judge/service/queue/queue_service.h"

#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/service/queue/dispatcher.h"

namespace judge::queue {
namespace {

// The dispatcher has a thread of its own, and this class is the safe way to it from other threads.
class QueueService final : public Service {
 public:
  QueueService(Evaluator& evaluator, const Address& address, const std::function<std::string()>& channel,
               const DispatchOptions& options)
      : evaluator_(evaluator),
        waits_for_ever_(options.wait == kForever),
        connection_(address, "judge"),
        dispatcher_(evaluator, connection_, channel(), options,
                    [this](const std::shared_ptr<JobState>& state, JobOutcome outcome) {
                      finish(state, std::move(outcome));
                    }),
        workers_(dispatcher_.workers()),
        thread_([this, owner = current_stop_token()](const std::stop_token& own) { dispatch(own, owner); }) {}

  [[nodiscard]] std::vector<WorkerInfo> workers() const override {
    const std::scoped_lock lock(mutex_);
    std::vector<WorkerInfo> all;
    all.reserve(workers_.size());
    for (const WorkerStatus& worker : workers_)
      all.push_back({worker.name, worker.cores, keys_of(worker.toolchains), worker.error});
    return all;
  }

  [[nodiscard]] ToolchainKeys toolchain_keys(const std::set<const Language*>& /*languages*/) const override {
    const std::scoped_lock lock(mutex_);
    ToolchainKeys keys;
    for (const WorkerStatus& worker : workers_) {
      for (const auto& [language, key] : worker.toolchains) keys[language].insert(key);
    }
    return keys;
  }

 private:
  void start(Job job, std::shared_ptr<JobState> state) override {
    std::unique_lock lock(mutex_);
    if (!closed_by_) return void(new_jobs_.emplace_back(std::move(job), std::move(state)));
    lock.unlock();
    finish(state, {.failure = closed_by_});
  }

  void exchange_with_dispatcher() {
    const std::scoped_lock lock(mutex_);
    for (auto& [job, state] : std::exchange(new_jobs_, {})) dispatcher_.add(std::move(job), std::move(state));
    workers_ = dispatcher_.workers();
  }

  void work() try {
    exchange_with_dispatcher();
    dispatcher_.work();
  } catch (const UserError& error) {
    constexpr std::chrono::seconds kAfterRefusal(10);
    if (!waits_for_ever_) throw ServiceUnavailable(error);
    evaluator_.notify(error.what());
    sleep_unless_interrupted(kAfterRefusal);
  }

  // Runs until the service is destroyed, or the thread that made it is interrupted. Then every job ends.
  void dispatch(const std::stop_token& own, const std::stop_token& owner) {
    try {
      const StopScope own_scope(own);
      const StopScope owners_scope(owner);
      while (true) work();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      closed_by_ = std::current_exception();
    }
    exchange_with_dispatcher();
    dispatcher_.remove_streams();
    dispatcher_.fail_all(closed_by_);
  }

  Evaluator& evaluator_;
  const bool waits_for_ever_;
  Connection connection_;
  Dispatcher dispatcher_;
  mutable std::mutex mutex_;
  std::vector<std::pair<Job, std::shared_ptr<JobState>>> new_jobs_;
  std::vector<WorkerStatus> workers_;
  std::exception_ptr closed_by_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Service> queue_service(Evaluator& evaluator, const Address& address,
                                       const std::function<std::string()>& channel,
                                       const DispatchOptions& options) {
  return std::make_unique<QueueService>(evaluator, address, channel, options);
}

}  // namespace judge::queue

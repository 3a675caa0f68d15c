#pragma once

// Shares a fixed number of threads among tasks, one step at a time. For the evaluator a thread is a core, and
// a step is one compilation or one test. A task that waits holds no thread.
//
// Each owner has a queue of tasks, and is charged for the wall time that its steps hold a thread. A free
// thread goes to the owner who has been charged least, so a program that sleeps pays as much as one that
// computes. Charges are compared in rounds of one second, and within a round the owner who came first is
// served first. A quick solution therefore runs to its end without interruption, and a backlog does not leave
// every job half done. A new owner starts in the lowest round in use. Background work runs only when no other
// work can.
//
// A step cannot be preempted, so two more rules bound the wait to about one test. The lengthy steps of a
// named owner never take the last thread. And a step that has to run alone stops holding up other work while
// it waits for a lengthy step that is overdue.

#include <boost/core/noncopyable.hpp>
#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

#include "judge/core/support/units.h"

namespace judge {

// The cores that this process may use, counting hyperthreads of one core once and heeding a CPU quota.
size_t physical_cores();

enum class Priority { background, normal };

// Whose work a task is, and how urgent.
struct Requester {
  std::string owner;  // empty for the user who started the judge
  Priority priority = Priority::normal;
};

// One part of a task. The scheduler calls `step` on up to `width` threads at once, until a call returns false
// or throws.
struct Stage {
  enum class Kind {
    ordinary,
    long_running,  // a step may take far longer than a test, as a compiler can
    exclusive,     // the other threads are idle during a step
  };

  std::function<bool()> step;
  size_t max_parallel = 1;
  Kind kind = Kind::ordinary;

  static Stage once(std::function<void()> work, Kind kind = Kind::ordinary);
};

// Returns a task's next stage, or nothing when the task is done. It is called when no step of the task is
// running.
using StageSource = std::function<std::optional<Stage>()>;
StageSource single_stage(Stage stage);

class Scheduler : boost::noncopyable {
 public:
  // `failure` is null if the task succeeded. The callback must not throw.
  using OnEnd = std::function<void(std::exception_ptr failure)>;

  explicit Scheduler(size_t threads);
  // Interrupts the tasks that have not ended.
  ~Scheduler();

  [[nodiscard]] size_t thread_count() const { return threads_.size(); }
  // The number of tasks that are waiting or running.
  [[nodiscard]] size_t task_count() const;

  // These two return at once. The first call of `stages` is made here, and must not throw.
  void start(const Requester& claim, StageSource stages, const std::stop_token& stop, OnEnd on_end);
  // The work has to handle its own errors.
  void post(const Requester& claim, std::function<void()> work);

  // These return when the work is done, pass on its exception, and are interrupted with their caller. When a
  // step calls one of them, the work is done on the thread that the step already has.
  void run(const StageSource& stages, const Requester& claim = {});
  void run(Stage stage, const Requester& claim = {});
  void run_once(const std::function<void()>& work, const Requester& requester = {}) {
    run(Stage::once(work), requester);
  }
  void run_exclusively(const std::function<void()>& work) { run(Stage::once(work, Stage::Kind::exclusive)); }
  // The calls start in order, and after an exception no more do. The exception from the lowest index is
  // passed on, so that it does not depend on timing.
  void for_each(size_t count, const std::function<void(size_t index)>& work, const Requester& claim = {});

 private:
  struct Task;
  using Clock = std::chrono::steady_clock;
  // Queues are served in this order: the inverse of the priority, the round, and the order of arrival.
  using Rank = std::tuple<int, int64_t, uint64_t>;

  // The tasks of one claim.
  struct Queue {
    Rank rank;
    Duration charged{};
    // How many lengthy steps of this owner are running.
    size_t lengthy_steps = 0;
    std::list<std::shared_ptr<Task>> tasks;
  };

  Queue& queue_for(const Requester& claim);
  void charge(Queue& queue, Duration time);
  [[nodiscard]] bool can_step(const Task& task) const;
  [[nodiscard]] Task* choose_task() const;
  void run_step(Task& task, std::unique_lock<std::mutex>& lock);
  void advance(Task& task, std::unique_lock<std::mutex>& lock);
  void end(Task& task, std::unique_lock<std::mutex>& lock);
  void cancel(Task& task);
  void serve(const std::stop_token& closing);

  mutable std::mutex mutex_;
  std::condition_variable work_;
  std::map<std::pair<Priority, std::string>, Queue> queues_;
  std::map<Rank, Queue*> ranking_;
  uint64_t arrivals_ = 0;
  size_t task_count_ = 0;
  size_t running_steps_ = 0;
  std::multiset<Clock::time_point> lengthy_starts_;
  bool is_exclusive_ = false;  // a step is running alone
  std::vector<std::jthread> threads_;
};

}  // namespace judge

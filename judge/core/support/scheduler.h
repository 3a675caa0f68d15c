#pragma once

// The scheduler is a thread pool that shares its threads fairly among users. The judge gives it one thread
// for each core, so that timed programs do not compete for a core.
//
// A *task*, such as judging one submission, is a sequence of *stages*, such as compiling and then testing. A
// stage is carried out in *steps*, such as one compilation or one test. A thread runs one step and then
// chooses again, so a task that is waiting holds no thread. Every task has an *owner*, such as a contestant.
//
// A free thread chooses its next step by these rules:
//   1. Background work runs only when no work of normal priority can run.
//   2. The owner who has been charged least goes first. An owner is charged for the wall time that their
//      steps hold a thread, so a program that sleeps costs as much as a program that computes.
//   3. Charges are rounded down to whole seconds, called *rounds*. Among owners in the same round, the one
//      who arrived first goes first. So a quick solution runs to its end without interruption, and a backlog
//      does not leave every job half done.
//   4. A new owner starts in the lowest round that is in use. Starting from zero would let newcomers starve
//      the owners who are already waiting.
//   5. Among one owner's tasks, the task with the fewest threads goes first, and then the oldest.
//
// A step cannot be preempted, so two more rules keep the wait for a thread to about the length of one test:
//   6. A named owner's long-running steps may not take all the threads, unless there is only one thread.
//   7. When an exclusive step is next, no other step starts, so that the threads fall idle. But if a
//      long-running step is overdue (it has run for more than three seconds), other work may go ahead.
//
// To extend it:
//   - A new kind of work needs no change here. Write a StageSource that returns its stages, keep each step
//     short, and pass it to start() or run().
//   - For a new priority, add a value to Priority, whose values are in order of increasing urgency.
//   - For a new Stage::Kind, say in can_step() or choose_task() when its steps may start, and keep count of
//     them in run_step().
//   - To change what is fair, change charge() and Rank.
// The tests are in tests/support/scheduler_test.cpp.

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

// Returns the number of cores that this process may use. The hyperthreads of one core count once, and a
// cgroup's CPU quota is respected.
size_t physical_cores();

// How urgent a task is, from least to most urgent.
enum class Priority { background, normal };

// The owner and the priority of a task.
struct Requester {
  // The name under which the task's time is charged. It is empty for the user who started the judge.
  std::string owner;
  Priority priority = Priority::normal;
};

// One phase of a task. The scheduler calls `step` repeatedly, on up to `max_parallel` threads at once, until
// a call returns false or throws.
struct Stage {
  enum class Kind {
    ordinary,
    // A long-running step may take far longer than a test, as a compiler can.
    long_running,
    // An exclusive step runs while all the other threads are idle.
    exclusive,
  };

  std::function<bool()> step;
  size_t max_parallel = 1;
  Kind kind = Kind::ordinary;

  // Returns a stage with a single step, which calls `work`.
  static Stage once(std::function<void()> work, Kind kind = Kind::ordinary);
};

// A function that returns a task's next stage, or nullopt when the task is done. It is called only when no
// step of the task is running.
using StageSource = std::function<std::optional<Stage>()>;
// Returns the StageSource of a task that has only this stage.
StageSource single_stage(Stage stage);

// A thread pool that runs tasks one step at a time, by the rules at the top of this file. It is thread-safe.
class Scheduler : boost::noncopyable {
 public:
  // A callback for the end of a task. `failure` is null if the task succeeded. The callback must not throw.
  using OnEnd = std::function<void(std::exception_ptr failure)>;

  explicit Scheduler(size_t threads);
  // Interrupts the tasks that have not ended.
  ~Scheduler();

  [[nodiscard]] size_t thread_count() const { return threads_.size(); }
  // The number of tasks that are waiting or running.
  [[nodiscard]] size_t task_count() const;

  // Queues a task and returns at once. The first call of `stages` is made on the calling thread, and must not
  // throw. A stop request on `stop` cancels the task.
  void start(const Requester& requester, StageSource stages, const std::stop_token& stop, OnEnd on_end);
  // Queues `work` as a task of one step and returns at once. An exception from `work` is discarded, so `work`
  // has to handle its own errors.
  void post(const Requester& requester, std::function<void()> work);

  // The run functions block until the work is done, and rethrow its exception. Interrupting the caller also
  // interrupts the work. When a step calls a run function, the work is done on that step's own thread.
  void run(const StageSource& stages, const Requester& requester = {});
  void run(Stage stage, const Requester& requester = {});
  void run_once(const std::function<void()>& work, const Requester& requester = {}) {
    run(Stage::once(work), requester);
  }
  void run_exclusively(const std::function<void()>& work) { run(Stage::once(work, Stage::Kind::exclusive)); }
  // Calls `work` in parallel for each index below `count`, and blocks as run() does. The calls start in
  // order, and no more start after one throws. The exception of the lowest index is rethrown, so that the
  // result does not depend on timing.
  void for_each(size_t count, const std::function<void(size_t index)>& work, const Requester& requester = {});

 private:
  struct Task;
  using Clock = std::chrono::steady_clock;
  // A queue's position in the order of service, lowest first: its negated priority, its round (the whole
  // seconds charged to it), and its arrival number.
  using Rank = std::tuple<int, int64_t, uint64_t>;

  // The tasks that have the same owner and priority. A queue exists only while it has tasks.
  struct Queue {
    Rank rank;
    // The thread time that the queue's steps have used, plus the start of the round in which it arrived.
    Duration charged{};
    // The number of this queue's long-running steps that are in progress.
    size_t long_running_steps = 0;
    std::list<std::shared_ptr<Task>> tasks;
  };

  Queue& queue_for(const Requester& requester);
  void charge(Queue& queue, Duration time);
  [[nodiscard]] bool can_step(const Task& task) const;
  [[nodiscard]] Task* choose_task() const;
  void run_step(Task& task, std::unique_lock<std::mutex>& lock);
  void advance(Task& task, std::unique_lock<std::mutex>& lock);
  void end(Task& task, std::unique_lock<std::mutex>& lock);
  void cancel(Task& task);
  void worker_loop(const std::stop_token& shutdown);

  mutable std::mutex mutex_;
  std::condition_variable work_available_;
  std::map<std::pair<Priority, std::string>, Queue> queues_;
  std::map<Rank, Queue*> ranking_;
  // The number of queues created so far, which gives each queue its arrival number.
  uint64_t arrivals_ = 0;
  size_t task_count_ = 0;
  size_t running_steps_ = 0;
  // The start times of the long-running steps that are in progress.
  std::multiset<Clock::time_point> long_running_starts_;
  bool is_exclusive_step_running_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace judge

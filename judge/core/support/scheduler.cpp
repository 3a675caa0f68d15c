#include "judge/core/support/scheduler.h"

#include <sched.h>
#include <algorithm>
#include <atomic>
#include <fstream>
#include <future>
#include <utility>

#include "judge/core/support/interrupt.h"

namespace judge {
namespace {

// Owners' charges are compared in whole multiples of this time.
constexpr Duration kRound = std::chrono::seconds(1);
// Once a long-running step has taken this long, an exclusive step that waits for it stops blocking other
// work.
constexpr std::chrono::seconds kOverdueAfter(3);

thread_local const Scheduler* scheduler_of_this_thread = nullptr;

// Runs the work so that `stop` can interrupt it. Returns the exception that the work throws, or null.
std::exception_ptr run_catching(const std::stop_token& stop, const std::function<void()>& work) try {
  const StopScope scope(stop);
  work();
  return nullptr;
} catch (...) {
  return std::current_exception();
}

}  // namespace

size_t physical_cores() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  std::set<std::string> cores;
  for (size_t cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    // The hyperthreads of one core have the same list of siblings, so the set has one entry for each core.
    std::string siblings = std::to_string(cpu);
    std::ifstream("/sys/devices/system/cpu/cpu" + siblings + "/topology/thread_siblings_list") >> siblings;
    cores.insert(siblings);
  }
  size_t quota = 0;
  size_t period = 0;
  const bool has_quota = (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) && period > 0;
  return std::max<size_t>(1, has_quota ? std::min(cores.size(), quota / period) : cores.size());
}

Stage Stage::once(std::function<void()> work, Kind kind) {
  const auto step = [work = std::move(work)] {
    work();
    return false;
  };
  return {step, 1, kind};
}

StageSource single_stage(Stage stage) {
  return [next = std::optional(std::move(stage))]() mutable { return std::exchange(next, std::nullopt); };
}

// A task that has been started. `stage` is its current stage, and `stages` supplies the later ones.
struct Scheduler::Task {
  Requester requester;
  StageSource stages;
  std::optional<Stage> stage;
  std::stop_token stop;
  OnEnd on_end;

  // The queue that holds the task. It is null once the task has ended.
  Queue* queue = nullptr;
  std::list<std::shared_ptr<Task>>::iterator queue_position;
  // The number of threads that are working on the task.
  size_t running = 0;
  // Whether the current stage is to start no more steps. Steps that have started may still be running.
  bool is_stage_over = false;
  std::exception_ptr failure;
  std::optional<std::stop_callback<std::function<void()>>> on_stop;
};

Scheduler::Scheduler(size_t threads) {
  // Worker threads call thread_count(), so the lock holds them back until all of them exist.
  const std::scoped_lock lock(mutex_);
  while (threads_.size() < threads)
    threads_.emplace_back([this](const std::stop_token& shutdown) { worker_loop(shutdown); });
}

Scheduler::~Scheduler() {
  std::unique_lock lock(mutex_);
  for (std::jthread& thread : threads_) thread.request_stop();
  work_available_.notify_all();
  lock.unlock();
  for (std::jthread& thread : threads_) thread.join();
  while (!queues_.empty()) cancel(*queues_.begin()->second.tasks.front());
}

size_t Scheduler::task_count() const {
  const std::scoped_lock lock(mutex_);
  return task_count_;
}

void Scheduler::start(const Requester& requester, StageSource stages, const std::stop_token& stop,
                      OnEnd on_end) {
  const auto task = std::make_shared<Task>();
  task->stage = stages();
  if (!task->stage) return on_end(nullptr);
  task->requester = requester;
  task->stages = std::move(stages);
  task->stop = stop;
  task->on_end = std::move(on_end);

  std::unique_lock lock(mutex_);
  Queue& queue = queue_for(requester);
  task->queue = &queue;
  // An exclusive task goes to the front, or its owner's older tasks would keep the threads from falling idle.
  const bool is_exclusive = task->stage->kind == Stage::Kind::exclusive;
  task->queue_position = queue.tasks.insert(is_exclusive ? queue.tasks.begin() : queue.tasks.end(), task);
  ++task_count_;
  work_available_.notify_one();
  lock.unlock();
  task->on_stop.emplace(stop, [this, &cancelled = *task] { cancel(cancelled); });
}

void Scheduler::post(const Requester& requester, std::function<void()> work) {
  start(requester, single_stage(Stage::once(std::move(work))), {}, [](const std::exception_ptr&) {});
}

void Scheduler::run(const StageSource& stages, const Requester& requester) {
  throw_if_interrupted();
  // A step that waited for other threads could deadlock the pool, so its work runs on its own thread.
  if (scheduler_of_this_thread == this) {
    while (const std::optional<Stage> stage = stages()) {
      do {
        throw_if_interrupted();
      } while (stage->step());
    }
    return;
  }
  const auto end_promise = std::make_shared<std::promise<std::exception_ptr>>();
  std::future<std::exception_ptr> end_future = end_promise->get_future();
  start(
      requester, [&] { return stages(); }, current_stop_token(),
      [end_promise](const std::exception_ptr& failure) { end_promise->set_value(failure); });
  const std::exception_ptr failure = end_future.get();
  throw_if_interrupted();
  if (failure) std::rethrow_exception(failure);
}

void Scheduler::run(Stage stage, const Requester& requester) {
  run(single_stage(std::move(stage)), requester);
}

void Scheduler::for_each(size_t count, const std::function<void(size_t)>& work, const Requester& requester) {
  std::atomic<size_t> started = 0;
  std::vector<std::exception_ptr> failures(count);
  const auto step = [&] {
    const size_t index = started++;
    try {
      if (index < count) work(index);
    } catch (...) {
      failures[index] = std::current_exception();
    }
    return index + 1 < count && !failures[index];
  };
  if (count > 0) run(Stage{step, count}, requester);
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

// Returns the requester's queue. A new queue starts in the lowest round that any queue of its priority is in.
Scheduler::Queue& Scheduler::queue_for(const Requester& requester) {
  const auto [entry, is_new] = queues_.try_emplace({requester.priority, requester.owner});
  Queue& queue = entry->second;
  if (!is_new) return queue;
  const int level = -static_cast<int>(requester.priority);
  const auto first = ranking_.lower_bound({level, 0, 0});
  const bool has_other_queues = first != ranking_.end() && std::get<0>(first->first) == level;
  const int64_t round = has_other_queues ? std::get<1>(first->first) : 0;
  queue.rank = {level, round, arrivals_++};
  queue.charged = round * kRound;
  ranking_.emplace(queue.rank, &queue);
  return queue;
}

// Adds thread time to a queue's charge, and moves the queue back in the ranking if it enters a later round.
void Scheduler::charge(Queue& queue, Duration time) {
  queue.charged += time;
  const int64_t round = queue.charged / kRound;
  if (round == std::get<1>(queue.rank)) return;
  ranking_.erase(queue.rank);
  std::get<1>(queue.rank) = round;
  ranking_.emplace(queue.rank, &queue);
}

// Returns whether the task may start another step, going by its stage and its owner's long-running steps.
bool Scheduler::can_step(const Task& task) const {
  if (task.is_stage_over || task.running >= task.stage->max_parallel) return false;
  const bool is_limited = task.stage->kind == Stage::Kind::long_running && !task.requester.owner.empty();
  return !is_limited || task.queue->long_running_steps < std::max<size_t>(1, thread_count() - 1);
}

// Returns the task that a free thread should work on, or null if the thread should wait. Queues are tried in
// order of rank. Within a queue, the task with the fewest threads goes first, and then the oldest.
Scheduler::Task* Scheduler::choose_task() const {
  if (is_exclusive_step_running_) return nullptr;
  for (const auto& [rank, queue] : ranking_) {
    Task* best = nullptr;
    for (const std::shared_ptr<Task>& task : queue->tasks) {
      if (!can_step(*task)) continue;
      if (task->stage->kind == Stage::Kind::exclusive && running_steps_ > 0) {
        // Start nothing, so that the threads fall idle for the exclusive step, unless that wait would be
        // long.
        const bool is_overdue =
            !long_running_starts_.empty() && Clock::now() - *long_running_starts_.begin() > kOverdueAfter;
        if (is_overdue) continue;
        return nullptr;
      }
      if (task->running == 0) return task.get();
      if (best == nullptr || task->running < best->running) best = task.get();
    }
    if (best != nullptr) return best;
  }
  return nullptr;
}

// Runs one step of the task with the lock released, and charges the task's queue for the time.
void Scheduler::run_step(Task& task, std::unique_lock<std::mutex>& lock) {
  const bool is_long_running = task.stage->kind == Stage::Kind::long_running;
  const bool is_exclusive = task.stage->kind == Stage::Kind::exclusive;
  const Clock::time_point started = Clock::now();
  ++task.running;
  ++running_steps_;
  is_exclusive_step_running_ = is_exclusive;
  if (is_long_running) {
    ++task.queue->long_running_steps;
    long_running_starts_.insert(started);
  }
  if (choose_task() != nullptr) work_available_.notify_one();

  lock.unlock();
  bool has_more = false;
  const std::exception_ptr failure = run_catching(task.stop, [&] { has_more = task.stage->step(); });
  lock.lock();

  --task.running;
  --running_steps_;
  is_exclusive_step_running_ = false;
  if (is_long_running) {
    --task.queue->long_running_steps;
    long_running_starts_.erase(long_running_starts_.find(started));
  }
  // An exclusive step keeps every thread from working, so it is charged for all of them.
  const auto threads_held = static_cast<int64_t>(is_exclusive ? thread_count() : 1);
  charge(*task.queue, std::chrono::duration_cast<Duration>(Clock::now() - started) * threads_held);
  if (!task.failure) task.failure = failure;
  if (!has_more) task.is_stage_over = true;
}

// Moves a task whose stage is over to its next stage, or ends it.
void Scheduler::advance(Task& task, std::unique_lock<std::mutex>& lock) {
  if (task.failure) return end(task, lock);
  ++task.running;
  lock.unlock();
  std::optional<Stage> next;
  const std::exception_ptr failure = run_catching(task.stop, [&] { next = task.stages(); });
  lock.lock();
  --task.running;
  if (!task.failure) task.failure = failure;
  if (task.failure || !next) return end(task, lock);
  task.stage = std::move(next);
  task.is_stage_over = false;
  // An exclusive task goes to the front, or its owner's older tasks would keep the threads from falling idle.
  std::list<std::shared_ptr<Task>>& tasks = task.queue->tasks;
  if (task.stage->kind == Stage::Kind::exclusive) tasks.splice(tasks.begin(), tasks, task.queue_position);
}

// Removes the task and calls its `on_end`. Returns with the lock released, because once the callback has run,
// another thread may destroy the scheduler.
void Scheduler::end(Task& task, std::unique_lock<std::mutex>& lock) {
  const std::shared_ptr<Task> keep_alive = *task.queue_position;
  Queue& queue = *std::exchange(task.queue, nullptr);
  queue.tasks.erase(task.queue_position);
  --task_count_;
  if (queue.tasks.empty()) {
    ranking_.erase(queue.rank);
    queues_.erase({task.requester.priority, task.requester.owner});
  }
  // The task may have been holding back the other threads for an exclusive step.
  if (choose_task() != nullptr) work_available_.notify_one();
  lock.unlock();
  // Release whatever the task's callbacks own before anyone learns that the task has ended.
  task.stage.reset();
  task.stages = nullptr;
  task.on_end(task.failure);
}

// Makes the task fail with Interrupted. It ends at once if it is idle, and otherwise when its running steps
// return.
void Scheduler::cancel(Task& task) {
  std::unique_lock lock(mutex_);
  if (task.queue == nullptr) return;
  task.is_stage_over = true;
  if (!task.failure) task.failure = std::make_exception_ptr(Interrupted());
  if (task.running == 0) end(task, lock);
}

void Scheduler::worker_loop(const std::stop_token& shutdown) {
  scheduler_of_this_thread = this;
  const StopScope scope(shutdown);
  std::unique_lock lock(mutex_);
  while (!shutdown.stop_requested()) {
    Task* task = choose_task();
    if (task == nullptr) {
      // No notification comes when a long-running step becomes overdue, so poll while one is running.
      if (long_running_starts_.empty()) {
        work_available_.wait(lock);
      } else {
        work_available_.wait_for(lock, kRound);
      }
      continue;
    }
    run_step(*task, lock);
    if (task->is_stage_over && task->running == 0) advance(*task, lock);
    if (!lock.owns_lock()) lock.lock();
  }
}

}  // namespace judge

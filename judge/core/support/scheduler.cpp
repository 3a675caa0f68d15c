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

constexpr Duration kRound = std::chrono::seconds(1);
constexpr std::chrono::seconds kOverdue(3);

thread_local const Scheduler* own_scheduler = nullptr;

// Returns the exception that the work throws, or null.
std::exception_ptr attempt(const std::stop_token& stop, const std::function<void()>& work) try {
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
    std::string siblings = std::to_string(cpu);
    std::ifstream("/sys/devices/system/cpu/cpu" + siblings + "/topology/thread_siblings_list") >> siblings;
    cores.insert(siblings);
  }
  size_t quota = 0;
  size_t period = 0;
  const bool limited = (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) && period > 0;
  return std::max<size_t>(1, limited ? std::min(cores.size(), quota / period) : cores.size());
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

struct Scheduler::Task {
  Requester requester;
  StageSource stages;
  std::optional<Stage> stage;
  std::stop_token stop;
  OnEnd on_end;

  Queue* queue = nullptr;  // null once the task has ended
  std::list<std::shared_ptr<Task>>::iterator place;
  size_t running = 0;          // threads that are working on it
  bool is_stage_over = false;  // no more steps of this stage are started
  std::exception_ptr failure;
  std::optional<std::stop_callback<std::function<void()>>> on_stop;
};

Scheduler::Scheduler(size_t threads) {
  // A thread reads the number of threads, so none may start before all exist.
  const std::scoped_lock lock(mutex_);
  while (threads_.size() < threads)
    threads_.emplace_back([this](const std::stop_token& closing) { serve(closing); });
}

Scheduler::~Scheduler() {
  std::unique_lock lock(mutex_);
  for (std::jthread& thread : threads_) thread.request_stop();
  work_.notify_all();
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
  task->place = queue.tasks.insert(
      task->stage->kind == Stage::Kind::exclusive ? queue.tasks.begin() : queue.tasks.end(), task);
  ++task_count_;
  work_.notify_one();
  lock.unlock();
  task->on_stop.emplace(stop, [this, &cancelled = *task] { cancel(cancelled); });
}

void Scheduler::post(const Requester& requester, std::function<void()> work) {
  start(requester, single_stage(Stage::once(std::move(work))), {}, [](const std::exception_ptr&) {});
}

void Scheduler::run(const StageSource& stages, const Requester& requester) {
  throw_if_interrupted();
  if (own_scheduler == this) {
    while (const std::optional<Stage> stage = stages()) {
      do throw_if_interrupted();
      while (stage->step());
    }
    return;
  }
  const auto ended = std::make_shared<std::promise<std::exception_ptr>>();
  std::future<std::exception_ptr> ending = ended->get_future();
  start(
      requester, [&] { return stages(); }, current_stop_token(),
      [ended](const std::exception_ptr& failure) { ended->set_value(failure); });
  const std::exception_ptr failure = ending.get();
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

Scheduler::Queue& Scheduler::queue_for(const Requester& requester) {
  const auto [entry, is_new] = queues_.try_emplace({requester.priority, requester.owner});
  Queue& queue = entry->second;
  if (!is_new) return queue;
  const int level = -static_cast<int>(requester.priority);
  const auto first = ranking_.lower_bound({level, 0, 0});
  const bool has_rivals = first != ranking_.end() && std::get<0>(first->first) == level;
  const int64_t round = has_rivals ? std::get<1>(first->first) : 0;
  queue.rank = {level, round, arrivals_++};
  queue.charged = round * kRound;
  ranking_.emplace(queue.rank, &queue);
  return queue;
}

void Scheduler::charge(Queue& queue, Duration time) {
  queue.charged += time;
  const int64_t round = queue.charged / kRound;
  if (round == std::get<1>(queue.rank)) return;
  ranking_.erase(queue.rank);
  std::get<1>(queue.rank) = round;
  ranking_.emplace(queue.rank, &queue);
}

bool Scheduler::can_step(const Task& task) const {
  if (task.is_stage_over || task.running >= task.stage->max_parallel) return false;
  const bool is_limited = task.stage->kind == Stage::Kind::long_running && !task.requester.owner.empty();
  return !is_limited || task.queue->lengthy_steps < std::max<size_t>(1, thread_count() - 1);
}

// Of one owner's tasks, the one with the fewest threads goes first, and then the oldest.
Scheduler::Task* Scheduler::choose_task() const {
  if (is_exclusive_) return nullptr;
  for (const auto& [rank, queue] : ranking_) {
    Task* best = nullptr;
    for (const std::shared_ptr<Task>& task : queue->tasks) {
      if (!can_step(*task)) continue;
      if (task->stage->kind == Stage::Kind::exclusive && running_steps_ > 0) {
        const bool is_overdue =
            !lengthy_starts_.empty() && Clock::now() - *lengthy_starts_.begin() > kOverdue;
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

void Scheduler::run_step(Task& task, std::unique_lock<std::mutex>& lock) {
  const bool is_lengthy = task.stage->kind == Stage::Kind::long_running;
  const bool is_alone = task.stage->kind == Stage::Kind::exclusive;
  const Clock::time_point started = Clock::now();
  ++task.running;
  ++running_steps_;
  is_exclusive_ = is_alone;
  if (is_lengthy) {
    ++task.queue->lengthy_steps;
    lengthy_starts_.insert(started);
  }
  if (choose_task() != nullptr) work_.notify_one();

  lock.unlock();
  bool has_more = false;
  const std::exception_ptr failure = attempt(task.stop, [&] { has_more = task.stage->step(); });
  lock.lock();

  --task.running;
  --running_steps_;
  is_exclusive_ = false;
  if (is_lengthy) {
    --task.queue->lengthy_steps;
    lengthy_starts_.erase(lengthy_starts_.find(started));
  }
  const auto threads_held = static_cast<int64_t>(is_alone ? thread_count() : 1);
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
  const std::exception_ptr failure = attempt(task.stop, [&] { next = task.stages(); });
  lock.lock();
  --task.running;
  if (!task.failure) task.failure = failure;
  if (task.failure || !next) return end(task, lock);
  task.stage = std::move(next);
  task.is_stage_over = false;
  // Older tasks of the same owner must not keep the threads busy while this one waits for them to be idle.
  std::list<std::shared_ptr<Task>>& tasks = task.queue->tasks;
  if (task.stage->kind == Stage::Kind::exclusive) tasks.splice(tasks.begin(), tasks, task.place);
}

// Returns with the lock released, as the callback may have let the scheduler's owner go on to destroy it.
void Scheduler::end(Task& task, std::unique_lock<std::mutex>& lock) {
  const std::shared_ptr<Task> kept = *task.place;
  Queue& queue = *std::exchange(task.queue, nullptr);
  queue.tasks.erase(task.place);
  --task_count_;
  if (queue.tasks.empty()) {
    ranking_.erase(queue.rank);
    queues_.erase({task.requester.priority, task.requester.owner});
  }
  // The task may have been waiting to run alone, with the other threads held back.
  if (choose_task() != nullptr) work_.notify_one();
  lock.unlock();
  // What the task has set up is released before anyone learns that it has ended.
  task.stage.reset();
  task.stages = nullptr;
  task.on_end(task.failure);
}

void Scheduler::cancel(Task& task) {
  std::unique_lock lock(mutex_);
  if (task.queue == nullptr) return;
  task.is_stage_over = true;
  if (!task.failure) task.failure = std::make_exception_ptr(Interrupted());
  if (task.running == 0) end(task, lock);
}

void Scheduler::serve(const std::stop_token& closing) {
  own_scheduler = this;
  const StopScope scope(closing);
  std::unique_lock lock(mutex_);
  while (!closing.stop_requested()) {
    Task* task = choose_task();
    if (task == nullptr) {
      // Nothing announces that a lengthy step has become overdue.
      if (lengthy_starts_.empty()) {
        work_.wait(lock);
      } else {
        work_.wait_for(lock, kRound);
      }
      continue;
    }
    run_step(*task, lock);
    if (task->is_stage_over && task->running == 0) advance(*task, lock);
    if (!lock.owns_lock()) lock.lock();
  }
}

}  // namespace judge

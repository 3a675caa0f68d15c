#pragma once

// The caller's store says what is left to do, and the server only carries it. Whenever the server may have
// lost something, a new round puts all that is left on it again. A job's id depends only on the work, so a
// reply from any round, or from before a restart, settles it; and only the first does.

#include "judge/grade/assignment.h"
#include "judge/queue/dispatch_options.h"
#include "judge/queue/object_store.h"
#include "judge/queue/wait_monitor.h"
#include "judge/queue/worker_list.h"

namespace judge::queue {

// A submission for the workers. One of the last two calls settles it.
struct Order {
  Store::Key key;  // tells it from the same work for someone else
  const Assignment& assignment;
  std::function<std::optional<JudgeTask>()> task;  // none, if it has been settled otherwise
  std::function<void(Judgement)> accept;
  std::function<void(std::string reason)> give_up;
};

// For one thread.
class Dispatcher {
 public:
  // `channel` is the store's id. It waits a moment to hear from the workers.
  Dispatcher(Evaluator& evaluator, const Connection& connection, const std::string& channel,
             const DispatchOptions& options);

  [[nodiscard]] std::vector<WorkerStatus> workers() const;
  // The open orders that one of them can take.
  [[nodiscard]] size_t load() const;
  void add(Order order);
  // Until all orders are settled and `expects_more` says no. That is asked often, and may add some.
  void run(const std::function<bool()>& expects_more = [] { return false; });

 private:
  struct Open {
    Order order;
    Needs needs;
    std::string job;
  };

  [[nodiscard]] const Channel& channel() const { return objects_.channel; }
  void list_workers();
  void persist(const std::function<void()>& work);
  void settled(size_t number);
  void give_up_all(const std::function<std::string(const Needs&)>& reason);
  void remove_job_streams() const;
  void start_round();
  void step();
  void look_for_losses();
  const Digest& problem_of(const Assignment& assignment);
  void publish(size_t number);
  bool take_replies(Milliseconds patience);
  void take_reply(std::string_view message);

  Evaluator& evaluator_;
  const Connection& connection_;
  ObjectStore objects_;
  DispatchOptions options_;
  WaitMonitor monitor_;
  std::optional<WorkerList> workers_;

  size_t added_ = 0;
  std::map<size_t, Open> left_;            // by number: those that are not settled
  std::map<Needs, size_t> waiting_;        // how many of them there are
  std::map<std::string, size_t> numbers_;  // by job id
  int losses_ = 0;

  std::string round_;
  Stopwatch round_age_;
  uint64_t reconnections_ = 0;
  size_t published_ = 0;  // the first number that is not
  std::set<Needs> consumers_;
  std::map<std::string, Digest> problems_;  // by version
  std::optional<Subscription> replies_;
  Stopwatch quiet_;
};

}  // namespace judge::queue

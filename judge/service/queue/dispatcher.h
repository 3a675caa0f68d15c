#pragma once

// The dispatcher's own list says what is left to do, and the server only carries it. Whenever the server may
// have lost something, a new round puts all that is left on it again. A job's id depends only on its name and
// its work, so a reply from any round, or from before a restart, settles it; and only the first does.

#include "judge/service/queue/object_store.h"
#include "judge/service/queue/open_jobs.h"
#include "judge/service/queue/worker_list.h"

namespace judge::queue {

// For one thread.
class Dispatcher {
 public:
  using Finish = std::function<void(const std::shared_ptr<JobState>&, JobOutcome)>;

  // `channel` is the store's id. It waits a moment to hear from the workers. `finish` is called for each job
  // that ends.
  Dispatcher(Evaluator& evaluator, const Connection& connection, const std::string& channel,
             const DispatchOptions& options, Finish finish);

  [[nodiscard]] std::vector<WorkerStatus> workers() const;
  void add(Job job, std::shared_ptr<JobState> state);
  // Sends jobs and takes replies for about a tenth of a second. Throws UserError if the server has turned the
  // connection away for good.
  void work();
  // Ends every open job with this failure.
  void fail_all(const std::exception_ptr& failure);
  // As far as the server allows. What is left is removed by the next run, or expires.
  void remove_streams();

 private:
  [[nodiscard]] const StreamNames& channel() const { return objects_.channel; }
  void list_workers();
  void end(size_t number, JobOutcome outcome);
  void end_cancelled();
  void end_awaited_without_worker();
  void remove_job_streams() const;
  void start_round();
  void step();
  // The number of published jobs, by the languages that they need.
  [[nodiscard]] std::map<RequiredLanguages, size_t> waiting() const;
  void give_up_unserved();
  void look_for_losses();
  void recover_from_loss();
  const Digest& problem_of(const std::shared_ptr<const PreparedProblem>& problem);
  // Returns whether it had time for all that may be sent.
  bool publish_admitted();
  void publish(size_t number);
  void take_events();
  bool take_replies(Milliseconds timeout);
  void take_reply(const JobReply& reply);

  Evaluator& evaluator_;
  const Connection& connection_;
  ObjectStore objects_;
  DispatchOptions options_;
  Finish finish_;
  WaitMonitor monitor_;
  std::optional<WorkerList> workers_;

  size_t added_ = 0;
  std::map<size_t, OpenJob> open_;         // by number
  std::map<std::string, size_t> numbers_;  // by job id
  // The replies that an earlier run left on the server, by job id.
  std::map<std::string, JobReply> early_replies_;
  int losses_ = 0;
  bool has_lost_files_ = false;

  std::string round_;  // empty until a round has started, and after an error
  Stopwatch round_age_;
  uint64_t reconnections_ = 0;
  std::set<RequiredLanguages> consumers_;
  // The problems that have been sent in this round.
  std::map<std::shared_ptr<const PreparedProblem>, Digest> problems_;
  std::optional<Subscription> replies_;
  std::optional<Subscription> events_;
  Stopwatch quiet_;
};

}  // namespace judge::queue

#pragma once

#include <condition_variable>
#include <stop_token>

#include "judge/job_handle.h"
#include "judge/service/job.h"

namespace judge {

// The error for a service that cannot be used at all. No individual job is at fault.
class ServiceUnavailable : public UserError {
 public:
  explicit ServiceUnavailable(const UserError& cause) : UserError(cause) {}
};

// The shared state of a submitted job. The service writes the outcome here, and each JobHandle reads it.
struct JobState {
  Events events;
  std::stop_source stop;

  std::mutex mutex;
  std::condition_variable ended;
  std::optional<JobOutcome> outcome;
};

// A machine that judges.
struct WorkerInfo {
  std::string name;
  size_t cores = 0;
  // The ids of the languages that the machine can run.
  Strings languages;
  // Why the machine cannot work. It is empty if the machine can.
  std::string error;
};

// The keys (identifying hashes) of the toolchains that are available for judging now, by language id.
using ToolchainKeys = std::map<std::string, std::set<std::string>>;

// Judges solutions, on this machine's cores or on other machines. It is asynchronous, so no thread waits for
// a job, and it is thread-safe.
//
// A job ends with a judgement, whatever the solution does. It ends with an exception instead if it is
// cancelled (Interrupted), if the machine is short of resources (ShortageError), if the language is not
// installed (MissingToolchain), or if the judge fails (JudgeError).
class Service : boost::noncopyable {
 public:
  virtual ~Service() = default;

  // Starts a job and returns at once. Throws Interrupted if the service is being destroyed.
  JobHandle submit(Job job, Events events = {});
  // Submits a job and waits for its judgement. If the calling thread is interrupted, the job is cancelled.
  Judgement judge(Job job, Events events = {});

  [[nodiscard]] virtual std::vector<WorkerInfo> workers() const = 0;
  // Returns the keys of the available toolchains for `languages`. The result may include other languages too.
  [[nodiscard]] virtual ToolchainKeys toolchain_keys(const std::set<const Language*>& languages) const = 0;

 protected:
  // Starts judging a job. The implementation has to call finish() exactly once for each job.
  virtual void start(Job job, std::shared_ptr<JobState> state) = 0;
  void finish(const std::shared_ptr<JobState>& state, JobOutcome outcome);
  // Cancels every job and waits until all have ended. An implementation has to end all its jobs before it is
  // destroyed.
  void cancel_all();

 private:
  std::mutex mutex_;
  std::set<std::shared_ptr<JobState>> open_;
  bool is_closing_ = false;
};

}  // namespace judge

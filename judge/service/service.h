#pragma once

#include <condition_variable>
#include <stop_token>

#include "judge/job_handle.h"
#include "judge/service/job.h"

namespace judge {

// The service cannot be used at all, so that none of its jobs is at fault.
class ServiceUnavailable : public UserError {
 public:
  explicit ServiceUnavailable(const UserError& cause) : UserError(cause) {}
};

// A job that has been submitted. Its back end reports through this, and its handles read it.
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

// The keys of the toolchains that could judge now, by language.
using ToolchainKeys = std::map<std::string, std::set<std::string>>;

// Judges solutions, on this machine's cores or on other machines. It is asynchronous: no thread waits for a
// job. Safe for several threads.
//
// A job ends with a judgement, whatever the solution does. It ends with an exception instead if it is
// cancelled (Interrupted), if the machine is short of something (ShortageError), if the language is not
// installed (MissingToolchain), or if the judge fails (JudgeError).
class Service : boost::noncopyable {
 public:
  virtual ~Service() = default;

  // Throws Interrupted once the service is being destroyed.
  JobHandle submit(Job job, Events events = {});
  // Submits a job and returns its judgement. It is interrupted with its caller.
  Judgement judge(Job job, Events events = {});

  [[nodiscard]] virtual std::vector<WorkerInfo> workers() const = 0;
  // It may leave out the languages that are not asked for.
  [[nodiscard]] virtual ToolchainKeys toolchain_keys(const std::set<const Language*>& languages) const = 0;

 protected:
  // A back end calls finish() exactly once for each job that it is given.
  virtual void start(Job job, std::shared_ptr<JobState> state) = 0;
  void finish(const std::shared_ptr<JobState>& state, JobOutcome outcome);
  // Returns when every job has ended. No job may be open once a back end has been destroyed.
  void cancel_all();

 private:
  std::mutex mutex_;
  std::set<std::shared_ptr<JobState>> open_;
  bool is_closing_ = false;
};

}  // namespace judge

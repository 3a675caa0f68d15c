#include "judge/queue/worker.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <shared_mutex>

#include "judge/grade/judgement_codec.h"
#include "judge/grade/task.h"
#include "judge/prepare/codec.h"
#include "judge/queue/job_source.h"
#include "judge/queue/object_store.h"
#include "judge/support/hash.h"
#include "judge/support/interrupt.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::queue {
namespace {

constexpr Milliseconds kPause(200);
// Such as a stream that goes while it is being read.
constexpr Milliseconds kPassingError(1500);
// From this delivery on a job runs with none beside it, so that one that kills workers takes no other with
// it.
constexpr uint64_t kSuspectDelivery = 3;

Variables find_toolchains(Evaluator& evaluator, const Words& wanted) {
  std::set<const Language*> chosen;
  for (const std::string& name : wanted) chosen.insert(&evaluator.languages.named(name));
  Variables toolchains;
  for (const Language& language : evaluator.languages.languages) {
    if (!wanted.empty() && !language.internal && !chosen.contains(&language)) continue;
    try {
      toolchains[language.id] = evaluator.builder.toolchain_key(language);
    } catch (const MissingToolchain&) {
      if (chosen.contains(&language)) throw;
    }
  }
  return toolchains;
}

// Tells the server that a job is being worked on, for as long as it lives. Then it gives the job back, unless
// that has been answered for.
class Heartbeat : boost::noncopyable {
 public:
  Heartbeat(const Delivery& delivery, Milliseconds patience)
      : delivery_(delivery), thread_([delivery, patience](const std::stop_token& stop) {
          const Milliseconds period = std::max(patience / 5, Milliseconds(10));
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any alarm;
          while (!alarm.wait_for(lock, stop, period, [&] { return stop.stop_requested(); }))
            delivery.keep_alive();
        }) {}
  ~Heartbeat() { delivery_.give_back({}); }

 private:
  Delivery delivery_;
  std::jthread thread_;
};

PreparedProblem fetch_problem(Evaluator& evaluator, const ObjectStore& objects, const Digest& digest) {
  TestStore store(evaluator.cache, evaluator.workspace);
  DecodedProblem decoded = decode_problem(objects.get(digest), evaluator.languages,
                                          [&](const Digest& data) { return store.keep(objects.get(data)); });
  ProblemPrograms& programs = decoded.problem.programs;
  const ProblemLimits& limits = decoded.problem.source->limits;
  evaluator.cores.once([&] {
    for (const auto& [file, sources] : decoded.checkers)
      programs.checkers.emplace_back(evaluator.builder, limits, file, ProblemProgram::Job::checker, sources);
    if (const auto& interactor = decoded.interactor)
      programs.interactor.emplace(evaluator.builder, limits, interactor->first,
                                  ProblemProgram::Job::interactor, interactor->second);
  });
  return std::move(decoded.problem);
}

// Only the jobs that need a problem wait while it is fetched and built.
struct FetchedProblem {
  std::mutex mutex;
  std::optional<PreparedProblem> problem;
};

class Worker {
 public:
  Worker(Evaluator& evaluator, const Connection& connection, const WorkerOptions& options)
      : evaluator_(evaluator),
        connection_(connection),
        name_(options.name),
        status_{
            kProtocol, options.name,           random_name(), find_toolchains(evaluator, options.languages),
            "",        evaluator.cores.count()},
        source_(connection) {}

  void run() {
    Words languages = keys_of(status_.toolchains);
    std::erase_if(languages,
                  [&](const std::string& id) { return evaluator_.languages.find_named(id)->internal; });
    if (languages.empty()) throw UserError("no language is installed; see 'judge doctor'");
    connection_.answer(kWorkersSubject, to_message(status_));
    evaluator_.notify(fmt::format("the worker {} takes jobs from {}, {} at once, in {}", quote(name_),
                                  connection_.url(), evaluator_.cores.count(), join(languages, ", ")));
    ThreadPool(evaluator_.cores.count()).for_each(evaluator_.cores.count(), [&](size_t /*thread*/) {
      try {
        while (!stopping_) serve();
      } catch (...) {
        stopping_ = true;
        throw;
      }
    });
  }

 private:
  void serve() {
    std::unique_lock turn(turn_);
    const std::optional<JobSource::Offer> offer = take();
    if (!offer) return sleep_unless_interrupted(kPause);
    const Heartbeat heartbeat(offer->delivery, offer->patience);
    if (offer->delivery.times_delivered() >= kSuspectDelivery) {
      const std::unique_lock alone(busy_);
      return handle(offer->delivery);
    }
    const std::shared_lock beside(busy_);
    turn.unlock();
    handle(offer->delivery);
  }

  std::optional<JobSource::Offer> take() {
    throw_if_interrupted();
    try {
      std::optional<JobSource::Offer> offer = source_.take(toolchains());
      failing_.reset();
      report(Step::taking, "");
      if (source_.has_clients()) return offer;
      report(Step::working, "");
      const std::scoped_lock lock(problems_mutex_);
      problems_.clear();
      return offer;
    } catch (const QueueError& error) {
      if (!failing_) failing_.emplace();
      if (failing_->elapsed() > kPassingError) report(Step::taking, error.what());
      return std::nullopt;
    }
  }

  enum class Step { taking, working };

  // Tells the user, and `grade`, how a step is going.
  void report(Step step, const std::string& error) {
    const std::scoped_lock lock(status_mutex_);
    errors_[step] = error;
    const std::string& worst = errors_[errors_[Step::taking].empty() ? Step::working : Step::taking];
    if (worst == status_.error) return;
    if (worst.empty()) evaluator_.notify(connection_.url() + " works again");
    if (status_.error.empty())
      evaluator_.notify(fmt::format("{}: {}; trying until it works", connection_.url(), worst));
    status_.error = worst;
    connection_.answer(kWorkersSubject, to_message(status_));
  }

  void handle(const Delivery& delivery) {
    Job job;
    try {
      job = read_job(delivery.bytes());
    } catch (const JudgeError& error) {
      evaluator_.notify(error.what());
      return delivery.acknowledge();
    }
    const ObjectStore objects{connection_, {job.channel}};
    Reply reply{job.id};
    std::string judgement;
    try {
      if (delivery.times_delivered() > kMostDeliveries) {
        reply.fault =
            fmt::format("{} workers in turn died, fell silent or failed while judging it", kMostDeliveries);
      } else if (!persist(objects.channel, [&] { judgement = encode(judge(objects, job)); })) {
        return delivery.give_back(std::chrono::seconds(1));
      }
    } catch (const MissingToolchain& error) {
      evaluator_.notify(error.what());
      return;
    } catch (const JudgeError& error) {
      constexpr size_t kLongestFault = 2000;
      // The next worker may fare better.
      if (delivery.times_delivered() < kSuspectDelivery) return delivery.give_back(std::chrono::seconds(1));
      reply.fault = fmt::format("on the worker {}: {}", name_, shortened(error.what(), kLongestFault));
    }
    if (!reply.fault.empty()) evaluator_.notify("a job ends as JE: " + reply.fault);
    const bool stored = persist(objects.channel, [&] {
      reply.judgement = objects.put(judgement);
      connection_.store(objects.channel.results_subject(), to_message(reply));
    });
    if (!stored) return;
    delivery.acknowledge();
    report(Step::working, "");
  }

  // Repeats the work after each error. False if that lasts, or the run that wanted it is over.
  bool persist(const Channel& channel, const std::function<void()>& work) {
    constexpr std::chrono::seconds kPatience(30);
    for (const Stopwatch watch; watch.elapsed() < kPatience && !stopping_; sleep_unless_interrupted(kPause)) {
      try {
        work();
        return true;
      } catch (const QueueError& error) {
        if (is_over(channel)) return false;
        // A lost connection is for the next attempt to take a job to report, and to call off.
        if (watch.elapsed() > kPassingError && connection_.is_up()) report(Step::working, error.what());
      }
    }
    return false;
  }

  [[nodiscard]] bool is_over(const Channel& channel) const {
    try {
      return !lists(connection_.streams(), channel.results_stream());
    } catch (const QueueError&) {
      return false;
    }
  }

  Judgement judge(const ObjectStore& objects, const Job& job) {
    const std::shared_ptr<FetchedProblem> fetched = entry_for(job.problem.hash);
    if (const std::scoped_lock lock(fetched->mutex); !fetched->problem)
      fetched->problem = fetch_problem(evaluator_, objects, job.problem);
    JudgeTask task = decode_task(objects.get(job.task), evaluator_.languages);
    const std::string language = task.sources.language->id;
    try {
      return judge_task(evaluator_, *fetched->problem, std::move(task), name_, 1);
    } catch (const MissingToolchain&) {
      withdraw(language);
      throw;
    }
  }

  std::shared_ptr<FetchedProblem> entry_for(const std::string& hash) {
    constexpr size_t kMostKept = 32;
    const std::scoped_lock lock(problems_mutex_);
    const auto found =
        std::ranges::find_if(problems_, [&](const auto& entry) { return entry.first == hash; });
    if (found != problems_.end()) return found->second;
    if (problems_.size() == kMostKept) problems_.pop_front();
    return problems_.emplace_back(hash, std::make_shared<FetchedProblem>()).second;
  }

  Variables toolchains() {
    const std::scoped_lock lock(status_mutex_);
    return status_.toolchains;
  }

  // Of a language that is installed and turns out not to work.
  void withdraw(const std::string& language) {
    const std::scoped_lock lock(status_mutex_);
    status_.toolchains.erase(language);
    connection_.answer(kWorkersSubject, to_message(status_));
  }

  Evaluator& evaluator_;
  const Connection& connection_;
  const std::string name_;
  std::atomic<bool> stopping_ = false;
  std::shared_mutex busy_;  // held for each job

  std::mutex status_mutex_;
  WorkerStatus status_;
  std::map<Step, std::string> errors_;

  std::mutex turn_;  // to take a job, and for the next two
  JobSource source_;
  std::optional<Stopwatch> failing_;

  std::mutex problems_mutex_;
  std::list<std::pair<std::string, std::shared_ptr<FetchedProblem>>> problems_;  // by hash, the oldest first
};

}  // namespace

void work(Evaluator& evaluator, const Connection& connection, const WorkerOptions& options) {
  Worker(evaluator, connection, options).run();
}

}  // namespace judge::queue

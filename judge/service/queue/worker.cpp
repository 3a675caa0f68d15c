#include "judge/service/queue/worker.h"

#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/service/local_service.h"
#include "judge/service/queue/in_flight_jobs.h"
#include "judge/service/queue/problem_cache.h"
#include "judge/service/queue/wire.h"

namespace judge::queue {
namespace {

constexpr Milliseconds kPause(200);
// Such as a stream that goes while it is being read.
constexpr Milliseconds kPassingError(1500);
// From this delivery on a job runs with none beside it, so that one that kills workers takes no other with
// it.
constexpr uint64_t kSuspectDelivery = 3;

Variables find_toolchains(Evaluator& evaluator, const Strings& wanted) {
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

// One thread takes jobs from the server, a few others fetch their files, and the local service judges them.
class Worker {
 public:
  Worker(Evaluator& evaluator, const Connection& connection, const WorkerOptions& options)
      : evaluator_(evaluator),
        connection_(connection),
        name_(options.name),
        status_{kProtocol,
                options.name,
                random_name(),
                find_toolchains(evaluator, options.languages),
                "",
                evaluator.cores.thread_count()},
        source_(connection),
        problems_(evaluator),
        held_(evaluator.cores.thread_count()),
        service_(evaluator, options.name),
        downloads_(evaluator.cores.thread_count()) {}

  [[noreturn]] void run() {
    Strings languages = keys_of(status_.toolchains);
    std::erase_if(languages,
                  [&](const std::string& id) { return evaluator_.languages.find_named(id)->internal; });
    if (languages.empty()) throw UserError("no language is installed; see 'judge doctor'");
    connection_.answer(kWorkersSubject, to_message(status_));
    evaluator_.notify(fmt::format("the worker {} takes jobs from {}, {} at once, in {}", quote(name_),
                                  connection_.url(), evaluator_.cores.thread_count(), join(languages, ", ")));
    while (true) {
      held_.wait_for_room();
      const std::optional<Delivery> delivery = take();
      delivery ? accept(*delivery) : sleep_unless_interrupted(kPause);
    }
  }

 private:
  struct Taken {
    InFlightJobs::Hold delivery;
    JobMessage message;
    ObjectStore objects;
  };

  enum class Step { taking, working };

  std::optional<Delivery> take() try {
    throw_if_interrupted();
    evaluator_.workspace.require_usable();
    std::optional<Delivery> delivery = source_.take(toolchains());
    failing_.reset();
    report(Step::taking, "");
    if (source_.has_foreign_clients() && !std::exchange(has_named_foreign_client_, true))
      evaluator_.notify(
          "the server has jobs from another version of the judge than this worker's " JUDGE_VERSION
          ", and they are not taken; install the same version on all machines");
    if (source_.has_clients()) return delivery;
    report(Step::working, "");
    problems_.clear();
    return delivery;
  } catch (const QueueError& error) {
    if (!failing_) failing_.emplace();
    if (failing_->elapsed() > kPassingError) report(Step::taking, error.what());
    return std::nullopt;
  } catch (const ShortageError& error) {
    report(Step::taking, error.what());
    return std::nullopt;
  }

  void accept(const Delivery& delivery) {
    JobMessage message;
    try {
      message = read_job(delivery.bytes());
    } catch (const JudgeError& error) {
      evaluator_.notify(error.what());
      return delivery.acknowledge();
    }
    const bool is_suspect = delivery.times_delivered() >= kSuspectDelivery;
    Taken job{held_.hold(delivery, message.requester), message, {connection_, {message.channel}}};
    if (is_suspect) held_.wait_until_at_most(1);
    downloads_.post({}, [this, job = std::move(job)] { download_and_submit(job); });
    if (is_suspect) held_.wait_until_at_most(0);
  }

  void download_and_submit(const Taken& taken) {
    if (taken.delivery->times_delivered() > kMaxDeliveries)
      return give_up(taken, fmt::format("{} workers in turn died, fell silent or failed while judging it",
                                        kMaxDeliveries));
    Job job;
    try {
      const auto download = [&] {
        job = decode_job(taken.objects.get(taken.message.work),
                         problems_.get(taken.objects, taken.message.problem), evaluator_.languages);
      };
      if (!persist(taken.objects.channel, download)) return taken.delivery->requeue(std::chrono::seconds(1));
    } catch (const std::runtime_error&) {
      return answer(taken, "", {.failure = std::current_exception()});
    }
    job.requester = taken.message.requester;
    job.policy.max_parallel = 1;
    Events events = taken.message.wants_events ? relayed_events(taken) : Events();
    events.on_end = [this, taken, language = job.solution().sources.language->id](const JobOutcome& outcome) {
      answer(taken, language, outcome);
    };
    service_.submit(std::move(job), std::move(events));
  }

  [[nodiscard]] Events relayed_events(const Taken& taken) const {
    const auto send = [this, id = taken.message.id,
                       subject = taken.objects.channel.events_subject()](JobEvent event) {
      event.job = id;
      connection_.announce(subject, encode(event));
    };
    return {.on_start = [send](const Judgement& judgement) { send({.started = judgement}); },
            .on_test = [send, count = size_t{0}](
                           const TestResult& test) mutable { send({.number = ++count, .test = test}); }};
  }

  // A job that gets no reply here goes back to the server, for another worker. `language` is empty if it is
  // not known.
  void answer(const Taken& taken, const std::string& language, const JobOutcome& outcome) {
    constexpr size_t kMaxFaultLength = 2000;
    try {
      reply(taken, {}, pack_judgement(outcome.get()));
    } catch (const MissingToolchain& error) {
      evaluator_.notify(error.what());
      withdraw(language);
    } catch (const LostFile&) {
      reply(taken, {.kind = JobReply::Kind::lost_files});
    } catch (const ShortageError& error) {
      evaluator_.notify(std::string("a job is postponed: ") + error.what());
      reply(taken, {.kind = JobReply::Kind::postponed});
    } catch (const JudgeError& error) {
      // The next worker may fare better.
      if (taken.delivery->times_delivered() < kSuspectDelivery)
        return taken.delivery->requeue(std::chrono::seconds(1));
      give_up(taken, fmt::format("on the worker {}: {}", name_, truncated(error.what(), kMaxFaultLength)));
    }
  }

  void give_up(const Taken& taken, const std::string& fault) {
    evaluator_.notify("a job ends as JE: " + fault);
    reply(taken, {.kind = JobReply::Kind::failed, .fault = fault});
  }

  void reply(const Taken& taken, JobReply message, const std::string& judgement = "") {
    message.job = taken.message.id;
    const bool is_stored = persist(taken.objects.channel, [&] {
      message.judgement = taken.objects.put(judgement);
      connection_.store(taken.objects.channel.results_subject(), to_message(message));
    });
    if (!is_stored) return;
    taken.delivery->acknowledge();
    report(Step::working, "");
  }

  // Repeats the work after each error. False if that lasts, or the run that wanted it is over.
  bool persist(const StreamNames& channel, const std::function<void()>& work) {
    constexpr std::chrono::seconds kTimeout(30);
    for (const Stopwatch watch; watch.elapsed() < kTimeout; sleep_unless_interrupted(kPause)) {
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

  [[nodiscard]] bool is_over(const StreamNames& channel) const {
    try {
      return !has_item(connection_.streams(), channel.results_stream());
    } catch (const QueueError&) {
      return false;
    }
  }

  // Tells the user, and the dispatchers, how a step is going.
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

  std::mutex status_mutex_;
  WorkerStatus status_;
  std::map<Step, std::string> errors_;

  // These are for the thread that takes jobs.
  JobSource source_;
  std::optional<Stopwatch> failing_;
  bool has_named_foreign_client_ = false;

  // The work of each of these uses those before it.
  ProblemCache problems_;
  InFlightJobs held_;
  LocalService service_;
  Scheduler downloads_;
};

}  // namespace

void work(Evaluator& evaluator, const Connection& connection, const WorkerOptions& options) {
  Worker(evaluator, connection, options).run();
}

}  // namespace judge::queue

#include "judge/queue/worker.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "judge/grade/codec.h"
#include "judge/queue/heartbeat.h"
#include "judge/queue/job_source.h"
#include "judge/queue/shipped_exam.h"
#include "judge/support/hash.h"
#include "judge/support/interrupt.h"
#include "judge/support/parallel.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::queue {
namespace {

constexpr Milliseconds kPause(200);
// Such as a stream that goes while it is being read.
constexpr Milliseconds kPassingTrouble(1500);
// From this delivery on a job runs with none beside it, so that one that kills workers takes no other with
// it.
constexpr uint64_t kSuspectDelivery = 3;

Variables find_toolchains(Engine& engine, const Words& wanted) {
  std::set<const Language*> chosen;
  for (const std::string& name : wanted) chosen.insert(&engine.languages.named(name));
  Variables toolchains;
  for (const Language& language : engine.languages.languages) {
    if (!wanted.empty() && !language.internal && !chosen.contains(&language)) continue;
    try {
      toolchains[language.id] = engine.builder.toolchain_key(language);
    } catch (const MissingToolchain&) {
      if (chosen.contains(&language)) throw;
    }
  }
  return toolchains;
}

class Worker {
 public:
  Worker(Engine& engine, const Connection& connection, const WorkerOptions& options)
      : engine_(engine),
        connection_(connection),
        name_(options.name),
        presence_{kProtocol, options.name, random_name(), find_toolchains(engine, options.languages)},
        source_(connection) {}

  void run() {
    Words languages = keys_of(presence_.toolchains);
    std::erase_if(languages,
                  [&](const std::string& id) { return engine_.languages.find_named(id)->internal; });
    if (languages.empty()) throw UserError("no language is installed; see 'judge doctor'");
    connection_.answer(kRollCall, to_message(presence_));
    engine_.notify(fmt::format("the worker {} takes jobs from {}, {} at once, in {}", quote(name_),
                               connection_.url(), engine_.jobs(), join(languages, ", ")));
    run_workers(engine_.jobs(), [&](size_t worker) {
      try {
        while (!stopping_) serve(worker);
      } catch (...) {
        stopping_ = true;
        throw;
      }
    });
  }

 private:
  void serve(size_t worker) {
    std::unique_lock turn(turn_);
    const std::optional<JobSource::Offer> offer = take();
    if (!offer) return sleep_unless_interrupted(kPause);
    const Heartbeat heartbeat(offer->delivery, offer->patience);
    if (offer->delivery.times_delivered() >= kSuspectDelivery) {
      const std::unique_lock alone(busy_);
      return handle(worker, offer->delivery);
    }
    const std::shared_lock beside(busy_);
    turn.unlock();
    handle(worker, offer->delivery);
  }

  std::optional<JobSource::Offer> take() {
    throw_if_interrupted();
    try {
      std::optional<JobSource::Offer> offer = source_.take(toolchains());
      troubled_.reset();
      report(Step::taking, "");
      if (source_.has_clients()) return offer;
      report(Step::working, "");
      if (const std::unique_lock lock(exams_mutex_, std::try_to_lock); lock) exams_.clear();
      return offer;
    } catch (const Trouble& trouble) {
      if (!troubled_) troubled_.emplace();
      if (troubled_->elapsed() > kPassingTrouble) report(Step::taking, trouble.what());
      return std::nullopt;
    }
  }

  enum class Step { taking, working };

  // Tells the user, and `grade`, how a step is going.
  void report(Step step, const std::string& trouble) {
    const std::scoped_lock lock(presence_mutex_);
    troubles_[step] = trouble;
    const std::string& worst = troubles_[troubles_[Step::taking].empty() ? Step::working : Step::taking];
    if (worst == presence_.trouble) return;
    if (worst.empty()) engine_.notify(connection_.url() + " works again");
    if (presence_.trouble.empty())
      engine_.notify(fmt::format("{}: {}; trying until it works", connection_.url(), worst));
    presence_.trouble = worst;
    connection_.answer(kRollCall, to_message(presence_));
  }

  void handle(size_t worker, const Delivery& delivery) {
    Job job;
    try {
      job = read_job(delivery.bytes());
    } catch (const JudgeError& error) {
      engine_.notify(error.what());
      return delivery.acknowledge();
    }
    const Parcels parcels{connection_, {job.channel}};
    Reply reply{job.id};
    std::string record;
    try {
      if (delivery.times_delivered() > kMostDeliveries) {
        reply.fault =
            fmt::format("{} workers in turn died, fell silent or failed while judging it", kMostDeliveries);
      } else if (!persist(parcels.channel, [&] { record = encode(judge(worker, parcels, job)); })) {
        return delivery.give_back(std::chrono::seconds(1));
      }
    } catch (const MissingToolchain& error) {
      engine_.notify(error.what());
      return;
    } catch (const JudgeError& error) {
      constexpr size_t kLongestFault = 2000;
      // The next worker may fare better.
      if (delivery.times_delivered() < kSuspectDelivery) return delivery.give_back(std::chrono::seconds(1));
      reply.fault = fmt::format("on the worker {}: {}", name_, shortened(error.what(), kLongestFault));
    }
    if (!reply.fault.empty()) engine_.notify("a job ends as JE: " + reply.fault);
    const bool stored = persist(parcels.channel, [&] {
      reply.record = parcels.put(record);
      connection_.store(parcels.channel.results_subject(), to_message(reply));
    });
    if (!stored) return;
    delivery.acknowledge();
    report(Step::working, "");
  }

  // Repeats the work after each trouble. False if that lasts, or the run that wanted it is over.
  bool persist(const Channel& channel, const std::function<void()>& work) {
    constexpr std::chrono::seconds kPatience(30);
    for (const Stopwatch watch; watch.elapsed() < kPatience && !stopping_; sleep_unless_interrupted(kPause)) {
      try {
        work();
        return true;
      } catch (const Trouble& trouble) {
        if (is_over(channel)) return false;
        // A lost connection is for the next attempt to take a job to report, and to call off.
        if (watch.elapsed() > kPassingTrouble && connection_.is_up()) report(Step::working, trouble.what());
      }
    }
    return false;
  }

  [[nodiscard]] bool is_over(const Channel& channel) const {
    try {
      return !lists(connection_.streams(), channel.results_stream());
    } catch (const Trouble&) {
      return false;
    }
  }

  Record judge(size_t worker, const Parcels& parcels, const Job& job) {
    const std::shared_ptr<const ShippedExam> exam = exam_for(parcels, job.paper);
    Task task = decode_task(parcels.get(job.task), engine_.languages);
    const std::string language = task.sources.language->id;
    try {
      return sit(exam->venue(), {cores_, worker, name_}, std::move(task));
    } catch (const MissingToolchain&) {
      withdraw(language);
      throw;
    }
  }

  std::shared_ptr<const ShippedExam> exam_for(const Parcels& parcels, const Content& paper) {
    constexpr size_t kMostKept = 32;
    const std::scoped_lock lock(exams_mutex_);
    const auto found = std::find_if(exams_.begin(), exams_.end(),
                                    [&](const auto& entry) { return entry.first == paper.hash; });
    if (found != exams_.end()) return found->second;
    if (exams_.size() == kMostKept) exams_.pop_front();
    auto exam =
        std::make_shared<const ShippedExam>(engine_, parcels, decode_paper(parcels.get(paper)), cores_);
    return exams_.emplace_back(paper.hash, std::move(exam)).second;
  }

  Variables toolchains() {
    const std::scoped_lock lock(presence_mutex_);
    return presence_.toolchains;
  }

  // Of a language that is installed and turns out not to work.
  void withdraw(const std::string& language) {
    const std::scoped_lock lock(presence_mutex_);
    presence_.toolchains.erase(language);
    connection_.answer(kRollCall, to_message(presence_));
  }

  Engine& engine_;
  const Connection& connection_;
  const std::string name_;
  std::atomic<bool> stopping_ = false;
  Cores cores_;
  std::shared_mutex busy_;  // held for each job

  std::mutex presence_mutex_;
  Presence presence_;
  std::map<Step, std::string> troubles_;

  std::mutex turn_;  // to take a job, and for the next two
  JobSource source_;
  std::optional<Stopwatch> troubled_;

  std::mutex exams_mutex_;
  std::list<std::pair<std::string, std::shared_ptr<const ShippedExam>>> exams_;  // by hash, the oldest first
};

}  // namespace

void work(Engine& engine, const Connection& connection, const WorkerOptions& options) {
  Worker(engine, connection, options).run();
}

}  // namespace judge::queue

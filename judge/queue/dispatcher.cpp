// The store says what is left to do, and the server only carries it. Whenever the server may have lost
// something, a new round puts all that is left on it again. A job's id depends only on the work, so a reply
// from any round, or from before a restart, settles it; and only the first does.

#include "judge/queue/dispatch.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/grade/judgement_codec.h"
#include "judge/prepare/codec.h"
#include "judge/queue/object_store.h"
#include "judge/queue/wait_monitor.h"
#include "judge/queue/worker_list.h"
#include "judge/support/hash.h"
#include "judge/support/interrupt.h"
#include "judge/support/pack.h"
#include "judge/support/text.h"
#include "judge/support/units.h"

namespace judge::queue {
namespace {

constexpr Milliseconds kTick(100);

class Dispatcher {
 public:
  Dispatcher(Evaluator& evaluator, Results& results, const Connection& connection, const std::string& channel,
             const DispatchOptions& options)
      : evaluator_(evaluator),
        results_(results),
        connection_(connection),
        objects_{connection, {channel}},
        options_(options),
        monitor_(evaluator, connection.url(), options.wait) {}

  void run() {
    persist([&] { list_workers(); });
    plan();
    try {
      persist([&] {
        if (!workers_) list_workers();
        if (!left_.empty()) start_round();
        while (!left_.empty()) step();
      });
    } catch (...) {
      // Replies stay for the next run.
      tidy([&] { remove_job_streams(); });
      throw;
    }
    for (const auto& entry : left_) results_.give_up(entry.first, monitor_.last_error());
    tidy([&] {
      remove_job_streams();
      connection_.remove_stream(channel().results_stream());
      connection_.remove_stream(channel().files_stream());
    });
  }

 private:
  [[nodiscard]] const Channel& channel() const { return objects_.channel; }

  void list_workers() {
    workers_.emplace(connection_, [this](const std::string& text) { evaluator_.notify(text); });
  }

  // Starts the work again after each error, until that has lasted too long.
  void persist(const std::function<void()>& work) {
    while (true) {
      try {
        return work();
      } catch (const QueueError& error) {
        if (!monitor_.bears(error.what())) return;
        sleep_unless_interrupted(3 * kTick);
      }
    }
  }

  static void tidy(const std::function<void()>& work) {
    try {
      work();
    } catch (const std::runtime_error&) {
      // The next run removes them, or they expire.
    }
  }

  void plan() {
    ToolchainKeys keys;
    for (const WorkerStatus& worker : workers_ ? workers_->present() : std::vector<WorkerStatus>()) {
      for (const auto& [language, key] : worker.toolchains) keys[language].insert(key);
    }
    order_ = results_.plan(evaluator_, std::move(keys));
    for (const size_t submission : order_) {
      ++waiting_[left_[submission] = needs_of(submission)];
      read_task(submission);
    }
  }

  [[nodiscard]] Needs needs_of(size_t submission) const {
    const ProblemPrograms& programs = results_.assignment_of(submission).prepared().programs;
    std::set<std::string> languages{results_.intake().submissions[submission].language->id};
    for (const ProblemProgram& checker : programs.checkers) languages.insert(checker.sources().language->id);
    if (programs.interactor) languages.insert(programs.interactor->sources().language->id);
    return {languages.begin(), languages.end()};
  }

  // With its job's id.
  std::optional<std::pair<std::string, JudgeTask>> read_task(size_t submission) {
    std::optional<JudgeTask> task = results_.task(submission);
    if (!task) {
      settled(submission);
      return std::nullopt;
    }
    const auto [contestant, problem] = results_.key_of(submission);
    Packer work;
    for (const TestResult& test : task->judgement.tests) work(test.key);
    std::string id = hash_of({contestant, problem, task->judgement.sources_key, work.bytes()});
    submission_of_[id] = submission;
    return std::pair(std::move(id), std::move(*task));
  }

  void settled(size_t submission) {
    const Needs needs = left_.extract(submission).mapped();
    if (--waiting_.at(needs) == 0) waiting_.erase(needs);
  }

  void remove_job_streams() const {
    for (const std::string& stream : connection_.streams()) {
      if (stream.starts_with(channel().jobs_stream(""))) connection_.remove_stream(stream);
    }
  }

  static std::string consumer_name(const Needs& needs) {
    constexpr size_t kLength = 16;
    return hash_of({describe_needs(needs)}).substr(0, kLength);
  }

  void start_round() {
    reconnections_ = connection_.reconnections();
    remove_job_streams();
    connection_.add_stream(channel().files_stream(), channel().files_subject(">"),
                           Connection::Keeps::last_of_each_subject);
    connection_.add_stream(channel().results_stream(), channel().results_subject(),
                           Connection::Keeps::until_acknowledged);
    // A new consumer has at once the replies that an old one got and did not acknowledge.
    const ConsumerInfo reader{"grade", channel().results_subject(), "", std::chrono::seconds(30)};
    replies_.reset();
    connection_.remove_consumer(channel().results_stream(), reader.name);
    connection_.add_consumer(channel().results_stream(), reader);
    replies_ = connection_.pull(channel().results_stream(), reader);
    while (take_replies(kTick)) continue;

    round_ = random_name();
    connection_.add_stream(channel().jobs_stream(round_), channel().jobs_subject(round_, "*"),
                           Connection::Keeps::until_acknowledged);
    for (const auto& entry : waiting_) {
      const std::string name = consumer_name(entry.first);
      connection_.add_consumer(
          channel().jobs_stream(round_),
          {name, channel().jobs_subject(round_, name), describe_needs(entry.first), options_.worker_timeout});
    }
    published_ = 0;
    problems_.clear();
    quiet_ = {};
  }

  void step() {
    throw_if_interrupted();
    if (connection_.reconnections() != reconnections_) return start_round();
    const Stopwatch publishing;
    while (published_ < order_.size() && publishing.elapsed() < 2 * kTick) publish(order_[published_++]);
    const bool all_published = published_ == order_.size();
    const bool heard = take_replies(all_published ? kTick : kTick / 10);
    if (heard || all_published) monitor_.server_works();
    if (heard || !all_published) quiet_ = {};
    workers_->update();
    const std::vector<WorkerStatus> workers = workers_->present();
    evaluator_.progress(fmt::format("judging on {}", counted(workers.size(), "worker")),
                        order_.size() - left_.size(), order_.size());
    if (!monitor_.has_hope(waiting_, workers)) {
      while (!left_.empty()) {
        const auto [submission, needs] = *left_.begin();
        results_.give_up(submission, monitor_.lack(needs, workers));
        settled(submission);
      }
    }
    if (quiet_.elapsed() > std::chrono::seconds(2)) look_for_losses();
  }

  // A job is acknowledged after its reply is stored, so with neither on the server, it is lost.
  void look_for_losses() {
    constexpr int kMostLosses = 5;
    quiet_ = {};
    const std::vector<ConsumerInfo> consumers = connection_.consumers(channel().jobs_stream(round_));
    const auto is_under_way = [&](const auto& entry) {
      return std::ranges::any_of(consumers, [&](const ConsumerInfo& consumer) {
        return consumer.name == consumer_name(entry.first) && consumer.unfinished > 0;
      });
    };
    if (std::ranges::all_of(waiting_, is_under_way) || take_replies(10 * kTick)) return;
    if (++losses_ <= kMostLosses) return start_round();
    while (!left_.empty()) {
      results_.give_up(left_.begin()->first, "the server keeps losing its job or its result");
      settled(left_.begin()->first);
    }
  }

  const Digest& problem_of(const Assignment& assignment) {
    if (const auto found = problems_.find(&assignment); found != problems_.end()) return found->second;
    std::set<std::string> sent;
    const auto send = [&](const TestData& data) {
      if (sent.insert(data.digest().hash).second) objects_.put(data.digest(), [&] { return data.blob(); });
    };
    for (const TestCase& test : assignment.tests()) {
      evaluator_.progress("sending the tests of " + assignment.problem().name);
      for (const TestData* data : {&test.input, &test.arguments, &test.answer}) send(*data);
      for (const auto& file : test.files) send(file.second);
    }
    const Digest problem = objects_.put(encode(assignment.prepared()));
    return problems_[&assignment] = problem;
  }

  void publish(size_t submission) {
    const auto task = left_.contains(submission) ? read_task(submission) : std::nullopt;
    if (!task) return;
    const Job job{task->first, channel().id, problem_of(results_.assignment_of(submission)),
                  objects_.put(encode(task->second))};
    connection_.store(channel().jobs_subject(round_, consumer_name(left_.at(submission))), to_message(job));
  }

  bool take_replies(Milliseconds patience) {
    constexpr int kAtOnce = 32;
    const std::vector<Delivery> deliveries = replies_->fetch(kAtOnce, patience);
    for (const Delivery& delivery : deliveries) {
      take_reply(delivery.bytes());
      delivery.acknowledge();
    }
    return !deliveries.empty();
  }

  void take_reply(std::string_view message) {
    size_t submission = 0;
    Reply reply;
    Judgement judgement;
    try {
      reply = read_reply(message);
      const auto found = submission_of_.find(reply.job);
      // A fault from before this run is tried again.
      if (found == submission_of_.end() || !left_.contains(found->second) ||
          (!reply.fault.empty() && round_.empty()))
        return;
      submission = found->second;
      if (reply.fault.empty()) judgement = decode_judgement(objects_.get(reply.judgement));
    } catch (const JudgeError&) {
      return;  // Its job will be found to be lost.
    }
    reply.fault.empty() ? results_.accept(submission, std::move(judgement))
                        : results_.give_up(submission, reply.fault);
    settled(submission);
    losses_ = 0;
  }

  Evaluator& evaluator_;
  Results& results_;
  const Connection& connection_;
  ObjectStore objects_;
  DispatchOptions options_;
  WaitMonitor monitor_;
  std::optional<WorkerList> workers_;

  std::vector<size_t> order_;                    // all that were to be judged
  std::map<size_t, Needs> left_;                 // those that are not settled
  std::map<Needs, size_t> waiting_;              // how many of them there are
  std::map<std::string, size_t> submission_of_;  // by job id
  int losses_ = 0;

  std::string round_;
  uint64_t reconnections_ = 0;
  size_t published_ = 0;  // of `order_`
  std::map<const Assignment*, Digest> problems_;
  std::optional<Subscription> replies_;
  Stopwatch quiet_;
};

}  // namespace

void judge_on_queue(Evaluator& evaluator, Results& results, const Connection& connection,
                    const std::string& channel, const DispatchOptions& options) {
  Dispatcher(evaluator, results, connection, channel, options).run();
}

}  // namespace judge::queue

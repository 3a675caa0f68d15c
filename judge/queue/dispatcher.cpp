#include "judge/queue/dispatcher.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/grade/judgement_codec.h"
#include "judge/prepare/codec.h"
#include "judge/support/hash.h"
#include "judge/support/interrupt.h"
#include "judge/support/pack.h"
#include "judge/support/text.h"

namespace judge::queue {
namespace {

constexpr Milliseconds kTick(100);

void tidy(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::runtime_error&) {
    // The next run removes them, or they expire.
  }
}

Needs needs_of(const Assignment& assignment, const JudgeTask& task) {
  const ProblemPrograms& programs = assignment.prepared().programs;
  std::set<std::string> languages{task.sources.language->id};
  for (const ProblemProgram& checker : programs.checkers) languages.insert(checker.sources().language->id);
  if (programs.interactor) languages.insert(programs.interactor->sources().language->id);
  return {languages.begin(), languages.end()};
}

std::string consumer_name(const Needs& needs) {
  constexpr size_t kLength = 16;
  return hash_of({describe_needs(needs)}).substr(0, kLength);
}

}  // namespace

Dispatcher::Dispatcher(Evaluator& evaluator, const Connection& connection, const std::string& channel,
                       const DispatchOptions& options)
    : evaluator_(evaluator),
      connection_(connection),
      objects_{connection, {channel}},
      options_(options),
      monitor_(evaluator, connection.url(), options.wait) {
  persist([&] { list_workers(); });
}

std::vector<WorkerStatus> Dispatcher::workers() const {
  return workers_ ? workers_->present() : std::vector<WorkerStatus>();
}

size_t Dispatcher::load() const {
  const std::vector<WorkerStatus> present = workers();
  size_t count = 0;
  for (const auto& entry : waiting_) {
    const std::string needs = describe_needs(entry.first);
    if (std::ranges::any_of(
            present, [&](const WorkerStatus& worker) { return meets_needs(worker.toolchains, needs); }))
      count += entry.second;
  }
  return count;
}

void Dispatcher::list_workers() {
  workers_.emplace(connection_, [this](const std::string& text) { evaluator_.notify(text); });
}

// Starts the work again after each error, until that has lasted too long.
void Dispatcher::persist(const std::function<void()>& work) {
  while (true) {
    try {
      return work();
    } catch (const QueueError& error) {
      if (!monitor_.bears(error.what())) return;
      sleep_unless_interrupted(3 * kTick);
    }
  }
}

void Dispatcher::add(Order order) {
  const std::optional<JudgeTask> task = order.task();
  if (!task) return;
  Packer work;
  for (const TestResult& test : task->judgement.tests) work(test.key);
  const std::string job =
      hash_of({order.key.first, order.key.second, task->judgement.sources_key, work.bytes()});
  const Needs needs = needs_of(order.assignment, *task);
  ++waiting_[needs];
  numbers_[job] = added_;
  left_.emplace(added_++, Open{std::move(order), needs, job});
}

void Dispatcher::run(const std::function<bool()>& expects_more) {
  try {
    persist([&] {
      if (!workers_) list_workers();
      if (expects_more() || !left_.empty()) start_round();
      while (expects_more() || !left_.empty()) step();
    });
  } catch (...) {
    // Replies stay for the next run.
    tidy([&] { remove_job_streams(); });
    throw;
  }
  give_up_all([&](const Needs&) { return monitor_.last_error(); });
  tidy([&] {
    remove_job_streams();
    connection_.remove_stream(channel().results_stream());
    connection_.remove_stream(channel().files_stream());
  });
}

void Dispatcher::settled(size_t number) {
  const auto open = left_.extract(number);
  numbers_.erase(open.mapped().job);
  if (--waiting_.at(open.mapped().needs) == 0) waiting_.erase(open.mapped().needs);
}

void Dispatcher::give_up_all(const std::function<std::string(const Needs&)>& reason) {
  while (!left_.empty()) {
    const auto& [number, open] = *left_.begin();
    open.order.give_up(reason(open.needs));
    settled(number);
  }
}

void Dispatcher::remove_job_streams() const {
  for (const std::string& stream : connection_.streams()) {
    if (stream.starts_with(channel().jobs_stream(""))) connection_.remove_stream(stream);
  }
}

void Dispatcher::start_round() {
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
  published_ = 0;
  consumers_.clear();
  problems_.clear();
  round_age_ = quiet_ = {};
}

void Dispatcher::step() {
  throw_if_interrupted();
  // The server drops files that are a week old.
  const bool is_stale = left_.empty() && round_age_.elapsed() > std::chrono::days(1);
  if (is_stale) connection_.remove_stream(channel().files_stream());
  if (is_stale || connection_.reconnections() != reconnections_) return start_round();
  const auto unpublished = [&] { return left_.lower_bound(published_); };
  for (const Stopwatch publishing; unpublished() != left_.end() && publishing.elapsed() < 2 * kTick;)
    publish(unpublished()->first);
  const bool all_published = unpublished() == left_.end();
  const bool heard = take_replies(all_published ? kTick : kTick / 10);
  if (heard || all_published) monitor_.server_works();
  if (heard || !all_published || left_.empty()) quiet_ = {};
  workers_->update();
  const std::vector<WorkerStatus> present = workers();
  evaluator_.progress(fmt::format("judging on {}", counted(present.size(), "worker")), added_ - left_.size(),
                      added_);
  if (!monitor_.has_hope(waiting_, present))
    give_up_all([&](const Needs& needs) { return monitor_.lack(needs, present); });
  if (quiet_.elapsed() > std::chrono::seconds(2)) look_for_losses();
}

// A job is acknowledged after its reply is stored, so with neither on the server, it is lost.
void Dispatcher::look_for_losses() {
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
  losses_ = 0;
  give_up_all([](const Needs&) { return "the server keeps losing its job or its result"; });
}

const Digest& Dispatcher::problem_of(const Assignment& assignment) {
  if (const auto found = problems_.find(assignment.version()); found != problems_.end()) return found->second;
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
  return problems_[assignment.version()] = problem;
}

void Dispatcher::publish(size_t number) {
  const Open& open = left_.at(number);
  published_ = number + 1;
  const std::optional<JudgeTask> task = open.order.task();
  if (!task) return settled(number);
  const std::string consumer = consumer_name(open.needs);
  const std::string subject = channel().jobs_subject(round_, consumer);
  if (consumers_.insert(open.needs).second)
    connection_.add_consumer(channel().jobs_stream(round_),
                             {consumer, subject, describe_needs(open.needs), options_.worker_timeout});
  const Job job{open.job, channel().id, problem_of(open.order.assignment), objects_.put(encode(*task))};
  connection_.store(subject, to_message(job));
}

bool Dispatcher::take_replies(Milliseconds patience) {
  constexpr int kAtOnce = 32;
  const std::vector<Delivery> deliveries = replies_->fetch(kAtOnce, patience);
  for (const Delivery& delivery : deliveries) {
    take_reply(delivery.bytes());
    delivery.acknowledge();
  }
  return !deliveries.empty();
}

void Dispatcher::take_reply(std::string_view message) {
  size_t number = 0;
  Reply reply;
  Judgement judgement;
  try {
    reply = read_reply(message);
    const auto found = numbers_.find(reply.job);
    // A fault from before this run is tried again.
    if (found == numbers_.end() || (!reply.fault.empty() && round_.empty())) return;
    number = found->second;
    if (reply.fault.empty()) judgement = decode_judgement(objects_.get(reply.judgement));
  } catch (const JudgeError&) {
    return;  // Its job will be found to be lost.
  }
  const Order& order = left_.at(number).order;
  reply.fault.empty() ? order.accept(std::move(judgement)) : order.give_up(reply.fault);
  settled(number);
  losses_ = 0;
}

}  // namespace judge::queue

#pragma once

// As much of NATS and JetStream as the judge needs. No other file knows the client library.

#include <chrono>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "judge/service/queue/address.h"
#include "judge/service/queue/dispatch_options.h"

namespace judge::queue {

// The server did not do as asked. That may pass.
class QueueError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A message that comes again unless it is acknowledged. Answers that cannot be sent are dropped, as if the
// network had lost them.
class Delivery {
 public:
  struct State;
  explicit Delivery(std::shared_ptr<State> state) : state_(std::move(state)) {}

  [[nodiscard]] std::string_view bytes() const;
  [[nodiscard]] uint64_t times_delivered() const;
  void acknowledge() const;
  void keep_alive() const;
  void requeue(Milliseconds delay) const;

 private:
  std::shared_ptr<State> state_;
};

struct ConsumerInfo {
  std::string name;
  std::string subject;
  std::string description;
  Milliseconds timeout{};   // with a delivery that gets no answer
  uint64_t unfinished = 0;  // messages that wait, or are not yet acknowledged
};

// For one thread at a time.
class Subscription {
 public:
  struct State;
  explicit Subscription(std::shared_ptr<State> state) : state_(std::move(state)) {}

  // From a consumer. Throws QueueError.
  [[nodiscard]] std::vector<Delivery> fetch(int most, Milliseconds timeout) const;
  // From an inbox: asks everyone who listens to a subject, and takes their answers.
  void ask(const std::string& subject) const;
  [[nodiscard]] std::optional<std::string> next_answer(Milliseconds timeout) const;

 private:
  std::shared_ptr<State> state_;
};

// Safe for several threads. It connects again by itself for as long as it lives. Calls throw QueueError, or
// UserError once the server has turned it away for good.
class Connection {
 public:
  // Throws UserError if the server cannot be reached, refuses it, or has no JetStream.
  Connection(const Address& address, const std::string& client_name);

  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] bool is_up() const;
  [[nodiscard]] uint64_t reconnections() const;
  [[nodiscard]] size_t max_message_size() const;

  enum class Keeps { until_acknowledged, last_of_each_subject };
  // These succeed if it is so already.
  void add_stream(const std::string& name, const std::string& subjects, Keeps keeps) const;
  void remove_stream(const std::string& name) const;
  void add_consumer(const std::string& stream, const ConsumerInfo& consumer) const;
  void remove_consumer(const std::string& stream, const std::string& name) const;

  [[nodiscard]] std::vector<std::string> streams() const;
  // None if there is no such stream.
  [[nodiscard]] std::vector<ConsumerInfo> consumers(const std::string& stream) const;

  // Returns once a stream has it.
  void store(const std::string& subject, std::string_view bytes) const;
  [[nodiscard]] std::optional<std::string> last_stored(const std::string& stream,
                                                       const std::string& subject) const;

  [[nodiscard]] Subscription pull(const std::string& stream, const ConsumerInfo& consumer) const;
  [[nodiscard]] Subscription inbox() const;
  // These two receive and send plain messages, which no stream stores. A message that cannot be sent is
  // dropped.
  [[nodiscard]] Subscription listen(const std::string& subject) const;
  void announce(const std::string& subject, std::string_view bytes) const;
  // From now on, whoever asks on this subject gets this answer, or the one given last.
  void answer(const std::string& subject, std::string answer) const;

  struct State;

 private:
  std::string url_;
  std::shared_ptr<State> state_;
};

}  // namespace judge::queue

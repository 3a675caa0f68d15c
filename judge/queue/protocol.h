#pragma once

// What `grade` and its workers put on the server; docs/workers.md has the outline. Decoding throws
// JudgeError.

#include "judge/evaluator/test_store.h"
#include "judge/toolchain/language.h"

namespace judge::queue {

// Raise it, and the digit in the names below, with any change to these messages or to what they name.
constexpr int kProtocol = 1;
constexpr std::string_view kJobStreams = "JUDGE1_JOBS_";
constexpr const char* kWorkersSubject = "judge.workers";

// The streams of one result store.
struct Channel {
  std::string id;

  [[nodiscard]] std::string files_stream() const { return "JUDGE1_FILES_" + id; }
  [[nodiscard]] std::string files_subject(const std::string& rest) const {
    return "judge." + id + ".files." + rest;
  }
  [[nodiscard]] std::string results_stream() const { return "JUDGE1_RESULTS_" + id; }
  [[nodiscard]] std::string results_subject() const { return "judge." + id + ".results"; }
  // Each round has a stream of its own, so that a late acknowledgement cannot be taken for that of another
  // job.
  [[nodiscard]] std::string jobs_stream(const std::string& round) const {
    return std::string(kJobStreams) + id + "_" + round;
  }
  [[nodiscard]] std::string jobs_subject(const std::string& round, const std::string& rest) const {
    return "judge." + id + ".jobs." + round + "." + rest;
  }
};

struct Job {
  std::string id;  // the same whenever the same work is asked for
  std::string channel;
  Digest problem;
  Digest task;
};

struct Reply {
  std::string job;
  Digest judgement;
  std::string fault;  // instead of a judgement
};

// A worker's answer on kWorkersSubject.
struct WorkerStatus {
  int protocol = kProtocol;
  std::string name;
  std::string instance;  // tells namesakes apart
  Variables toolchains;  // the key of each language's
  std::string error;     // that keeps it from taking jobs or delivering results
  size_t cores = 1;
};

std::string to_message(const Job& job);
std::string to_message(const Reply& reply);
std::string to_message(const WorkerStatus& status);
Job read_job(std::string_view message);
Reply read_reply(std::string_view message);
// Of another protocol, only that and the name are read.
WorkerStatus read_status(std::string_view message);

// A consumer's description is the languages that its jobs need.
std::string describe_needs(const Words& languages);
bool meets_needs(const Variables& toolchains, std::string_view description);

}  // namespace judge::queue

#pragma once

// What `grade` or `serve` and their workers put on the server; docs/workers.md has the outline. Decoding
// throws JudgeError.

#include "judge/core/evaluator/test_store.h"
#include "judge/core/support/scheduler.h"
#include "judge/core/toolchain/language.h"

namespace judge::queue {

// Raise it with any change to these messages or to the wire format.
constexpr int kProtocol = 2;
constexpr const char* kWorkersSubject = "judge.workers";

// What the names of this release's job streams start with. A worker takes jobs only from those, as another
// release may give other verdicts.
const std::string& job_stream_prefix();
// Whether the stream holds jobs for the workers of another release.
bool is_foreign_job_stream(std::string_view name);

// The streams of one result store.
struct StreamNames {
  std::string id;

  [[nodiscard]] std::string files_stream() const { return "JUDGE_FILES_" + id; }
  [[nodiscard]] std::string files_subject(const std::string& rest) const {
    return "judge." + id + ".objects." + rest;
  }
  [[nodiscard]] std::string results_stream() const { return "JUDGE_RESULTS_" + id; }
  [[nodiscard]] std::string results_subject() const { return "judge." + id + ".replies"; }
  // Events are not stored. One that is lost is made up for when the job ends.
  [[nodiscard]] std::string events_subject() const { return "judge." + id + ".events"; }
  // Each round has a stream of its own, so that a late acknowledgement cannot be taken for that of another
  // job.
  [[nodiscard]] std::string jobs_stream(const std::string& round) const {
    return job_stream_prefix() + id + "_" + round;
  }
  [[nodiscard]] std::string jobs_subject(const std::string& round, const std::string& rest) const {
    return "judge." + id + ".jobs." + round + "." + rest;
  }
};

// A job on the server. Its problem and its work are files, which the digests name.
struct JobMessage {
  std::string id;  // the same whenever the same work is asked for
  std::string channel;
  Digest problem;
  Digest work;
  Requester requester;
  bool wants_events = false;
};

struct JobReply {
  enum class Kind {
    judged,
    failed,      // the job ends as a judge error
    postponed,   // the worker was short of disk or memory, so the job is to be sent again
    lost_files,  // the server no longer has a file of the job, so all are to be sent again
  };

  std::string job;
  Kind kind = Kind::judged;
  Digest judgement;
  std::string fault;  // why there is no judgement
};

// A worker's answer on kWorkersSubject.
struct WorkerStatus {
  int protocol = kProtocol;
  std::string name;
  std::string instance;  // tells namesakes apart
  Variables toolchains;  // the key of each language's
  // Why the worker cannot take jobs or deliver results. It is empty if the worker can.
  std::string error;
  size_t cores = 1;
  std::string release = JUDGE_VERSION;

  [[nodiscard]] bool is_of_this_release() const { return protocol == kProtocol && release == JUDGE_VERSION; }
};

std::string to_message(const JobMessage& job);
std::string to_message(const JobReply& reply);
std::string to_message(const WorkerStatus& status);
JobMessage read_job(std::string_view message);
JobReply read_reply(std::string_view message);
// Of another protocol, only that, the name and the release are read.
WorkerStatus read_status(std::string_view message);

// A consumer's description is the languages that its jobs need.
std::string describe_needs(const Strings& languages);
bool meets_needs(const Variables& toolchains, std::string_view description);

}  // namespace judge::queue

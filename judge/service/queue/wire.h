#pragma once

// This file defines how problems, jobs and results are encoded for workers. Both ends run the same release,
// so the format may change freely if kProtocol is raised. The decoding functions throw JudgeError on invalid
// data.

#include "judge/service/job.h"

namespace judge::queue {

// Encodes everything that is needed to judge a solution, which excludes the reference, the generators and the
// validators. Test data is referred to by its digest.
std::string encode(const PreparedProblem& problem);

// A problem as a worker receives it, with the sources of the programs that the worker has to build.
struct DecodedProblem {
  // The problem, whose `programs` are still empty.
  PreparedProblem problem;
  std::vector<std::pair<ProgramFile, Sources>> checkers;
  std::optional<std::pair<ProgramFile, Sources>> interactor;
};
DecodedProblem decode_problem(std::string_view bytes, const LanguageTable& languages,
                              const std::function<TestData(const Digest&)>& fetch);

// Encodes a job's solution, test policy and custom runs. The problem and the requester are sent separately.
std::string encode(const Job& job, const Solution& solution);
Job decode_job(std::string_view bytes, std::shared_ptr<const PreparedProblem> problem,
               const LanguageTable& languages);

std::string pack_judgement(const Judgement& judgement);
Judgement unpack_judgement(std::string_view bytes);

// A progress event of a running job, which corresponds to Events::on_start or Events::on_test.
struct JobEvent {
  std::string job;
  // The event's place in the sequence: 0 for the start, and n for the nth test.
  size_t number = 0;
  // Event 0 has `started`, and every later event has `test`.
  std::optional<Judgement> started;
  std::optional<TestResult> test;
};
std::string encode(const JobEvent& event);
JobEvent decode_event(std::string_view bytes);

}  // namespace judge::queue

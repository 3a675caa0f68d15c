#pragma once

// Problems, jobs and their results as they travel to and from workers. Both ends are of the same release, so
// this format is free to change with kProtocol. Decoding throws JudgeError.

#include "judge/service/job.h"

namespace judge::queue {

// All that it takes to judge a solution: no reference, generator or validator. The tests' data is only named.
std::string encode(const PreparedProblem& problem);

struct DecodedProblem {
  PreparedProblem problem;  // without its programs, which are yet to be built
  std::vector<std::pair<ProgramFile, Sources>> checkers;
  std::optional<std::pair<ProgramFile, Sources>> interactor;
};
DecodedProblem decode_problem(std::string_view bytes, const LanguageTable& languages,
                              const std::function<TestData(const Digest&)>& fetch);

// A job's solution, policy and own runs. The problem and the claim travel apart from them.
std::string encode(const Job& job, const Solution& solution);
Job decode_job(std::string_view bytes, std::shared_ptr<const PreparedProblem> problem,
               const LanguageTable& languages);

std::string pack_judgement(const Judgement& judgement);
Judgement unpack_judgement(std::string_view bytes);

// An event of a running job.
struct JobEvent {
  std::string job;
  size_t number = 0;                 // zero for the start, and then counting the tests
  std::optional<Judgement> started;  // one of these two is set
  std::optional<TestResult> test;
};
std::string encode(const JobEvent& event);
JobEvent decode_event(std::string_view bytes);

}  // namespace judge::queue

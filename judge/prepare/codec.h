#pragma once

// Prepared problems and sources as MessagePack. Equal values give equal bytes on every machine. The bytes are
// part of the queue's protocol and of the keys of stored results, and change only with those. Decoding throws
// JudgeError.

#include <nlohmann/json_fwd.hpp>

#include "judge/evaluator/prepared_problem.h"

namespace judge {

std::string encode(const Sources& sources);
Sources decode_sources(std::string_view bytes, const LanguageTable& languages);
// The same as a part of a larger message.
nlohmann::json sources_json(const Sources& sources);
Sources sources_from(const nlohmann::json& json, const LanguageTable& languages);

// All that it takes to judge a solution: no reference, generator or validator. The tests' data is only named.
std::string encode(const PreparedProblem& problem);

struct DecodedProblem {
  PreparedProblem problem;  // without its programs, which are yet to be built
  std::vector<std::pair<ProgramFile, Sources>> checkers;
  std::optional<std::pair<ProgramFile, Sources>> interactor;
};
DecodedProblem decode_problem(std::string_view bytes, const LanguageTable& languages,
                              const std::function<TestData(const Digest&)>& fetch);

// For each test, a key of all that its result depends on but the solution. They are all different. With
// `time_limit`, they are those of the problem with that as its own.
Words result_keys(const PreparedProblem& problem, std::optional<Duration> time_limit = std::nullopt);

}  // namespace judge

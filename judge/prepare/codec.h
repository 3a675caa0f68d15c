#pragma once

// Prepared problems and sources as MessagePack. Equal values give equal bytes on every machine. The bytes are
// part of the queue's protocol and of the keys of stored results, and change only with those. Decoding throws
// JudgeError.

#include "judge/evaluator/evaluator.h"

namespace judge {

std::string encode(const Sources& sources);
Sources decode_sources(std::string_view bytes, const LanguageTable& languages);

// All that it takes to judge a solution: no reference, generator or validator. The tests' data is only named.
std::string encode(const PreparedProblem& problem);
// Gets that data through `fetch`, and builds the checkers. Also throws MissingToolchain.
PreparedProblem decode_problem(std::string_view bytes, Evaluator& evaluator,
                               const std::function<Blob(const Content&)>& fetch);

// For each test, a key of all that its result depends on but the solution. They are all different. With
// `time_limit`, they are those of the problem with that as its own.
Words result_keys(const PreparedProblem& problem, std::optional<Duration> time_limit = std::nullopt);

}  // namespace judge

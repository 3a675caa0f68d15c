#pragma once

// Evidence in the one form that the reports, the result store and the queue have. For nlohmann's JSON types.

#include "judge/evaluator/judgement.h"

namespace judge {

template <typename Json>
void to_json(Json& json, const Excerpt& excerpt) {
  json = {{"first_line", excerpt.first_line}, {"total_lines", excerpt.total_lines}, {"lines", excerpt.lines}};
  if (excerpt.marked_line) json["marked_line"] = *excerpt.marked_line;
  if (excerpt.marked_byte) json["marked_byte"] = *excerpt.marked_byte;
}

template <typename Json>
void from_json(const Json& json, Excerpt& excerpt) {
  excerpt = {json.at("lines"), json.at("first_line"), json.at("total_lines")};
  if (json.contains("marked_line")) json.at("marked_line").get_to(excerpt.marked_line.emplace());
  if (json.contains("marked_byte")) json.at("marked_byte").get_to(excerpt.marked_byte.emplace());
}

template <typename Json>
void to_json(Json& json, const Evidence& evidence) {
  json = {{"input", evidence.input},
          {"expected", evidence.expected},
          {"output", evidence.output},
          {"stderr", evidence.diagnostics}};
  if (evidence.transcript) json["transcript"] = *evidence.transcript;
}

template <typename Json>
void from_json(const Json& json, Evidence& evidence) {
  evidence = {json.at("input"), json.at("expected"), json.at("output"), json.at("stderr")};
  if (json.contains("transcript")) json.at("transcript").get_to(evidence.transcript.emplace());
}

}  // namespace judge

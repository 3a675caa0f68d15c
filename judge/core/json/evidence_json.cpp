#include "judge/core/json/evidence_json.h"

namespace judge {
namespace {

Excerpt excerpt_from(const Json& json) {
  Excerpt excerpt{json.at("lines"), json.at("first_line"), json.at("total_lines")};
  if (json.contains("marked_line")) excerpt.marked_line = json.at("marked_line").get<size_t>();
  if (json.contains("marked_byte")) excerpt.marked_byte = json.at("marked_byte").get<size_t>();
  return excerpt;
}

}  // namespace

Json excerpt_json(const Excerpt& excerpt) {
  Json json{
      {"first_line", excerpt.first_line}, {"total_lines", excerpt.total_lines}, {"lines", excerpt.lines}};
  if (excerpt.marked_line) json["marked_line"] = *excerpt.marked_line;
  if (excerpt.marked_byte) json["marked_byte"] = *excerpt.marked_byte;
  return json;
}

Json evidence_json(const Evidence& evidence) {
  Json json{{"input", excerpt_json(evidence.input)},
            {"expected", excerpt_json(evidence.expected)},
            {"output", excerpt_json(evidence.output)},
            {"stderr", excerpt_json(evidence.diagnostics)}};
  if (evidence.transcript) json["transcript"] = excerpt_json(*evidence.transcript);
  return json;
}

Evidence evidence_from(const Json& json) {
  Evidence evidence{excerpt_from(json.at("input")), excerpt_from(json.at("expected")),
                    excerpt_from(json.at("output")), excerpt_from(json.at("stderr"))};
  if (json.contains("transcript")) evidence.transcript = excerpt_from(json.at("transcript"));
  return evidence;
}

}  // namespace judge

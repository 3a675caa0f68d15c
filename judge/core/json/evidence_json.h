#pragma once

// Converts a test's Evidence (excerpts of its input, expected answer, output and standard error) to and from
// the JSON that reports and the result store use.

#include "judge/core/json/json.h"
#include "judge/judgement.h"

namespace judge {

Json excerpt_json(const Excerpt& excerpt);
Json evidence_json(const Evidence& evidence);
// Reads what evidence_json() wrote. Throws nlohmann::json's exceptions if a field is missing or of the wrong
// type.
Evidence evidence_from(const Json& json);

}  // namespace judge

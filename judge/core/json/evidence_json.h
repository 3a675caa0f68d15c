#pragma once

// Evidence in the form that the reports and the result store have.

#include "judge/core/json/json.h"
#include "judge/judgement.h"

namespace judge {

Json excerpt_json(const Excerpt& excerpt);
Json evidence_json(const Evidence& evidence);
// Throws the JSON library's exceptions.
Evidence evidence_from(const Json& json);

}  // namespace judge

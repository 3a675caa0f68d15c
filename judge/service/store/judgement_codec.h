#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// JSON, for the result store: members may be added, but none may change. It has no score, so
// that a change of points needs no run.
std::string encode(const Judgement& judgement);
// Its verdict is CE, or else AC until it is summarized. Throws JudgeError.
Judgement decode_judgement(std::string_view bytes);

}  // namespace judge

#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// Encodes a judgement as JSON for the result store. Fields may be added to this format, but existing fields
// must not change. The score is not stored, so that changing a problem's points needs no rejudge.
std::string encode(const Judgement& judgement);
// Decodes a stored judgement. Its verdict is CE for a compile error, and otherwise AC until summarize()
// computes the real verdict. Throws JudgeError if the record is invalid.
Judgement decode_judgement(std::string_view bytes);

}  // namespace judge

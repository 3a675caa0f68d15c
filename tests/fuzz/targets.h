#pragma once

// What the fuzzer feeds. A target takes any bytes. It returns if the judge accepted them or refused them
// with one of its own errors; anything else is a finding.

#include <map>
#include <string>
#include <string_view>

namespace judge::fuzz {

using Target = void (*)(std::string_view bytes);
using Targets = std::map<std::string, Target>;

Targets text_targets();
Targets file_targets();
Targets infer_targets();
// By the name of their folder in seeds/.
const Targets& all_targets();

// False if the bytes were refused.
bool feed(Target target, std::string_view bytes);

// Throws what feed() lets through.
void require(bool holds, const char* property);

// Takes the text before the first line "===" off the bytes, with that line; or all of them.
std::string_view take_part(std::string_view& bytes);

}  // namespace judge::fuzz

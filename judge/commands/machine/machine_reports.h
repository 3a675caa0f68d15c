#pragma once

// The output of `judge doctor` and `judge cache`, as text and as JSON.

#include "judge/commands/machine/checkup.h"
#include "judge/render/terminal.h"

namespace judge {

std::string render_checkup(const Checkup& checkup, const Paint& paint);
std::string render_cache(const Cache& cache);

std::string_view name_of(LanguageHealth::Status status);

std::string checkup_json(const Checkup& checkup);
std::string cache_json(const Cache& cache);

}  // namespace judge

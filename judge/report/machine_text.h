#pragma once

#include "judge/doctor/checkup.h"
#include "judge/report/terminal.h"

namespace judge {

std::string render_checkup(const Checkup& checkup, const Paint& paint);
std::string render_cache(const Cache& cache);

std::string_view name_of(LanguageHealth::Status status);

}  // namespace judge

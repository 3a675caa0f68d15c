#pragma once

// The entry point of a submission, as the Contest API gives it.

#include "judge/core/toolchain/sources.h"

namespace judge {

// Whether it is the source that the entry point names: by its file name, by its module in Python, or by the
// qualified name of one of its classes in Java and Kotlin.
bool holds_entry_point(const Language& language, const fs::path& name, std::string_view text,
                       const std::string& entry_point);

// One Java source may have several classes with a main, of which the judge would otherwise choose one. This
// makes the entry point's class the one that is started.
void start_named_class(const std::string& entry_point, Sources& sources);

}  // namespace judge

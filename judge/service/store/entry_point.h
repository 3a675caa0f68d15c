#pragma once

// These functions interpret a submission's entry point, which the Contest API gives as a file, module or
// class name.

#include "judge/core/toolchain/sources.h"

namespace judge {

// Returns whether the entry point refers to this source file: by its file name, by its module name in Python,
// or by the qualified name of one of its classes in Java and Kotlin.
bool holds_entry_point(const Language& language, const fs::path& name, std::string_view text,
                       const std::string& entry_point);

// Makes the class that the entry point names the class that is started. This matters when a Java source has
// several classes with a main method, among which the judge would otherwise choose.
void start_named_class(const std::string& entry_point, Sources& sources);

}  // namespace judge

#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// A version of the ICPC package format. Both DOMjudge and Kattis read the legacy version.
enum class PackageVersion { legacy, v2025_09 };

// A summary of what an export wrote.
struct Exported {
  fs::path path;
  size_t tests = 0;
  size_t solutions = 0;
  // Warnings about the parts of the problem that the format cannot express.
  Strings notices;
};

// Writes an ICPC package, as a zip if the path ends in .zip and otherwise as a folder. The package appears
// whole or not at all. Throws UserError if the problem cannot be exported, or if the path is already in use.
Exported export_icpc(Evaluator& evaluator, Problem problem, const fs::path& out, PackageVersion version);

}  // namespace judge

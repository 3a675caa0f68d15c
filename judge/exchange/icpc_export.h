#pragma once

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// Both DOMjudge and Kattis read the first.
enum class PackageVersion { legacy, v2025_09 };

struct Exported {
  fs::path path;
  size_t tests = 0;
  size_t solutions = 0;
  Strings notices;  // on what could not be carried over
};

// Writes an ICPC package: a zip if the path ends in .zip, else a folder. It appears whole or not at all.
// Throws UserError, also if something is at the path already.
Exported export_icpc(Evaluator& evaluator, Problem problem, const fs::path& out, PackageVersion version);

}  // namespace judge

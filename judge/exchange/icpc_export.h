#pragma once

#include "judge/evaluator/evaluator.h"

namespace judge {

struct Exported {
  fs::path path;
  size_t tests = 0;
  size_t solutions = 0;
  Words notices;  // on what could not be carried over
};

// Writes a legacy ICPC package, which both DOMjudge and Kattis read: a zip if the path ends in .zip, else a
// folder. It appears whole or not at all. Throws UserError, also if something is at the path already.
Exported export_icpc(Evaluator& evaluator, const Problem& problem, const fs::path& out);

}  // namespace judge

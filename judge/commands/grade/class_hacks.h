#pragma once

// `judge grade --hack` searches for inputs that break the submissions with full marks. It changes no score.

#include "judge/commands/grade/gradebook.h"

namespace judge {

// An input that breaks some submissions which pass every test.
struct ClassHack {
  size_t problem = 0;
  // The file with the input. Its answer is beside it, with the extension .ans.
  fs::path file;
  // The input itself if it is short, and otherwise its size, for display.
  std::string summary;
  // Whether the input comes from an inferred description, and no validator has checked it.
  bool is_unverified = false;
  // Each student whose submission fails, with the verdict.
  std::vector<std::pair<std::string, Verdict>> broken;
};

// What the search found in a whole class.
struct ClassHacks {
  // The number of different programs that were searched.
  size_t programs = 0;
  // The fewest inputs that were tried on a program that none of them broke.
  size_t fewest_cases = SIZE_MAX;
  std::vector<ClassHack> hacks;
};

// Hacks the submissions that count and have full marks, tries each find on all the others, and writes the
// finds below `folder`. The finds that are there already are tried first. The search takes about `budget`, or
// by default a few seconds for each program. A problem that cannot be searched only causes a notice.
ClassHacks hack_class(Evaluator& evaluator, const Gradebook& gradebook, std::optional<Duration> budget,
                      const fs::path& folder);

// Lists the students that a hack breaks, as in "ada (WA), bob (TLE)".
std::string broken_students(const ClassHack& hack, size_t max_named);

}  // namespace judge

#pragma once

#include "judge/grade/cohort.h"

namespace judge {

// What `grade --json` prints.
std::string grade_json(const Cohort& cohort, const std::vector<Change>& changes);

// The same in pieces, with each submission's tests, so that it never has to be held whole: the head, then the
// submissions in order, then the tail.
std::string grades_file_head(const Cohort& cohort, const std::vector<Change>& changes);
std::string grades_file_entry(const Cohort& cohort, size_t submission, const Detail& detail);
constexpr std::string_view kGradesFileTail = "\n  ]\n}\n";

}  // namespace judge

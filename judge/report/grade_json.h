#pragma once

#include "judge/grade/gradebook.h"

namespace judge {

// What `grade --json` prints.
std::string grade_json(const Gradebook& gradebook, const std::vector<Change>& changes);

// The same in pieces, with each submission's tests, so that it never has to be held whole: the head, then the
// submissions in order, then the tail.
std::string grades_file_head(const Gradebook& gradebook, const std::vector<Change>& changes);
std::string grades_file_entry(const Gradebook& gradebook, size_t submission, const Judgement& result);
constexpr std::string_view kGradesFileTail = "\n  ]\n}\n";

}  // namespace judge

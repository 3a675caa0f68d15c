#pragma once

#include "judge/grade/gradebook.h"

namespace judge {

// CSV for a spreadsheet: a row for each contestant.
std::string gradebook_csv(const Gradebook& gradebook);

// A field that a spreadsheet shows as this text, and never takes for a formula, a number or a date that would
// read otherwise. An apostrophe goes before what would be.
std::string csv_text(std::string_view text);

// The verdict, or "missing", "unclear" or "ungraded".
std::string status_of(const Store::ReportedGrade& grade);

}  // namespace judge

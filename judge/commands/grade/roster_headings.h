#pragma once

// Recognises the column headings of a roster.

#include <string_view>

namespace judge {

// The meaning of a roster's column. Header detection in roster.cpp relies on the order: the values from
// `name` to `login` are those that identify a person.
enum class Heading {
  // A heading that the judge does not know.
  other,
  name,
  last_name,
  first_name,
  id,
  // The id in the school's student information system (SIS), as opposed to Canvas's or Moodle's id.
  sis_id,
  login,
  integration_id,
  root_account,
  section,
  email,
  group,
  status,
  grade,
  // Moodle's column "Maximum Grade".
  maximum,
  // Moodle's list of words for an assignment that is not graded in points.
  scale,
  // Moodle's column "Grade can be changed".
  can_change,
  due,
  // The time of the student's latest hand-in.
  submitted,
  // Moodle's column "Last modified (grade)".
  graded,
  // Moodle's column "Feedback comments".
  comments,
  password,
  role,
  organization,
};

// Returns the meaning of a column's heading. Letter case, accents and punctuation are ignored, and several
// languages are known.
Heading heading_of(std::string_view text);

}  // namespace judge

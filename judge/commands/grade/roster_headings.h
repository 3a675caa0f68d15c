#pragma once

// What the headings of a roster mean.

#include <string_view>

namespace judge {

enum class Heading {
  other,
  name,
  last_name,
  first_name,
  id,
  sis_id,
  login,
  integration_id,
  root_account,
  section,
  email,
  group,
  status,
  grade,
  maximum,
  scale,
  can_change,
  due,
  submitted,
  graded,
  comments,
  password,
  role,
  organization,
};

// In any letter case, and in several languages.
Heading heading_of(std::string_view text);

}  // namespace judge

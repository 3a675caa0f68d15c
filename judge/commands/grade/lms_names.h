#pragma once

// The names that Canvas and Moodle give to what they put in a download.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "judge/core/support/files.h"
#include "judge/service/store/hand_in.h"

namespace judge {

// Whether someone in the class has this name or id.
using IsContestant = std::function<bool(const std::string& name)>;

struct LmsName {
  Lms lms = Lms::none;
  std::string student;
  std::string id;
  bool late = false;
  uint64_t serial = 0;    // Canvas numbers its uploads as they come
  bool is_upload = true;  // rather than a text entry or a link
  std::string file;       // as the student named it; empty for a Moodle folder
};

// NAME[_LATE]_USER_ATTACHMENT_FILE, or [LATE_]anon_ID_ATTACHMENT_FILE. A name such as Team_1 can end in a
// number, and a file can start with one; `is_known` tells which is the user's id.
std::optional<LmsName> parse_canvas_name(std::string_view name, const IsContestant& is_known = {});

// NAME_ID_assignsubmission_PLUGIN[_FILE]
std::optional<LmsName> parse_moodle_name(std::string_view name);

// A group's name as Moodle writes it in a download: "Salt amp; Pepper" for "Salt & Pepper".
std::string moodle_spelling(std::string_view group);

// A file's stem without what Canvas or a browser adds to a second copy: "-1", a UUID, or " (1)".
std::string stem_without_copy_suffix(std::string_view stem);
// The same for a file's name.
fs::path without_copy_suffix(const fs::path& name);

}  // namespace judge

#pragma once

// Parses the names that a learning management system (LMS), namely Canvas or Moodle, gives to the files and
// folders in a download.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "judge/core/support/files.h"
#include "judge/service/store/hand_in.h"

namespace judge {

// A function that returns whether someone in the class has the given name or id.
using IsContestant = std::function<bool(const std::string& name)>;

// The information in the name of a file or folder that Canvas or Moodle created.
struct LmsName {
  Lms lms = Lms::none;
  // The name of the student or group, as the system writes it.
  std::string student;
  std::string id;
  // Whether Canvas has marked the file as LATE.
  bool late = false;
  // Canvas's number for the upload. A later upload has a higher number.
  uint64_t serial = 0;
  // Whether the student uploaded a file, rather than typing a text entry or a link.
  bool is_upload = true;
  // The name that the student gave to the file. It is empty for a Moodle folder.
  std::string file;
};

// Parses a Canvas name of the form NAME[_LATE]_USER_ATTACHMENT_FILE or [LATE_]anon_ID_ATTACHMENT_FILE, and
// returns nothing for any other name. NAME can end in a number, as Team_1 does, and FILE can start with a
// number, so `is_known` is used to decide which number is the user's id.
std::optional<LmsName> parse_canvas_name(std::string_view name, const IsContestant& is_known = {});

// Parses a Moodle name of the form NAME_ID_assignsubmission_PLUGIN[_FILE], and returns nothing for any other
// name.
std::optional<LmsName> parse_moodle_name(std::string_view name);

// Returns a group's name as Moodle writes it in a download: "Salt & Pepper" becomes "Salt amp; Pepper".
std::string moodle_spelling(std::string_view group);

// Removes from a file's stem the suffixes that Canvas or a browser adds to a second copy: "-1", a UUID, or "
// (1)".
std::string stem_without_copy_suffix(std::string_view stem);
// Removes the suffixes of a second copy from a file's name, and keeps its folder and extension: "src/sum-1.c"
// becomes "src/sum.c".
fs::path without_copy_suffix(const fs::path& name);

}  // namespace judge

#pragma once

// Reads the metadata of Gradescope's "Export Submissions". That export has one folder for each submission,
// and a YAML file that says who submitted each folder and when.

#include <map>
#include <vector>

#include "judge/core/support/units.h"
#include "judge/service/store/date_time.h"

namespace judge {

constexpr const char* kGradescopeMetadata = "submission_metadata.yml";
// The size limit for the metadata file. It is high because the file also has the autograder's output for
// every attempt.
constexpr Size kMaxGradescopeMetadata = mib(512);

// The metadata of one submission in a Gradescope export.
struct GradescopeSubmission {
  struct Submitter {
    std::string name;
    // The student id, as the student typed it.
    std::string sid;
    std::string email;
  };

  // The students who made the submission. A group's submission has several.
  std::vector<Submitter> submitters;
  std::optional<DateTime> time;
};

// Parses the metadata file, and returns its submissions by the names of their folders. `file` is the name to
// use in error messages. Throws UserError.
std::map<std::string, GradescopeSubmission> parse_gradescope_metadata(std::string_view bytes,
                                                                      const std::string& file);

}  // namespace judge

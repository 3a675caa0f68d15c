#pragma once

// Gradescope's "Export Submissions" has a folder for each submission, and one file that says whose each is.

#include <map>
#include <vector>

#include "judge/core/support/units.h"
#include "judge/service/store/date_time.h"

namespace judge {

constexpr const char* kGradescopeMetadata = "submission_metadata.yml";
// It also has the autograder's output for every attempt.
constexpr Size kMaxGradescopeMetadata = mib(512);

struct GradescopeSubmission {
  struct Submitter {
    std::string name;
    std::string sid;
    std::string email;
  };

  std::vector<Submitter> submitters;  // several for a group
  std::optional<DateTime> time;
};

// By the names of their folders. Throws UserError.
std::map<std::string, GradescopeSubmission> parse_gradescope_metadata(std::string_view bytes,
                                                                      const std::string& file);

}  // namespace judge

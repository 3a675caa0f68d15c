#pragma once

// The objects of the ICPC Contest API 2023-06, as far as a viewer sees them.

#include "judge/serve/call.h"

namespace judge::serve {

using Objects = std::vector<Json>;

struct Collection {
  std::string type;
  // It is read in so many parts, each of which has any number of objects.
  size_t (*parts)(const Call&);
  Objects (*part)(const Call&, size_t index);
  Words properties;
  bool is_numbered = false;  // an id starts with the number of its part
  // The reference that clients mostly filter by, and its value for a part without making that.
  std::string owner_key;
  std::string (*owner)(const Call&, size_t index) = nullptr;
};

const std::vector<Collection>& all_collections();
// Null if there is none.
const Collection* find_collection(std::string_view type);

Json contest_object(const Call& call);
Json state_object(const contest::State& state);
Json submission_object(const Call& call, const contest::SubmissionEntry& submission);
std::string scoreboard_text(const Call& call);

}  // namespace judge::serve

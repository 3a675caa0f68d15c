#pragma once

// The objects of the ICPC Contest API 2023-06, as far as a viewer sees them.

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

using Objects = std::vector<Json>;

struct Collection {
  std::string type;
  // It is read in so many parts, each of which has any number of objects.
  size_t (*parts)(const RequestContext&);
  Objects (*part)(const RequestContext&, size_t index);
  Strings properties;
  // The only part that can have this id, or SIZE_MAX. Null if all have to be searched.
  size_t (*part_of)(const RequestContext&, const std::string& id) = nullptr;
  // For the types that the feed may have to delete: whether the viewer sees a part, and its ids even if not.
  bool (*is_visible)(const RequestContext&, size_t index) = nullptr;
  Strings (*ids)(const RequestContext&, size_t index) = nullptr;
  // The reference that clients mostly filter by, and its value for a part without making that.
  std::string owner_key;
  std::string (*owner)(const RequestContext&, size_t index) = nullptr;
};

const std::vector<Collection>& all_collections();
// Null if there is none.
const Collection* find_collection(std::string_view type);

std::string run_id(const contest::PublishedResult& result, size_t ordinal);

Json contest_object(const RequestContext& call);
Json state_object(const contest::ContestState& state);
Json submission_object(const RequestContext& call, const contest::SubmissionEntry& submission);
std::string scoreboard_text(const RequestContext& call);

}  // namespace judge::serve

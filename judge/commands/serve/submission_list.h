#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// For the template `verdict`. The result is null while there is none.
Json verdict_data(const RequestContext& call, const contest::ResultEvent* result);

// A row of the template `submission_rows`. The viewer must see its details.
Json submission_row(const RequestContext& call, const contest::SubmissionEntry& submission);

// Submissions that a request asks for by `problem`, `team`, `language` and `verdict`.
class SubmissionFilter {
 public:
  // `value` gives what the request has under a name. Throws UserError for a team that is not known.
  SubmissionFilter(const RequestContext& call, const std::function<std::string(const char*)>& value);

  [[nodiscard]] bool takes(const contest::SubmissionEntry& submission) const;
  // The id of the latest that it takes below this one, or zero.
  [[nodiscard]] size_t latest_before(size_t id) const;
  // For the template `filter`.
  [[nodiscard]] Json data() const;
  // "problem sums, verdict WA", or empty.
  [[nodiscard]] std::string description() const;
  [[nodiscard]] std::string query() const;

  const contest::TeamEntry* team = nullptr;  // always their own, unless they are of the jury

 private:
  const RequestContext& context_;
  std::map<std::string, std::string> given_;
  std::string problem_;
  std::string language_;
  std::string verdict_;
  Strings versions_;  // by problem
};

}  // namespace judge::serve

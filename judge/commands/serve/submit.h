#pragma once

// Taking a program in, from a page or through the API.

#include "judge/commands/serve/request_context.h"
#include "judge/commands/serve/stored_submission.h"

namespace judge::serve {

// Of a request that carries one: its files in base64 or escaped, and an input.
constexpr Size kMaxSubmissionBodySize = mib(24);

// The files are as they were sent, and a lone zip is opened. Without a language, their names tell. Throws
// UserError.
Submission receive_program(const RequestContext& call, size_t problem, const std::string& language,
                           const std::vector<http::Part>& files, const std::string& entry_point = "");
// From the form on a problem's page: the files that are chosen, or else the editor's text.
Submission program_in_form(const RequestContext& call, size_t problem);

// The viewer's own, which for the jury is made on first need.
const contest::TeamEntry& own_team(const RequestContext& call);

// Returns once it is on the disk. `submission` has its team and time, and perhaps an entry point.
const contest::SubmissionEntry& submit(const RequestContext& call, contest::SubmissionEvent submission,
                                       size_t problem, const Submission& program);

contest::Time arrival_of(const RequestContext& call);

// The API's id for a new submission or clarification with this number, if a PUT has taken the number itself.
std::optional<std::string> free_api_id(const contest::Contest& contest, size_t number,
                                       size_t (contest::Contest::*number_of)(const std::string&) const);

}  // namespace judge::serve

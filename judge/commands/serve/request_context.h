#pragma once

// What a route's handler is given, and what it makes its response of.

#include "judge/commands/serve/routes.h"
#include "judge/commands/serve/site.h"
#include "judge/render/json.h"

namespace judge::serve {

using http::Response;

struct RequestContext {
  Site& site;
  const http::Request& request;
  Strings path_parameters;  // of the path, where the route has {}
  contest::Viewer viewer;
  std::string session;  // its token; empty if there is none

  [[nodiscard]] const contest::Contest& contest() const { return site.contest; }
  // Of the client, even behind a proxy.
  [[nodiscard]] std::string address() const;
  [[nodiscard]] bool is_secure() const;
  // Throws the refusal 429 if `key` has had `most` in the last minute.
  void check_rate_limit(const std::string& key, size_t most, std::string_view what) const;
};

// What the client is told, in a page or in JSON. A UserError is one with the status 400.
class HttpError : public std::runtime_error {
 public:
  HttpError(unsigned its_status, const std::string& cause) : std::runtime_error(cause), status(its_status) {}

  unsigned status;
};

// The same for what is not there, and for what is hidden.
[[noreturn]] void not_found();

// What `make` gives, or the refusal that it throws, with the headers that every response has.
Response with_error_handling(const RequestContext& call, const std::function<Response()>& make);

// Does the work on one of these threads, and then what that returns on the server's thread.
using Finish = std::function<Response()>;
Response defer_response(const RequestContext& call, Scheduler& threads, const std::string& owner,
                        std::function<Finish()> work);
// From any thread: replies with what `finish` makes on the server's thread.
void reply_later(const RequestContext& call, const http::Reply& reply, Finish finish);

Response redirect(const std::string& path);
Response json_response(const Json& json, unsigned status = 200);
// The request's body. Throws UserError unless it is an object, nested no more than 8 deep.
Json json_body(const http::Request& request);
Response download(const std::string& name, const Blob& bytes);

// Zero unless it is a plain positive number.
size_t number_in(std::string_view text);

// Both throw not_found() unless the viewer may see it.
size_t problem_named(const RequestContext& call, const std::string& id);
const contest::SubmissionEntry& submission_named(const RequestContext& call, const std::string& id);

}  // namespace judge::serve

#pragma once

// Requests from the pages of other sites.
//
// Any page may read and use the APIs, but only with credentials that it sends itself. No response allows the
// browser's own credentials (Access-Control-Allow-Credentials), and such a request's cookie is not looked at.

#include "judge/http/message.h"

namespace judge::serve {

// Whether a browser marks it as coming from another site's page.
bool is_cross_site(const http::Request& request);

// Whether it is for the Contest API or Judge0's.
bool is_for_an_api(const http::Request& request);

// Whether a browser asks the server before it sends such a request to an API. It then sends none that carries
// a password which it has remembered.
bool needs_preflight(const http::Request& request);

// The answer to that question.
http::Response preflight_response();

void allow_any_origin(http::Response& response);

}  // namespace judge::serve

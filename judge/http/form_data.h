#pragma once

// Readers for the parts of a request that libmicrohttpd gets wrong. Its reader of multipart bodies skips a
// name without quotes, and overruns a buffer on a short boundary (CVE-2023-27371). Since version 1.0, it
// drops all cookies after one that it dislikes, which any other site on the same host may have set.

#include "judge/core/support/error.h"
#include "judge/http/message.h"

namespace judge::http {

// Its message tells the client what is wrong.
class MalformedForm : public UserError {
 public:
  using UserError::UserError;
};

// The type of a Content-Type header, in lower case and without its parameters.
std::string media_type(std::string_view content_type);

// The fields and files of a multipart/form-data body (RFC 7578). Throws MalformedForm.
std::vector<Part> parse_multipart(std::string_view content_type, std::string_view body);

// The fields of an application/x-www-form-urlencoded body. As in browsers, a value may have a raw '=' or ';'.
// Throws MalformedForm.
std::vector<Part> parse_url_encoded(std::string_view body);

// The cookies of a Cookie header. If two have the same name, the first counts.
Fields parse_cookies(std::string_view header);

}  // namespace judge::http

#pragma once

// Parsers for the parts of a request that libmicrohttpd gets wrong. The library's multipart parser skips a
// name without quotes, and overruns a buffer on a short boundary (CVE-2023-27371). Since version 1.0, the
// library also drops all cookies after the first that it cannot parse, and any other site on the same host
// may have set such a cookie.

#include "judge/core/support/error.h"
#include "judge/http/message.h"

namespace judge::http {

// The error for a request body that is not a valid form. The message tells the client what is wrong.
class MalformedForm : public UserError {
 public:
  using UserError::UserError;
};

// Returns the media type in a Content-Type header, in lower case and without its parameters.
std::string media_type(std::string_view content_type);

// Returns the fields and files of a multipart/form-data body (RFC 7578). Throws MalformedForm.
std::vector<Part> parse_multipart(std::string_view content_type, std::string_view body);

// Returns the fields of an application/x-www-form-urlencoded body. As in browsers, a value may contain a raw
// '=' or ';'. Throws MalformedForm.
std::vector<Part> parse_url_encoded(std::string_view body);

// Returns the cookies in a Cookie header. If two cookies have the same name, the first is kept.
Fields parse_cookies(std::string_view header);

}  // namespace judge::http

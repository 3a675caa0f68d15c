#pragma once

#include "judge/http/message.h"

struct MHD_Connection;

namespace judge::http {

// Returns the request on this connection with everything filled in except its body.
Request read_head(MHD_Connection* connection, const char* method, const char* path);

// Parses the body into `request.form`, if the body is a form. Returns an error message if the form is
// malformed.
std::optional<std::string> read_form(Request& request);

}  // namespace judge::http

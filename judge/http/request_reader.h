#pragma once

#include "judge/http/message.h"

struct MHD_Connection;

namespace judge::http {

// All but the body.
Request read_head(MHD_Connection* connection, const char* method, const char* path);

// Fills in the form, if the body is one. Returns what is wrong with it, if it is malformed.
std::optional<std::string> read_form(Request& request);

}  // namespace judge::http

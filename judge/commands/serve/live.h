#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// Returns a long-lived response that sends the chunks of `stream`. After 15 s without data it sends
// `keep_alive`. The response ends if the viewer's password changes. Throws HttpError 503 if too many are
// open.
Response open_stream(const RequestContext& context, const std::string& type, const std::string& keep_alive,
                     http::Stream stream);

}  // namespace judge::serve

#pragma once

#include "judge/serve/call.h"

namespace judge::serve {

// The same call, from whoever its cookie names.
Call with_session(const Call& call);
// What each form of that session has to bring back.
std::string form_token(const Call& call);

// Both redirect.
Response start_session(const Call& call, const contest::Account& account, const std::string& next);
Response end_session(const Call& call);
Response ask_to_sign_in(const Call& call);

// Whether the request's name and password have been found right before.
bool has_known_password(const Call& call);
// Goes on if it is right, and else refuses with 401, or with 429 after too many wrong ones.
Response check_password(const Call& call, const std::string& username, const std::string& password,
                        const std::function<Response(const contest::Account&)>& then);

}  // namespace judge::serve

#pragma once

// Checking passwords, and limiting guesses at them.
//
// A client that is over its limit is refused before its password is looked at, so it learns nothing. That
// would let a rival behind the same address lock a team out. So a team that can prove to have signed in
// before, by its cookie or its API token, is not counted with its address. A program that sends only the
// password can prove nothing, so all that can be done for it is to reserve it a part of the address's
// guesses.

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// Whether the request's Basic credentials have been found right before. The answer shows in the response, so
// asking counts as a guess.
bool has_known_password(const RequestContext& call);

// Goes on if it is right, and else refuses with 401, or with 429 after too many wrong ones.
Response check_password(const RequestContext& call, const std::string& username, const std::string& password,
                        const std::function<Response(const contest::Account&)>& then);

}  // namespace judge::serve

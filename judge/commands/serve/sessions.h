#pragma once

#include "judge/commands/serve/request_context.h"

namespace judge::serve {

// The same call, from whoever its cookie names.
RequestContext with_session(const RequestContext& call);
// What each form of that session has to bring back.
std::string form_token(const RequestContext& call);

// Both redirect.
Response start_session(const RequestContext& call, const contest::Account& account, const std::string& next);
Response end_session(const RequestContext& call);
Response ask_to_sign_in(const RequestContext& call);

// The request's cookie, if this account has signed in with it before, even if that session has ended.
// Otherwise it is empty.
std::string known_device(const RequestContext& call, const contest::Account& account);
// Adds a cookie that known_device() recognises, unless the request has one of this site's already.
Response with_device_cookie(const RequestContext& call, const contest::Account& account, Response response);

// Replaces the account's token, which the API takes in place of its password.
std::string new_api_token(const RequestContext& call, const contest::Account& account);
bool is_api_token(const RequestContext& call, const contest::Account& account, const std::string& text);

}  // namespace judge::serve

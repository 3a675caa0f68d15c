#pragma once

#include "judge/core/support/units.h"
#include "judge/http/message.h"

namespace judge::serve {

struct RequestContext;

// Who gets as far as the handler, which then asks the viewer what they may see.
enum class Access { anyone, signed_in, analyst, judge, admin, judge0_token };

struct Route {
  std::string method;
  std::string path;  // {} stands for any one segment
  Access access;
  http::Response (*handle)(const RequestContext&);
  Size max_body_size = kib(64);
};

using Routes = std::vector<Route>;

// The first that fits counts.
const Routes& all_routes();

// Whether the path is `top`, or lies below it.
bool is_below(std::string_view path, std::string_view top);

Routes asset_routes();
Routes sign_in_routes();
Routes problem_routes();
Routes submission_routes();
Routes custom_run_routes();
Routes scoreboard_routes();
Routes clarification_routes();
Routes live_routes();
Routes jury_routes();
Routes schedule_routes();
Routes account_routes();
Routes rejudge_routes();
Routes export_routes();
Routes feed_routes();
Routes api_routes();
Routes api_change_routes();
Routes judge0_routes();

}  // namespace judge::serve

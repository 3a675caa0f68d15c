#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/http/server.h"
#include "judge/service/service.h"

namespace judge::serve {

struct ServeOptions {
  fs::path folder;  // empty for the bundled problems
  fs::path data;
  http::ServerOptions http;
  bool is_behind_proxy = false;
  std::string judge0_token;       // empty to keep its routes off
  std::vector<fs::path> secrets;  // other files that no solution may see
  EvaluatorOptions evaluator;
  bool wants_new_tests = false;
  bool has_queue = false;
  // Makes the service that judges. `channel` gives the store's id.
  std::function<std::unique_ptr<Service>(Evaluator&, const std::function<std::string()>& channel)>
      make_service;
};

// `on_ready` gets the port, and the path of the page that sets up an admin if there is none yet. It ends only
// by throwing, as when it is interrupted.
[[noreturn]] void serve(ServeOptions options,
                        const std::function<void(uint16_t port, const std::string& setup)>& on_ready);

}  // namespace judge::serve

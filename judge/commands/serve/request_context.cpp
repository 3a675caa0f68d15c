#include "judge/commands/serve/request_context.h"

#include <fmt/core.h>

#include <charconv>

#include "judge/commands/serve/cross_origin.h"
#include "judge/commands/serve/page.h"
#include "judge/core/support/shown_paths.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

Response refusal(const RequestContext& context, unsigned status, const std::string& cause) {
  const std::string& path = context.request.path;
  Response response;
  if (is_below(path, "/api")) {
    response = json_response({{"code", status}, {"message", cause}});
    if (status == 401)
      response.headers.emplace_back("WWW-Authenticate", R"(Basic realm="judge", charset="UTF-8")");
  } else if (is_below(path, "/judge0")) {
    response = json_response({{"error", cause}});
  } else {
    response = page(context, "refusal", "That did not work", {{"cause", cause}});
  }
  response.status = status;
  if (status == 429 || status == 503) response.headers.emplace_back("Retry-After", "30");
  return response;
}

Response or_refusal(const RequestContext& context, const std::function<Response()>& make) try {
  return make();
} catch (const HttpError& error) {
  return refusal(context, error.status, error.what());
} catch (const UserError& error) {
  return refusal(context, 400, without_hidden_prefixes(error.what()));
} catch (const Json::type_error&) {
  return refusal(context, 400, "a value in the request has the wrong type");
} catch (const std::exception& error) {
  context.site.evaluator.notify(error.what());
  if (context.viewer.sees_hidden_tests()) return refusal(context, 503, error.what());
  const bool is_shortage = dynamic_cast<const ShortageError*>(&error) != nullptr;
  return refusal(context, 503,
                 is_shortage
                     ? "the server's disk is full, or it is short of memory, so this was not taken; tell the "
                       "jury, and try again"
                     : "the server could not do this, and has not taken it; tell the jury, and try again");
}

}  // namespace

std::string RequestContext::address() const {
  const std::string forwarded = site.options.is_behind_proxy ? request.header("x-forwarded-for") : "";
  // Only the last is the proxy's own word.
  return forwarded.empty() ? request.address : std::string(trim(split(forwarded, ',').back()));
}

bool RequestContext::is_secure() const {
  return request.is_secure || request.header("x-forwarded-proto") == "https";
}

void RequestContext::check_rate_limit(const std::string& key, size_t most, std::string_view what) const {
  if (!site.usage.rates.try_acquire(fmt::format("{}: {}", what, key), most))
    throw HttpError(429, fmt::format("that is more than {} {} in a minute; wait a little", most, what));
}

void not_found() { throw HttpError(404, "there is nothing here"); }

Response with_error_handling(const RequestContext& context, const std::function<Response()>& make) {
  static const std::vector<std::pair<std::string, std::string>> kUsualHeaders{
      {"Content-Security-Policy",
       "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action "
       "'self'; "
       "frame-ancestors 'none'"},
      {"Cache-Control", "no-store"},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "same-origin"}};
  Response response = or_refusal(context, make);
  // A script that sends a form goes there itself.
  if (response.status == 303 && !context.request.header("x-form").empty()) {
    response.status = 204;
    response.headers.front().first = "X-Next";
  }
  for (const auto& header : kUsualHeaders) {
    if (std::ranges::none_of(response.headers, [&](const auto& own) { return own.first == header.first; }))
      response.headers.push_back(header);
  }
  if (is_for_an_api(context.request)) allow_any_origin(response);
  if (response.stream) response.headers.emplace_back("X-Accel-Buffering", "no");
  return response;
}

void reply_later(const RequestContext& context, const http::Reply& reply, Finish finish) {
  context.site.server.post([context, reply, finish = std::move(finish)] {
    context.site.contest.advance(contest::current_time());
    reply(with_error_handling(context, finish));
  });
}

Response defer_response(const RequestContext& context, Scheduler& threads, const std::string& owner,
                        std::function<Finish()> work) {
  constexpr size_t kMaxWaiting = 2000;
  if (threads.task_count() >= kMaxWaiting)
    throw HttpError(503, "the server is too busy; try again in a moment");
  return {.deferred = [context, &threads, owner, work = std::move(work)](const http::Reply& reply) {
    threads.post({owner}, [context, work, reply] {
      try {
        reply_later(context, reply, work());
      } catch (const std::exception&) {
        reply_later(context, reply,
                    [failure = std::current_exception()]() -> Response { std::rethrow_exception(failure); });
      }
    });
  }};
}

Response redirect(const std::string& path) { return {.status = 303, .headers = {{"Location", path}}}; }

Response json_response(const Json& json, unsigned status) {
  return {status, "application/json", json_text(json)};
}

Json json_body(const http::Request& request) {
  size_t values = 0;
  const auto is_modest = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > 8 || ++values > 4000)
      throw UserError("the JSON is nested too deeply, or has too many values");
    return true;
  };
  Json json = Json::parse(request.body, is_modest, false);
  if (!json.is_object()) throw UserError("the body is not a JSON object");
  return json;
}

Response download(const std::string& name, const Blob& bytes) {
  return {.type = name.ends_with(".zip") ? "application/zip" : "application/octet-stream",
          .body = bytes,
          .headers = {{"Content-Disposition", "attachment; filename*=UTF-8''" + http::url_encoded(name)}}};
}

size_t number_in(std::string_view text) {
  size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::to_string(number) == text ? number : 0;
}

size_t problem_named(const RequestContext& context, const std::string& id) {
  const size_t index = context.contest().problem_index(id);
  if (index == SIZE_MAX || !context.viewer.sees_problems()) not_found();
  return index;
}

const contest::SubmissionEntry& submission_named(const RequestContext& context, const std::string& id) {
  const size_t index = number_in(id) - 1;
  if (index >= context.contest().submissions.size() ||
      !context.viewer.sees_details(context.contest().submissions[index]))
    not_found();
  return context.contest().submissions[index];
}

}  // namespace judge::serve

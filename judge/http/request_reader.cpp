#include "judge/http/request_reader.h"

#include <microhttpd.h>
#include <netdb.h>

#include <array>

#include "judge/core/support/text.h"
#include "judge/http/form_data.h"

namespace judge::http {
namespace {

// Adds a query parameter or a header to the Request at `pointer`. The values of a repeated header are joined.
// This is a callback for libmicrohttpd.
MHD_Result add_value(void* pointer, MHD_ValueKind kind, const char* key, const char* value) {
  Request& request = *static_cast<Request*>(pointer);
  const std::string text = value != nullptr ? value : "";
  if (kind == MHD_GET_ARGUMENT_KIND) request.query.emplace(key, text);
  if (kind == MHD_HEADER_KIND) {
    const std::string name = lower_case(key);
    std::string& joined = request.headers[name];
    if (!joined.empty()) joined += name == "cookie" ? "; " : ", ";
    joined += text;
  }
  return MHD_YES;
}

}  // namespace

Request read_head(MHD_Connection* connection, const char* method, const char* path) {
  Request request{method, path};
  for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_GET_ARGUMENT_KIND})
    MHD_get_connection_values(connection, kind, add_value, &request);
  request.cookies = parse_cookies(request.header("cookie"));
  char* password = nullptr;
  if (char* name = MHD_basic_auth_get_username_password(connection, &password)) {
    request.basic_auth = {name, password != nullptr ? password : ""};
    MHD_free(name);
    MHD_free(password);
  }
  std::array<char, NI_MAXHOST> host{};
  ::getnameinfo(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr,
                sizeof(sockaddr_in6), host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
  request.address = host.data();
  return request;
}

std::optional<std::string> read_form(Request& request) try {
  // Some clients send JSON with a form's content type, so a body that starts with '{' is never a form.
  if (request.body.empty() || trim(request.body).starts_with('{')) return std::nullopt;
  const std::string type = request.header("content-type");
  if (media_type(type) == "multipart/form-data") request.form = parse_multipart(type, request.body);
  if (media_type(type) == "application/x-www-form-urlencoded") request.form = parse_url_encoded(request.body);
  return std::nullopt;
} catch (const MalformedForm& error) {
  return std::string("the form is malformed: ") + error.what();
}

}  // namespace judge::http

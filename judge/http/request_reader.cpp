#include "judge/http/request_reader.h"

#include <microhttpd.h>
#include <netdb.h>

#include <array>

#include "judge/support/text.h"

namespace judge::http {
namespace {

MHD_Result add_value(void* pointer, MHD_ValueKind kind, const char* key, const char* value) {
  Request& request = *static_cast<Request*>(pointer);
  const std::string text = value != nullptr ? value : "";
  if (kind == MHD_GET_ARGUMENT_KIND) request.query.emplace(key, text);
  if (kind == MHD_COOKIE_KIND) request.cookies.emplace(key, text);
  if (kind == MHD_HEADER_KIND) {
    std::string& all = request.headers[lower_case(key)];
    all += all.empty() ? text : ", " + text;
  }
  return MHD_YES;
}

MHD_Result add_piece(void* pointer, MHD_ValueKind, const char* key, const char* file, const char*,
                     const char*, const char* bytes, uint64_t offset, size_t size) {
  constexpr size_t kMostParts = 1000;
  std::vector<Part>& form = *static_cast<std::vector<Part>*>(pointer);
  if (key == nullptr || form.size() > kMostParts) return MHD_NO;
  const std::string file_name = file != nullptr ? file : "";
  // A part may begin with an empty piece.
  if (form.empty() || form.back().name != key || form.back().file_name != file_name ||
      offset != form.back().bytes.size())
    form.push_back({key, file_name});
  form.back().bytes.append(bytes, size);
  return MHD_YES;
}

}  // namespace

Request read_head(MHD_Connection* connection, const char* method, const char* path) {
  Request request{method, path};
  for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_COOKIE_KIND, MHD_GET_ARGUMENT_KIND})
    MHD_get_connection_values(connection, kind, add_value, &request);
  char* password = nullptr;
  if (char* name = MHD_basic_auth_get_username_password(connection, &password)) {
    request.basic = {name, password != nullptr ? password : ""};
    MHD_free(name);
    MHD_free(password);
  }
  std::array<char, NI_MAXHOST> host{};
  ::getnameinfo(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr,
                sizeof(sockaddr_in6), host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
  request.address = host.data();
  return request;
}

bool read_form(MHD_Connection* connection, Request& request) {
  constexpr size_t kBuffer = 16384;
  // Programs send JSON under any type.
  if (request.body.empty() || trim(request.body).starts_with('{')) return true;
  MHD_PostProcessor* reader = MHD_create_post_processor(connection, kBuffer, add_piece, &request.form);
  if (reader == nullptr) return true;
  const MHD_Result read = MHD_post_process(reader, request.body.data(), request.body.size());
  return MHD_destroy_post_processor(reader) == MHD_YES && read == MHD_YES;
}

}  // namespace judge::http

#include "tests/helpers/web_client.h"

#include <arpa/inet.h>
#include <curl/curl.h>

#include "judge/core/support/error.h"
#include "judge/core/support/text.h"

namespace judge::test {
namespace {

struct Reception {
  WebAnswer answer;
  std::string_view enough;
};

size_t receive_body(char* bytes, size_t, size_t size, void* pointer) {
  auto& [answer, enough] = *static_cast<Reception*>(pointer);
  constexpr size_t kOverlap = 8192;
  answer.body.append(bytes, size);
  const std::string_view tail =
      std::string_view(answer.body)
          .substr(answer.body.size() - std::min(answer.body.size(), size + kOverlap));
  return !enough.empty() && tail.ends_with('\n') && contains(tail, enough) ? 0 : size;
}

size_t receive_header(char* bytes, size_t, size_t size, void* pointer) {
  const std::string_view line(bytes, size);
  if (const size_t colon = line.find(':'); colon != std::string_view::npos)
    static_cast<Reception*>(pointer)->answer.headers[lower_case(line.substr(0, colon))] =
        trim(line.substr(colon + 1));
  return size;
}

}  // namespace

nlohmann::json WebAnswer::json() const {
  nlohmann::json parsed = nlohmann::json::parse(body, nullptr, false);
  if (parsed.is_discarded()) throw std::runtime_error("not JSON (" + std::to_string(status) + "): " + body);
  return parsed;
}

std::vector<nlohmann::json> WebAnswer::events() const {
  std::vector<nlohmann::json> all;
  for (const std::string_view line : split_lines(body)) {
    if (!line.empty()) all.push_back(nlohmann::json::parse(line));
  }
  return all;
}

WebClient::WebClient(std::string its_url)
    : url(std::move(its_url)), curl_(curl_easy_init(), curl_easy_cleanup) {}

void WebClient::sign_in(const std::string& username, const std::string& password) {
  const WebAnswer answer = post("/login", {{"username", "", username}, {"password", "", password}});
  if (answer.status != 303) throw std::runtime_error("cannot sign in: " + answer.body);
  credentials = username + ":" + password;
  const std::string page = get("/account").body;
  const std::string_view before = R"(name="csrf" value=")";
  form_token = page.substr(page.find(before) + before.size(), 64);
}

WebAnswer WebClient::post(const std::string& path, Form form) {
  form.push_back({"csrf", "", form_token});
  return send("POST", path, "", form);
}

WebAnswer WebClient::send(const std::string& method, const std::string& path, const std::string& body,
                          const Form& form) {
  CURL* curl = curl_.get();
  curl_easy_reset(curl);
  const std::string enough = std::exchange(enough_, {});
  Reception reception{{}, enough};
  const std::unique_ptr<curl_mime, void (*)(curl_mime*)> parts(curl_mime_init(curl), curl_mime_free);
  for (const http::Part& each : form) {
    curl_mimepart* part = curl_mime_addpart(parts.get());
    curl_mime_name(part, each.name.c_str());
    curl_mime_data(part, each.bytes.data(), each.bytes.size());
    if (!each.file_name.empty()) curl_mime_filename(part, each.file_name.c_str());
  }
  curl_slist* lines = nullptr;
  for (const std::string& header : headers) lines = curl_slist_append(lines, header.c_str());
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> owner(lines, curl_slist_free_all);
  curl_easy_setopt(curl, CURLOPT_URL, (url + path).c_str());
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, 120L);
  // It would send a form again over a connection that has broken.
  curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, method == "GET" ? 0L : 1L);
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, lines);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reception);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &reception);
  if (!authority.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, authority.c_str());
  if (!cookie.empty()) curl_easy_setopt(curl, CURLOPT_COOKIE, cookie.c_str());
  if (!credentials.empty() && path.starts_with("/api"))
    curl_easy_setopt(curl, CURLOPT_USERPWD, credentials.c_str());
  if (!form.empty()) curl_easy_setopt(curl, CURLOPT_MIMEPOST, parts.get());
  if (!body.empty()) curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.c_str());
  const CURLcode outcome = curl_easy_perform(curl);
  WebAnswer& answer = reception.answer;
  if (outcome == CURLE_OK || outcome == CURLE_WRITE_ERROR)
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer.status);
  if (const auto set = answer.headers.find("set-cookie"); set != answer.headers.end())
    cookie = set->second.substr(0, set->second.find(';'));
  return std::move(answer);
}

WebAnswer WebClient::read_until(const std::string& path, const std::string& enough) {
  enough_ = enough;
  return get(path);
}

std::string WebClient::submit(const std::string& problem, const std::string& source) {
  const WebAnswer answer = send("POST", "/api/contests/contest/submissions", "",
                                {{"problem", "", problem}, {"code[]", "a.c", source}});
  return answer.status == 200 ? answer.json().at("id") : "";
}

Fd send_raw(uint16_t port, std::string_view bytes) {
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  Fd socket(check(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"));
  check(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
  if (!write_all(socket.get(), bytes)) throw JudgeError(with_errno("write"));
  return socket;
}

}  // namespace judge::test

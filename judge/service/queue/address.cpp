#include "judge/service/queue/address.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "judge/core/support/error.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"

namespace judge::queue {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += escaped ? static_cast<char>(byte) : text[at];
    if (escaped) at += 2;
  }
  return plain;
}

bool is_host_and_port(std::string_view text) {
  const size_t colon = text.rfind(':');
  if (colon != std::string_view::npos && !text.ends_with(']')) {
    uint16_t port = 0;
    const auto [end, error] = std::from_chars(text.data() + colon + 1, text.data() + text.size(), port);
    if (error != std::errc() || end != text.data() + text.size() || port == 0) return false;
    text = text.substr(0, colon);
  }
  const std::string_view allowed_punctuation = text.starts_with('[') && text.ends_with(']') ? "[]:.%" : ".-";
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return is_word_character(c) || contains(allowed_punctuation, {&c, 1});
  });
}

}  // namespace

Address parse_address(std::string_view url) {
  constexpr size_t kMaxLength = 4096;
  const size_t scheme_end = url.find("://");
  const std::string scheme =
      scheme_end == std::string_view::npos ? "nats" : lower_case(url.substr(0, scheme_end));
  std::string_view host = scheme_end == std::string_view::npos ? url : url.substr(scheme_end + 3);
  Address address{.requires_tls = scheme == "tls"};
  if (const size_t at = host.rfind('@'); at == std::string_view::npos) {
    address.user = environment_variable("JUDGE_QUEUE_USER").value_or("");
    address.password = environment_variable("JUDGE_QUEUE_PASSWORD").value_or("");
    address.token = environment_variable("JUDGE_QUEUE_TOKEN").value_or("");
  } else {
    const std::string_view secret = host.substr(0, at);
    const size_t colon = secret.find(':');
    const std::optional<std::string> password = colon != std::string_view::npos
                                                    ? percent_decoded(secret.substr(colon + 1))
                                                    : environment_variable("JUDGE_QUEUE_PASSWORD");
    const std::string user_or_token = percent_decoded(secret.substr(0, colon));
    if (password) {
      address.user = user_or_token;
      address.password = *password;
    } else {
      address.token = user_or_token;
    }
    host.remove_prefix(at + 1);
  }
  if (host.ends_with('/')) host.remove_suffix(1);
  if (url.size() > kMaxLength || (scheme != "nats" && scheme != "tls") || !is_host_and_port(host))
    throw UserError({"--queue"}, "expected nats://HOST[:PORT] or tls://HOST[:PORT]");
  address.url = fmt::format("{}://{}", scheme, host);
  return address;
}

}  // namespace judge::queue

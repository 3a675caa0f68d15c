#include "judge/http/form_data.h"

#include <fmt/core.h>
#include <microhttpd.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/support/units.h"

namespace judge::http {
namespace {

constexpr std::string_view kLineEnd = "\r\n";
constexpr size_t kMaxFormParts = 1000;
constexpr size_t kMinBoundaryLength = 2;
// RFC 2046 allows a boundary only 70 characters, so this limit is lenient.
constexpr size_t kMaxBoundaryLength = 200;
constexpr Size kMaxPartHeaders = kib(16);

// Removes the text before the first of `separators` from `rest`, and returns it.
std::string_view take_until(std::string_view& rest, std::string_view separators) {
  const std::string_view taken = rest.substr(0, rest.find_first_of(separators));
  rest.remove_prefix(taken.size());
  return taken;
}

// Removes a token or a quoted string from the start of `rest`, and returns its value. Browsers do not escape
// the backslashes in a file name, so a backslash escapes only a quote or another backslash.
std::string take_parameter_value(std::string_view& rest) {
  rest = trim(rest);
  if (!rest.starts_with('"')) return std::string(trim(take_until(rest, ";")));
  std::string value;
  for (rest.remove_prefix(1); !rest.empty() && rest.front() != '"'; rest.remove_prefix(1)) {
    if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) rest.remove_prefix(1);
    value += rest.front();
  }
  take_until(rest, ";");
  return value;
}

// Returns the parameters of a header such as `form-data; name="a"`, keyed by their names in lower case.
Fields parameters_of(std::string_view header) {
  Fields parameters;
  take_until(header, ";");
  while (!header.empty()) {
    header.remove_prefix(1);
    std::string name = lower_case(trim(take_until(header, "=;")));
    if (!header.starts_with('=')) continue;
    header.remove_prefix(1);
    parameters.emplace(std::move(name), take_parameter_value(header));
  }
  return parameters;
}

std::string percent_decoded(std::string text) {
  if (text.find('\0') != std::string::npos)
    throw MalformedForm("it has a NUL byte that is not written as %00");
  text.resize(MHD_http_unescape(text.data()));
  return text;
}

void add_part(std::vector<Part>& form, Part part) {
  if (form.size() == kMaxFormParts)
    throw MalformedForm(fmt::format("it has more than {} parts", kMaxFormParts));
  form.push_back(std::move(part));
}

// Returns the file name among the parameters of a Content-Disposition header. .NET sends a name that is not
// ASCII in a second parameter, as in filename*=utf-8''%C3%A9.py.
std::string file_name_in(Fields& disposition) {
  const std::vector<std::string_view> extended = split(disposition["filename*"], '\'');
  if (extended.size() != 3 || lower_case(extended[0]) != "utf-8") return disposition["filename"];
  return percent_decoded(std::string(extended[2]));
}

// One part of a multipart body, split into its headers and its content.
struct BodyPart {
  // The part's headers, keyed by their names in lower case.
  Fields headers;
  std::string_view content;
};

// Parses one part of a multipart body. `text` starts with the CRLF that ends the preceding boundary line.
BodyPart parse_body_part(std::string_view text) {
  const size_t headers_end = std::min(text.find("\r\n\r\n"), text.size());
  if (headers_end > kMaxPartHeaders.bytes)
    throw MalformedForm("the headers of one of its parts are larger than " + to_text(kMaxPartHeaders));
  BodyPart part{.content = text.substr(std::min(headers_end + 2 * kLineEnd.size(), text.size()))};
  const std::string unfolded =
      replace_all(replace_all(text.substr(0, headers_end), "\r\n ", " "), "\r\n\t", " ");
  for (const std::string_view line : split_lines(unfolded)) {
    if (const size_t colon = line.find(':'); colon != std::string_view::npos)
      part.headers.emplace(lower_case(trim(line.substr(0, colon))), trim(line.substr(colon + 1)));
  }
  const std::string encoding = lower_case(part.headers["content-transfer-encoding"]);
  if (!has_item({"", "7bit", "8bit", "binary"}, encoding))
    throw MalformedForm(
        fmt::format("a part has the transfer encoding {}; send its bytes as they are", quote(encoding)));
  return part;
}

// Returns the pieces of a multipart body that lie between its boundary lines. Any text before the first
// boundary or after the closing one is ignored.
std::vector<std::string_view> split_at_boundaries(std::string_view content_type, std::string_view body) {
  const std::string boundary = parameters_of(content_type)["boundary"];
  if (boundary.size() < kMinBoundaryLength || boundary.size() > kMaxBoundaryLength)
    throw MalformedForm(
        fmt::format("its boundary must have {} to {} characters", kMinBoundaryLength, kMaxBoundaryLength));
  const std::string dashed = "--" + boundary;
  const std::string delimiter = std::string(kLineEnd) + dashed;
  std::vector<std::string_view> parts;
  std::optional<size_t> part_start;
  for (size_t at = body.starts_with(dashed) ? 0 : body.find(delimiter); at != std::string_view::npos;
       at = body.find(delimiter, at + 1)) {
    const size_t boundary_end = body.find(dashed, at) + dashed.size();
    const bool is_last = body.substr(boundary_end).starts_with("--");
    const size_t line_end = std::min(body.find_first_not_of(" \t", boundary_end), body.size());
    if (!is_last && !body.substr(line_end).starts_with(kLineEnd)) continue;
    if (part_start) parts.push_back(body.substr(*part_start, at - *part_start));
    if (is_last || parts.size() > kMaxFormParts) return parts;
    part_start = line_end;
  }
  throw MalformedForm("its closing boundary is missing, or its lines do not end in CRLF");
}

}  // namespace

std::string media_type(std::string_view content_type) {
  return lower_case(trim(take_until(content_type, ";,")));
}

std::vector<Part> parse_multipart(std::string_view content_type, std::string_view body) {
  std::vector<Part> form;
  const auto add = [&](const std::string& name, BodyPart& part) {
    Fields disposition = parameters_of(part.headers["content-disposition"]);
    add_part(form, {name, file_name_in(disposition), std::string(part.content)});
  };
  for (const std::string_view text : split_at_boundaries(content_type, body)) {
    BodyPart part = parse_body_part(text);
    const Fields disposition = parameters_of(part.headers["content-disposition"]);
    const auto name = disposition.find("name");
    if (name == disposition.end())
      throw MalformedForm("one of its parts has no name in a Content-Disposition header");
    if (media_type(part.headers["content-type"]) != "multipart/mixed") {
      add(name->second, part);
      continue;
    }
    // Older clients send several files for one field as a nested multipart/mixed body.
    for (const std::string_view inner : split_at_boundaries(part.headers["content-type"], part.content)) {
      BodyPart file = parse_body_part(inner);
      add(name->second, file);
    }
  }
  return form;
}

std::vector<Part> parse_url_encoded(std::string_view body) {
  const auto decoded = [](std::string_view text) { return percent_decoded(replace_all(text, "+", " ")); };
  std::vector<Part> form;
  // A body that was read from a file may end in a line break.
  for (body = body.substr(0, body.find_last_not_of(kLineEnd) + 1); !body.empty();
       body.remove_prefix(std::min<size_t>(1, body.size()))) {
    std::string_view field = take_until(body, "&");
    if (field.empty()) continue;
    const std::string_view name = take_until(field, "=");
    add_part(form, {decoded(name), "", decoded(field.substr(field.empty() ? 0 : 1))});
  }
  return form;
}

Fields parse_cookies(std::string_view header) {
  Fields cookies;
  for (const std::string_view cookie : split(header, ';')) {
    if (const size_t equals = cookie.find('='); equals != std::string_view::npos)
      cookies.emplace(trim(cookie.substr(0, equals)), trim(cookie.substr(equals + 1)));
  }
  return cookies;
}

}  // namespace judge::http

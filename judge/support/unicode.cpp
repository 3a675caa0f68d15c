#include "judge/support/unicode.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "judge/support/text.h"

namespace judge {
namespace {

struct Character {
  char32_t code;
  size_t length;  // zero if ill-formed
};

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return {};
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation(byte)) return {};
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
  if (code < kSmallest.at(length) || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return {};
  return {code, length};
}

void append_utf8(std::string& text, char32_t code) {
  const unsigned extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> kLead{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLead.at(extra) | code >> (6 * extra));
  for (unsigned i = extra; i-- > 0;) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](size_t at) -> char32_t {
    const unsigned first = static_cast<unsigned char>(bytes[at]);
    const unsigned second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8U | second : second << 8U | first;
  };
  std::string text;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00U) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
    }
    append_utf8(text, code);
  }
  return text;
}

bool steers_terminal(char32_t code) {
  return (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0) ||
         (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  std::string converted;
  if (big_endian || bytes.starts_with("\xFF\xFE")) {
    converted = from_utf16(bytes, big_endian);
    bytes = converted;
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  return replace_all(bytes, contains(bytes, "\n") ? "\r\n" : "\r", "\n");
}

std::optional<size_t> find_invalid_utf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const size_t length = first_character(text.substr(at)).length;
    if (length == 0) return at;
    at += length;
  }
  return std::nullopt;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    const std::string_view bytes = text.substr(0, std::max<size_t>(character.length, 1));
    if (character.length > 0 && !steers_terminal(character.code)) {
      result += bytes;
    } else {
      for (const char byte : bytes) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    text.remove_prefix(bytes.size());
  }
  return result;
}

std::string printable_line(std::string_view text) {
  return replace_all(replace_all(printable(text), "\n", "\\n"), "\t", "\\t");
}

std::string shortened(std::string_view text, size_t most) {
  if (text.size() <= most) return std::string(text);
  for (int steps = 0; steps < 3 && most > 0 && is_continuation(text[most]); ++steps) --most;
  return std::string(text.substr(0, most)) + "...";
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 60;
  return "'" + printable_line(shortened(text, kLongest)) + "'";
}

std::string from_latin1(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) append_utf8(text, static_cast<unsigned char>(c));
  return text;
}

std::string decode_unless_binary(std::string bytes) {
  const bool wide = bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE");
  const bool plain = bytes.find('\r') == std::string::npos && !bytes.starts_with(kByteOrderMark);
  if (!wide && (plain || bytes.find('\0') != std::string::npos)) return bytes;
  return decode_text(bytes);
}

}  // namespace judge

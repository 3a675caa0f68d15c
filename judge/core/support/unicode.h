#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// Text as an editor saved it, made plain: UTF-16 becomes UTF-8, a byte order mark goes, and CRLF (or CR, in
// a file without LF) becomes LF. Other bytes stay as they are.
std::string decode_text(std::string_view bytes);
// The same, but bytes with a NUL among them are left alone, unless they are UTF-16.
std::string decode_unless_binary(std::string bytes);

// Each byte as the character of that number, in UTF-8.
std::string from_latin1(std::string_view bytes);

// As Excel saves "CSV" in the Americas and western Europe.
std::string from_windows_1252(std::string_view bytes);

// Its words in lower case and without accents, to compare names by. Bytes that are not UTF-8 stay as they
// are.
std::vector<std::string> normalized_words(std::string_view text);

// The offset of the first byte that is not part of well-formed UTF-8.
std::optional<size_t> find_invalid_utf8(std::string_view text);

// Valid UTF-8 that cannot steer a terminal: control characters other than newline and tab, direction
// overrides and ill-formed bytes are written as \xNN.
std::string printable(std::string_view text);

// As printable, and with newlines and tabs escaped too.
std::string printable_line(std::string_view text);

// At most about `most` bytes from the start of `text`, cut between characters, with "..." if cut.
std::string truncated(std::string_view text, size_t most);

// A short printable excerpt in single quotes, for a message.
std::string quote(std::string_view text);

}  // namespace judge

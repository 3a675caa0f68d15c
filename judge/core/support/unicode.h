#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// Normalises text as an editor saved it: UTF-16 becomes UTF-8, a byte order mark is removed, and CRLF (or CR,
// in a file without LF) becomes LF. Other bytes are unchanged.
std::string decode_text(std::string_view bytes);
// Works like decode_text(), but returns binary data unchanged. Data is binary if it contains a NUL and is not
// UTF-16.
std::string decode_unless_binary(std::string bytes);

// Converts Latin-1 to UTF-8: each byte becomes the character with that code point.
std::string from_latin1(std::string_view bytes);

// Converts Windows-1252 to UTF-8. Excel saves "CSV" in that encoding in the Americas and western Europe.
std::string from_windows_1252(std::string_view bytes);

// Removes accents, and replaces ligatures and the like by plain letters. Bytes that are not UTF-8 are
// unchanged.
std::string without_accents(std::string_view text);

// Splits the text into words in lower case and without accents, for comparing people's names. Bytes that are
// not UTF-8 are unchanged.
std::vector<std::string> normalized_words(std::string_view text);

// Returns the offset of the first byte that is not part of well-formed UTF-8, or nullopt if all are.
std::optional<size_t> find_invalid_utf8(std::string_view text);

// Returns the text as valid UTF-8 that is safe to print on a terminal. Control characters other than newline
// and tab, direction overrides and ill-formed bytes are written as \xNN.
std::string printable(std::string_view text);

// Works like printable(), and also escapes newlines and tabs.
std::string printable_line(std::string_view text);

// Returns the text if it fits in `max_bytes`. Otherwise cuts it between characters, at or just before
// `max_bytes`, and appends "...".
std::string truncated(std::string_view text, size_t max_bytes);

// Returns the start of the text, made printable and put in single quotes, for use in a message.
std::string quote(std::string_view text);

}  // namespace judge

#pragma once

#include "judge/commands/serve/contest/events.h"
#include "judge/core/support/yaml.h"

namespace judge::contest {

// Changes the settings that a mapping names, by the keys of contest.yaml. A value that is empty or null takes
// one away. Other keys are passed over. Throws UserError.
void change_settings(Settings& settings, const Yaml& given);

// What its keys say, to be kept as Settings::file.
std::map<std::string, std::string> values_in(const Yaml& file);
// Changes only what has been edited in the file since the settings last had it. Throws UserError.
void take_edits(Settings& settings, const Yaml& file);

// Null if the key is missing, or its value is empty or null. Case, and hyphens for underscores, do not
// matter.
const Yaml* value_of(const Yaml& mapping, std::string_view key);

// A key in lower case, with underscores for hyphens.
std::string plain_key(const Yaml& key);

// All three throw UserError.
Milliseconds length_in(const Yaml& value);
Time time_in(const Yaml& value);
// The value is a time, or is written as in "+4:00:00".
Milliseconds time_since_start(const Yaml& value, const std::optional<Time>& start);

// Whether the Contest API allows it: up to 36 letters, digits, '_', '.' and '-'.
bool is_api_id(std::string_view text);
// Throws UserError unless it is.
const std::string& api_id(const Yaml& value);

// The entry's value for a key, as plain_name() gives it. Empty if there is none.
std::string text_at(const Yaml& entry, std::string_view key);
// Throws UserError if the entry has neither key.
const Yaml& required_value(const Yaml& entry, std::string_view key, std::string_view older_key = "");

// As one printable line. Throws UserError if it is longer than 200 bytes.
std::string plain_name(const Yaml& value);

}  // namespace judge::contest

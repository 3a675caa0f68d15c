#pragma once

#include "judge/contest/events.h"
#include "judge/support/yaml.h"

namespace judge::contest {

// Changes the settings that a mapping names, by the keys of contest.yaml. A value that is empty or null takes
// one away. Returns the other keys. Throws UserError.
std::vector<Yaml> change_settings(Settings& settings, const Yaml& given);

// What its keys say, to be kept as Settings::file.
std::map<std::string, std::string> values_in(const Yaml& file);
// Changes only what has been edited in the file since the settings last had it. Throws UserError.
void take_edits(Settings& settings, const Yaml& file);

// Null if the key is missing, or its value is empty or null. Case, and hyphens for underscores, do not
// matter.
const Yaml* value_of(const Yaml& mapping, std::string_view key);

// Whether the Contest API allows it: up to 36 letters, digits, '_', '.' and '-'.
bool is_api_id(std::string_view text);
// Throws UserError unless it is.
const std::string& api_id(const Yaml& value);

// As one printable line. Throws UserError if it is longer than 200 bytes.
std::string plain_name(const Yaml& value);

}  // namespace judge::contest

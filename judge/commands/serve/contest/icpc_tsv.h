#pragma once

// Reads accounts.tsv, teams.tsv and groups.tsv, as the ICPC's registration system and PC^2 write them.

#include <optional>

#include "judge/core/support/yaml.h"

namespace judge::contest {

// Parses a file of the given kind ("accounts", "teams" or "groups"). Each row becomes a mapping with the keys
// of the JSON file that newer packages have instead. A team's account also gets the number in its username as
// `team_number`, and a team gets `organization_name` and `organization_formal_name`. Throws UserError.
std::vector<Yaml> parse_icpc_tsv(const std::string& kind, std::string_view bytes, const std::string& file);

// Returns "accounts", "teams" or "groups" if the file's first line or its columns show it to be that ICPC
// file, and otherwise nothing.
std::optional<std::string> icpc_tsv_kind(std::string_view bytes);

}  // namespace judge::contest

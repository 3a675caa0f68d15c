#pragma once

// accounts.tsv, teams.tsv and groups.tsv, as the ICPC's registration system and PC^2 write them.

#include <optional>

#include "judge/core/support/yaml.h"

namespace judge::contest {

// The rows of the file of that kind ("accounts", "teams" or "groups"), as mappings with the keys of the JSON
// file that has replaced it. A team's account gets the number in its username as `team_number`, and a team
// gets `organization_name` and `organization_formal_name`. Throws UserError.
std::vector<Yaml> parse_icpc_tsv(const std::string& kind, std::string_view bytes, const std::string& file);

// Which of those kinds a file is, going by its first line or by its columns. Empty if it is none.
std::optional<std::string> icpc_tsv_kind(std::string_view bytes);

}  // namespace judge::contest

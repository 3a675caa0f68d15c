#pragma once

// This file upgrades the tables of a result store from each earlier version to the next.

#include "judge/service/store/database.h"

namespace judge {

// Upgrades the tables from `version` to the current version. Call it inside a transaction. `folder` holds the
// reports that go with the store, if there are any.
void upgrade_tables(Database& database, int version, const fs::path& folder);

// Returns whether nothing has been written to a store of version 1 or 2 since it was created.
bool is_blank(Database& database);

}  // namespace judge

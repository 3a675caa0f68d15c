#pragma once

// How each version of the result store follows from the one before.

#include "judge/service/store/database.h"

namespace judge {

// Brings the tables from `version` to the current one. It belongs in a transaction. `folder` has the reports
// that go with the store, if any.
void upgrade_tables(Database& database, int version, const fs::path& folder);

// Whether a store of version 1 or 2 is just as it was created, with nothing written to it since.
bool is_blank(Database& database);

}  // namespace judge

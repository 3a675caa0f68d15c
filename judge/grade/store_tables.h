#pragma once

// The result store's tables, and how each version follows from the one before.

#include "judge/grade/database.h"
#include "judge/grade/download.h"

namespace judge {

// The name under which the table of options has the names of the problems.
constexpr const char* kProblemsOption = "PROBLEM";

constexpr int kStoreVersion = 3;
constexpr int kApplicationId = 0x4A554447;  // "JUDG"

// These belong in a transaction.

// Those of version 1, in an empty database.
void create_tables(Database& database);
// From `version` to the current one. `folder` has the reports that go with it, if any.
void upgrade_tables(Database& database, int version, const fs::path& folder);

// Whether a store of version 1 or 2 is just as it was created, with nothing written to it since.
bool is_blank(Database& database);

// Unless the latest run is the same. `contents` is asked only for files that are new.
void insert_run(Database& database, const std::string& command, const std::vector<HandIn>& hand_ins,
                const std::function<std::string(const SubmittedFile&)>& contents);

}  // namespace judge

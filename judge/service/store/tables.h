#pragma once

// The result store's tables. migrations/ brings earlier versions up to them.

#include "judge/service/store/database.h"
#include "judge/service/store/hand_in.h"

namespace judge {

// The name under which the table of options has the names of the problems.
constexpr const char* kProblemsOption = "PROBLEM";

constexpr int kStoreVersion = 3;
constexpr int kApplicationId = 0x4A554447;  // "JUDG"

// These belong in a transaction.

// Creates the tables of the current version in an empty database.
void create_tables(Database& database);
// Records a grading run, unless it equals the latest one. `contents` is asked only for files that are new.
void insert_run(Database& database, const std::string& command, const std::vector<HandIn>& hand_ins,
                const std::function<std::string(const SubmittedFile&)>& contents);

}  // namespace judge

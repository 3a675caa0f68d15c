#pragma once

#include <fmt/core.h>

#include "judge/grade/store_tables.h"

namespace judge::test {

// Replaces a store by one with the same results, as release 1 would have written it.
inline void make_store_of_version_1(const fs::path& folder) {
  fs::rename(folder / "results.sqlite", folder / "new.sqlite");
  Database database(folder / "results.sqlite", true);
  create_tables(database);
  database.query("PRAGMA user_version = 1");
  database.query("ATTACH ? AS new", {(folder / "new.sqlite").native()});
  for (const char* table : {"results", "reported", "gradebooks"})
    database.query(fmt::format("INSERT INTO main.{0} SELECT * FROM new.{0}", table));
}

}  // namespace judge::test

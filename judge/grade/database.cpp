#include "judge/grade/database.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <cstring>

#include "judge/support/error.h"
#include "judge/support/fd.h"

namespace judge {

Database::Database(const fs::path& file, bool create) : file_(file), connection_(nullptr, sqlite3_close) {
  // If this fails, so does SQLite, which then says why.
  if (create) Fd(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)).reset();
  sqlite3* opened = nullptr;
  // A relative name could be taken for a URI. With unix-excl the log needs no shared memory, which a network
  // drive does not have.
  const int status = sqlite3_open_v2(fs::absolute(file).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), "unix-excl");
  connection_.reset(opened);
  check(status);
  constexpr int kPatienceMilliseconds = 2000;
  sqlite3_busy_timeout(opened, kPatienceMilliseconds);
}

std::vector<Database::Row> Database::query(const std::string& sql,
                                           const std::vector<std::string_view>& values) {
  if (!statements_.contains(sql)) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr));
    statements_.try_emplace(sql, prepared, sqlite3_finalize);
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(statements_.at(sql).get(),
                                                                        sqlite3_reset);
  for (int place = 0; const std::string_view value : values) {
    check(sqlite3_bind_text64(statement.get(), ++place, value.empty() ? "" : value.data(), value.size(),
                              nullptr, SQLITE_UTF8));
  }
  std::vector<Row> rows;
  int status = SQLITE_OK;
  while ((status = sqlite3_step(statement.get())) == SQLITE_ROW) {
    Row& row = rows.emplace_back();
    for (int column = 0; column < sqlite3_column_count(statement.get()); ++column) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement.get(), column));
      row.emplace_back(text != nullptr ? text : "",
                       static_cast<size_t>(sqlite3_column_bytes(statement.get(), column)));
    }
  }
  if (status != SQLITE_DONE) check(status);
  return rows;
}

void Database::transact(const std::function<void()>& work) {
  query("BEGIN");
  try {
    work();
    query("COMMIT");
  } catch (...) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

int Database::checkpoint() {
  int pages = 0;
  sqlite3_wal_checkpoint_v2(connection_.get(), "main", SQLITE_CHECKPOINT_PASSIVE, &pages, nullptr);
  return pages;
}

bool Database::sync_main_file() {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  return file != nullptr && file->pMethods->xSync(file, SQLITE_SYNC_NORMAL) == SQLITE_OK;
}

void Database::copy_to(const fs::path& file, const std::function<void()>& between) {
  constexpr int kPagesAtOnce = 256;
  const Database copy(file, true);
  const std::unique_ptr<sqlite3_backup, int (*)(sqlite3_backup*)> backup(
      sqlite3_backup_init(copy.connection_.get(), "main", connection_.get(), "main"), sqlite3_backup_finish);
  int status = backup ? SQLITE_OK : SQLITE_NOMEM;
  for (; status == SQLITE_OK; between()) status = sqlite3_backup_step(backup.get(), kPagesAtOnce);
  if (status != SQLITE_DONE)
    throw JudgeError(fmt::format("cannot write {}: {}", file.native(), sqlite3_errstr(status)));
}

void Database::fail_as_damaged(std::string_view cause) const {
  throw UserError({file_},
                  fmt::format("the result store is damaged ({}). It and the reports are left as they are. "
                              "Restore a copy of it, or move it away to judge everything again",
                              cause));
}

void Database::check(int status) const {
  if (status == SQLITE_OK) return;
  std::string cause = sqlite3_errmsg(connection_.get());
  // With fixed statements, a plain error means that a table or a column is gone.
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR) fail_as_damaged(cause);
  if (status == SQLITE_BUSY) throw UserError({file_}, "another program has the result store open");
  const int system = sqlite3_system_errno(connection_.get());
  if (status == SQLITE_FULL) cause = "the disk is full";
  if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && system != 0)
    cause = system == ENOSPC ? "the disk is full" : std::strerror(system);
  throw JudgeError(
      fmt::format("cannot use {}: {}. The results stored so far are kept, and the same command "
                  "goes on from them",
                  file_.native(), cause));
}

}  // namespace judge

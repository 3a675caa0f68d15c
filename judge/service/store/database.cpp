#include "judge/service/store/database.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <cstring>

#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"

namespace judge {

Database::Database(const fs::path& file, bool create) : file_(file) {
  constexpr int kBusyTimeoutMilliseconds = 2000;
  // The file is created here to give it mode 0600. If that fails, SQLite fails too and reports the reason.
  if (create) Fd(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)).reset();
  try {
    // The path is made absolute, because SQLite could take a relative name for a URI. With the unix-excl VFS
    // the write-ahead log needs no shared memory, which network drives do not support.
    connection_ = std::make_unique<SQLite::Database>(
        fs::absolute(file).native(), SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0),
        kBusyTimeoutMilliseconds, "unix-excl");
  } catch (const SQLite::Exception& error) {
    fail(error);
  }
}

Database::~Database() = default;

std::vector<Database::Row> Database::query(const std::string& sql,
                                           const std::vector<std::string_view>& values) {
  std::unique_ptr<SQLite::Statement>& statement = statements_[sql];
  try {
    if (!statement) statement = std::make_unique<SQLite::Statement>(*connection_, sql);
    int placeholder = 0;
    for (const std::string_view value : values) statement->bind(++placeholder, std::string(value));
    std::vector<Row> rows;
    while (statement->executeStep()) {
      Row& row = rows.emplace_back();
      for (int column = 0; column < statement->getColumnCount(); ++column)
        row.push_back(statement->getColumn(column).getString());
    }
    statement->reset();
    statement->clearBindings();
    return rows;
  } catch (const SQLite::Exception& error) {
    if (statement) statement->tryReset();
    fail(error);
  }
}

void Database::transact(const std::function<void()>& work) try {
  SQLite::Transaction transaction(*connection_);
  work();
  transaction.commit();
} catch (const SQLite::Exception& error) {
  fail(error);
}

int Database::checkpoint() {
  int pages = 0;
  sqlite3_wal_checkpoint_v2(connection_->getHandle(), "main", SQLITE_CHECKPOINT_PASSIVE, &pages, nullptr);
  return pages;
}

bool Database::sync_main_file() {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection_->getHandle(), "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void*>(&file));
  return file != nullptr && file->pMethods->xSync(file, SQLITE_SYNC_NORMAL) == SQLITE_OK;
}

void Database::copy_to(const fs::path& file, const std::function<void()>& between_steps) {
  constexpr int kPagesAtOnce = 256;
  const Database copy(file, true);
  try {
    SQLite::Backup backup(*copy.connection_, *connection_);
    while (backup.executeStep(kPagesAtOnce) != SQLITE_DONE) between_steps();
  } catch (const SQLite::Exception& error) {
    copy.fail(error);
  }
}

void Database::fail_as_damaged(std::string_view cause) const {
  throw UserError({file_},
                  fmt::format("the result store is damaged ({}). It and the reports are left as they are. "
                              "Restore a copy of it, or move it away to judge everything again",
                              cause));
}

void Database::fail(const SQLite::Exception& error) const {
  const int status = error.getErrorCode() & 0xff;
  // The judge's statements are fixed and valid, so SQLITE_ERROR means that a table or a column is missing.
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR)
    fail_as_damaged(error.what());
  if (status == SQLITE_BUSY) throw UserError({file_}, "another program has the result store open");
  const auto message = [&](std::string_view cause) {
    return fmt::format(
        "cannot use {}: {}. The results stored so far are kept, and running the same command again continues "
        "from them",
        file_.native(), cause);
  };
  const bool is_from_system = connection_ && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN);
  const int system_errno = is_from_system ? sqlite3_system_errno(connection_->getHandle()) : 0;
  if (status == SQLITE_FULL || system_errno == ENOSPC) throw ShortageError(message("the disk is full"));
  throw JudgeError(message(system_errno != 0 ? std::strerror(system_errno) : error.what()));
}

}  // namespace judge

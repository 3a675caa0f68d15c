#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/core/support/files.h"

namespace SQLite {
class Database;
class Exception;
class Statement;
}  // namespace SQLite

namespace judge {

// A connection to an SQLite database. It wraps SQLiteCpp, caches prepared statements, and turns failures into
// the judge's errors: UserError for a damaged file, ShortageError for a full disk, and JudgeError for
// anything else. It is not thread-safe.
class Database : boost::noncopyable {
 public:
  using Row = std::vector<std::string>;

  // Opens the file and locks other processes out of it. A file that is created here is readable only by its
  // owner, and so are the logs that SQLite keeps beside it.
  Database(const fs::path& file, bool create);
  ~Database();

  // Runs one statement with `values` bound to its `?` placeholders, and returns its rows. NULL is returned as
  // an empty string.
  std::vector<Row> query(const std::string& sql, const std::vector<std::string_view>& values = {});
  // Runs `work` in a transaction, which is rolled back if `work` throws.
  void transact(const std::function<void()>& work);

  // Copies the write-ahead log into the main file, as far as readers allow, and returns the number of pages
  // in the log. If that fails, as on a full disk, nothing is lost: the log keeps its contents for the next
  // call.
  int checkpoint();
  // Flushes the main database file to the disk, and returns whether that succeeded.
  [[nodiscard]] bool sync_main_file();

  // Copies the database to a new file, a few pages at a time. `between_steps` is called after each step, and
  // may let other threads use the database.
  void copy_to(const fs::path& file, const std::function<void()>& between_steps);

  [[noreturn]] void fail_as_damaged(std::string_view cause) const;

 private:
  [[noreturn]] void fail(const SQLite::Exception& error) const;

  fs::path file_;
  std::unique_ptr<SQLite::Database> connection_;
  std::map<std::string, std::unique_ptr<SQLite::Statement>> statements_;
};

}  // namespace judge

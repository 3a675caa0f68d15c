#pragma once

// The result store's connection. SQLiteCpp does the work; this keeps statements prepared, and turns failures
// into the judge's errors.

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

// Not for several threads at once. A damaged file throws UserError, a full disk ShortageError, and any other
// failure JudgeError.
class Database : boost::noncopyable {
 public:
  using Row = std::vector<std::string>;

  // Keeps other processes out of the file. One that is created can be read only by its owner, and so can the
  // logs that SQLite keeps beside it.
  Database(const fs::path& file, bool create);
  ~Database();

  // Runs one statement, whose `?` stand for the values. NULL comes back as empty text.
  std::vector<Row> query(const std::string& sql, const std::vector<std::string_view>& values = {});
  // All of the work, or none of it.
  void transact(const std::function<void()>& work);

  // Copies the write-ahead log into the main file, as far as readers allow, and returns the number of pages
  // in the log. If that fails, as on a full disk, nothing is lost: the log keeps its contents for the next
  // call.
  int checkpoint();
  // Whether all that was written to the main file is now on the disk.
  [[nodiscard]] bool sync_main_file();

  // Copies it to a new file, a piece at a time. `between` may let others use the database meanwhile.
  void copy_to(const fs::path& file, const std::function<void()>& between);

  [[noreturn]] void fail_as_damaged(std::string_view cause) const;

 private:
  [[noreturn]] void fail(const SQLite::Exception& error) const;

  fs::path file_;
  std::unique_ptr<SQLite::Database> connection_;
  std::map<std::string, std::unique_ptr<SQLite::Statement>> statements_;
};

}  // namespace judge

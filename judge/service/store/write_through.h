#pragma once

// Transactions that are safe from a power cut, and also in the main file of the database, when they return.
//
// SQLite commits to its write-ahead log. A checkpoint after each commit would bring the main file up to date,
// but waits for the disk three times instead of once. A plain copy of the main file needs no such waiting: it
// sees what was written at once. So this copies the log into the main file without waiting. That is safe for
// as long as the log is kept, as SQLite replays all of it after a crash. SQLite would reuse a log that has
// been copied, unless a reader still looks at it, so a second connection holds a read transaction open. When
// the log has grown long, the main file is flushed to the disk and the reader lets go.

#include "judge/service/store/database.h"

namespace judge {

// Not for several threads at once.
class WriteThrough : boost::noncopyable {
 public:
  // The database must be in WAL mode, and outlive this. Its other writes do not wait for the disk: a power
  // cut may lose the last of them, but damages nothing.
  WriteThrough(Database& database, fs::path file);
  ~WriteThrough() { release_log(); }

  // For now and then.
  void commit(const std::function<void()>& work);
  // For a stream of transactions. Each has to change the database, or the reader would hold nothing.
  void commit_quickly(const std::function<void()>& work);

 private:
  void commit_to_log(const std::function<void()>& work);
  void release_log();

  Database& database_;
  fs::path file_;
  std::optional<Database> reader_;  // while the main file has changes that may not be on the disk
};

}  // namespace judge

#pragma once

// WriteThrough commits transactions so that, when the call returns, they both survive a power cut and are in
// the main file of the database. A plain copy of the main file is then complete.
//
// SQLite commits to its write-ahead log. A normal checkpoint after each commit would bring the main file up
// to date, but it waits for the disk three times instead of once. A plain copy of the main file needs no such
// wait, because it sees unflushed writes at once. So commit_quickly() copies the log into the main file
// without flushing it.
//
// That is safe as long as the log is kept, because SQLite replays the whole log after a crash. SQLite reuses
// a log that has been checkpointed unless a reader still needs it, so a second connection holds a read
// transaction open. When the log has grown long, the main file is flushed to the disk and that read
// transaction is ended.

#include "judge/service/store/database.h"

namespace judge {

// Commits transactions to both the write-ahead log and the main file. It is not thread-safe.
class WriteThrough : boost::noncopyable {
 public:
  // The database must be in WAL mode, and must outlive this object. Writes that bypass this class do not wait
  // for the disk, so a power cut may lose the latest of them, but cannot damage the database.
  WriteThrough(Database& database, fs::path file);
  ~WriteThrough() { release_log(); }

  // Commits a transaction and does a normal checkpoint. Use it for occasional writes.
  void commit(const std::function<void()>& work);
  // Commits a transaction with only one wait for the disk. Use it for frequent writes. `work` has to change
  // the database, or the read transaction would not keep the log from being reused.
  void commit_quickly(const std::function<void()>& work);

 private:
  void commit_to_log(const std::function<void()>& work);
  void release_log();

  Database& database_;
  fs::path file_;
  // The connection that keeps the log from being reused. It exists while the main file has changes that may
  // not be on the disk.
  std::optional<Database> reader_;
};

}  // namespace judge

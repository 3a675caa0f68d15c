#include "judge/service/store/write_through.h"

namespace judge {

WriteThrough::WriteThrough(Database& database, fs::path file) : database_(database), file_(std::move(file)) {
  database_.query("PRAGMA synchronous = NORMAL");
  database_.checkpoint();
}

void WriteThrough::commit_to_log(const std::function<void()>& work) {
  database_.query("PRAGMA synchronous = FULL");
  database_.transact(work);
  database_.query("PRAGMA synchronous = NORMAL");
}

void WriteThrough::release_log() {
  if (reader_ && database_.sync_main_file()) reader_.reset();
}

void WriteThrough::commit(const std::function<void()>& work) {
  commit_to_log(work);
  release_log();
  database_.checkpoint();
}

void WriteThrough::commit_quickly(const std::function<void()>& work) {
  constexpr int kMaxLogPages = 1000;
  commit_to_log(work);
  try {
    // The read transaction is restarted at the end of the log, because a checkpoint cannot go past an open
    // reader.
    if (reader_) reader_->query("COMMIT");
    if (!reader_) reader_.emplace(file_, false);
    reader_->query("BEGIN");
    reader_->query("SELECT 1 FROM sqlite_master LIMIT 1");
  } catch (const std::runtime_error&) {
    // The work is already committed, so this function must not fail. If the reader cannot be opened, as when
    // file descriptors run out, it falls back to a normal checkpoint.
    release_log();
    database_.checkpoint();
    return;
  }
  database_.query("PRAGMA synchronous = OFF");
  const int log_pages = database_.checkpoint();
  database_.query("PRAGMA synchronous = NORMAL");
  if (log_pages > kMaxLogPages) release_log();
}

}  // namespace judge

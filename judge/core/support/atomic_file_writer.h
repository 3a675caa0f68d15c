#pragma once

#include "judge/core/support/fd.h"
#include "judge/core/support/files.h"

namespace judge {

// Writes one of the user's files piece by piece, under a temporary name. The file at `path` is replaced only
// on commit(). Only one process may be writing to a given path at a time. The methods throw JudgeError.
class AtomicFileWriter : boost::noncopyable {
 public:
  // The umask applies to the permissions.
  explicit AtomicFileWriter(fs::path path, mode_t permissions = 0666);
  ~AtomicFileWriter();

  void write(std::string_view bytes);
  // Flushes and closes the temporary file, so that any write error is thrown before commit() is called.
  void close();
  // Closes the temporary file if it is still open, and renames it to the final path.
  void commit();

 private:
  void flush();
  [[noreturn]] void fail() const;

  fs::path path_;
  fs::path temporary_path_;
  Fd file_;
  std::string buffer_;
};

}  // namespace judge

#pragma once

#include "judge/core/support/fd.h"
#include "judge/core/support/files.h"

namespace judge {

// One of the user's files, written piece by piece. It replaces the old one on commit(), and not before. Only
// one process may be writing a file of this name. Throws JudgeError.
class AtomicFileWriter : boost::noncopyable {
 public:
  // The umask applies to the permissions.
  explicit AtomicFileWriter(fs::path path, mode_t permissions = 0666);
  ~AtomicFileWriter();

  void write(std::string_view bytes);
  // Gets any error that writing can give.
  void close();
  void commit();

 private:
  void flush();
  [[noreturn]] void fail() const;

  fs::path path_;
  fs::path partial_;
  Fd file_;
  std::string pending_;
};

}  // namespace judge

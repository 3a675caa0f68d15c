#include "judge/core/support/atomic_file_writer.h"

#include <fcntl.h>

#include "judge/core/support/error.h"

namespace judge {

// The temporary name is not random, so that the leftover of a killed process is replaced and leftovers do not
// pile up.
AtomicFileWriter::AtomicFileWriter(fs::path path, mode_t permissions)
    : path_(std::move(path)),
      temporary_path_(path_.parent_path() / ("." + path_.filename().native() + ".partial")) {
  ::unlink(temporary_path_.c_str());
  file_ = Fd(::open(temporary_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions));
  if (!file_) fail();
}

AtomicFileWriter::~AtomicFileWriter() {
  if (!temporary_path_.empty()) ::unlink(temporary_path_.c_str());
}

void AtomicFileWriter::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= kib(256).bytes) flush();
}

void AtomicFileWriter::flush() {
  if (!write_all(file_.get(), buffer_)) fail();
  buffer_.clear();
}

void AtomicFileWriter::close() {
  if (!file_) return;
  flush();
  // A network drive reports a full disk only on close(). Fd ignores that result, so close a duplicate here.
  if (::close(::dup(file_.get())) != 0) fail();
  file_.reset();
}

void AtomicFileWriter::commit() {
  close();
  if (::rename(temporary_path_.c_str(), path_.c_str()) != 0) fail();
  temporary_path_.clear();
}

void AtomicFileWriter::fail() const { throw_system_error("cannot write " + path_.native()); }

}  // namespace judge

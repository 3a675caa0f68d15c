#include "judge/core/support/atomic_file_writer.h"

#include <fcntl.h>

#include "judge/core/support/error.h"

namespace judge {

// The name is fixed, so that what a killed process left is replaced rather than added to.
AtomicFileWriter::AtomicFileWriter(fs::path path, mode_t permissions)
    : path_(std::move(path)), partial_(path_.parent_path() / ("." + path_.filename().native() + ".partial")) {
  ::unlink(partial_.c_str());
  file_ = Fd(::open(partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions));
  if (!file_) fail();
}

AtomicFileWriter::~AtomicFileWriter() {
  if (!partial_.empty()) ::unlink(partial_.c_str());
}

void AtomicFileWriter::write(std::string_view bytes) {
  pending_ += bytes;
  if (pending_.size() >= kib(256).bytes) flush();
}

void AtomicFileWriter::flush() {
  if (!write_all(file_.get(), pending_)) fail();
  pending_.clear();
}

void AtomicFileWriter::close() {
  if (!file_) return;
  flush();
  // A network drive tells of a full disk only when the file is closed.
  if (::close(::dup(file_.get())) != 0) fail();
  file_.reset();
}

void AtomicFileWriter::commit() {
  close();
  if (::rename(partial_.c_str(), path_.c_str()) != 0) fail();
  partial_.clear();
}

void AtomicFileWriter::fail() const { throw_system_error("cannot write " + path_.native()); }

}  // namespace judge

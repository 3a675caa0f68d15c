#pragma once

#include <functional>
#include <list>
#include <map>

#include "judge/core/support/units.h"

namespace judge::http {

// Limits the total memory of all request bodies, in such a way that no sender can lock the others out. When
// there is no room, an upload that is still being received is dropped: the oldest upload of the sender who
// holds the most memory. This class is not thread-safe.
class UploadBudget {
 public:
  // The body of one request, with the number of bytes that have been received.
  struct Upload {
    std::string sender;
    size_t size = 0;
    // Aborts the upload and frees its memory. It is null once the whole body has arrived, or has been
    // dropped.
    std::function<void()> drop;
    Stopwatch age;
  };
  using Handle = std::list<Upload>::iterator;

  // Registers a new, empty upload. The caller must close() it.
  Handle open(std::string sender, std::function<void()> drop);
  // Drops other uploads until `upload` could grow by `extra_bytes`. Returns false if that is not possible.
  bool make_room(Handle upload, size_t extra_bytes);
  // Counts `extra_bytes` more for `upload`. Returns false, and counts nothing, if no room can be made.
  bool grow(Handle upload, size_t extra_bytes);
  void close(Handle upload);

 private:
  void release_bytes(Upload& upload);

  // The open uploads, oldest first.
  std::list<Upload> uploads_;
  // The number of bytes that each sender holds.
  std::map<std::string, size_t> bytes_by_sender_;
  size_t total_bytes_ = 0;
};

}  // namespace judge::http

#pragma once

#include <functional>
#include <list>
#include <map>

#include "judge/core/support/units.h"

namespace judge::http {

// Limits the memory that the bodies of requests take up together, so that no sender can keep the others out.
// When there is no room, an upload that is still being received makes way: the oldest one of the sender who
// holds the most. Not for several threads.
class UploadBudget {
 public:
  struct Upload {
    std::string sender;
    size_t size = 0;
    // Ends the upload and frees its memory. Null once the whole body has arrived.
    std::function<void()> drop;
    Stopwatch age;
  };
  using Handle = std::list<Upload>::iterator;

  Handle open(std::string sender, std::function<void()> drop);
  // Drops other uploads until this one could grow by `more`. Returns false if it cannot.
  bool make_room(Handle upload, size_t more);
  // Returns false, and counts nothing, if there is no room.
  bool grow(Handle upload, size_t more);
  void close(Handle upload);

 private:
  void shrink_to_nothing(Upload& upload);

  std::list<Upload> uploads_;           // the oldest first
  std::map<std::string, size_t> held_;  // by sender
  size_t total_ = 0;
};

}  // namespace judge::http

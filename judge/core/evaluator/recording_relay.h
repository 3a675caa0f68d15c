#pragma once

#include "judge/core/evaluator/piped_process.h"
#include "judge/core/evaluator/transcript.h"

namespace judge {

// Copies bytes between a manager and one process of a solution, and records them in a transcript. It is meant
// for recording examples: it closes the connection once the conversation is too long to keep in full.
class RecordingRelay {
 public:
  // Both descriptors are ends of the manager's FIFOs, and must be non-blocking.
  RecordingRelay(Fd from_manager, Fd to_manager);

  // Returns the descriptors to give the process as its input and its output. Call it only once.
  std::pair<Fd, Fd> take_process_ends();
  // Forwards the bytes that have arrived from either side, without blocking.
  void relay();

  Transcript transcript;

 private:
  // One direction of the conversation. `pending` has been read from `source` but not yet written to `sink`.
  struct Direction {
    Transcript::Speaker speaker;
    Fd source;
    Fd sink;
    std::string pending;
  };

  void relay(Direction& direction);

  // The relay keeps the read end of the process's input open, so that writing to it never raises SIGPIPE.
  Pipe input_ = pipe_for_anyone();
  Pipe output_ = pipe_for_anyone();
  Direction to_process_;
  Direction to_manager_;
};

}  // namespace judge

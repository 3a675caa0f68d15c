#pragma once

#include "judge/core/evaluator/piped_process.h"
#include "judge/core/evaluator/transcript.h"

namespace judge {

// Stands between a manager and one process of a solution, and writes down what they say to each other. It is
// for examples: once the conversation is too long to keep whole, it cuts the connection.
class RecordingRelay {
 public:
  // Both are ends of the manager's FIFOs, opened without blocking.
  RecordingRelay(Fd from_manager, Fd to_manager);

  // Hands over the ends that the process gets as its input and its output.
  std::pair<Fd, Fd> take_process_ends();
  // Passes on what has arrived from either side. It never blocks.
  void relay();

  Transcript transcript;

 private:
  struct Direction {
    Transcript::Speaker speaker;
    Fd source;
    Fd sink;
    std::string pending;
  };

  void relay(Direction& direction);

  Pipe input_ = pipe_for_anyone();  // its reader stays open here, so that writing never raises SIGPIPE
  Pipe output_ = pipe_for_anyone();
  Direction to_process_;
  Direction to_manager_;
};

}  // namespace judge

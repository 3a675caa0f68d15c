#pragma once

// Bytes of any size on the server, under their hash, in chunks that fit its messages.

#include <functional>

#include "judge/service/queue/connection.h"
#include "judge/service/queue/protocol.h"

namespace judge::queue {

// The server does not have all of a file. It drops those that are a week old.
class LostFile : public JudgeError {
 public:
  LostFile() : JudgeError("the server has lost a file of this job") {}
};

// All calls throw QueueError.
struct ObjectStore {
  const Connection& connection;
  StreamNames channel;

  // Large content that the server has already is not loaded.
  void put(const Digest& digest, const std::function<Blob()>& load) const;
  [[nodiscard]] Digest put(const std::string& bytes) const;
  // Throws LostFile, or JudgeError if the server has it wrong.
  [[nodiscard]] std::string get(const Digest& digest) const;
};

}  // namespace judge::queue

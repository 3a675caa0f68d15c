#pragma once

// Bytes of any size on the server, under their hash, in chunks that fit its messages.

#include <functional>

#include "judge/queue/connection.h"
#include "judge/queue/protocol.h"

namespace judge::queue {

// All calls throw QueueError.
struct ObjectStore {
  const Connection& connection;
  Channel channel;

  // Large content that the server has already is not loaded.
  void put(const Digest& digest, const std::function<Blob()>& load) const;
  [[nodiscard]] Digest put(const std::string& bytes) const;
  // Throws JudgeError if the server does not have all of it, or has it wrong.
  [[nodiscard]] std::string get(const Digest& digest) const;
};

}  // namespace judge::queue

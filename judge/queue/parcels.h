#pragma once

// Bytes of any size on the server, under their hash, in chunks that fit its messages.

#include <functional>

#include "judge/queue/connection.h"
#include "judge/queue/protocol.h"

namespace judge::queue {

// The server does not have all of some content, or has it wrong.
class LostContent : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

// All calls throw Trouble.
struct Parcels {
  const Connection& connection;
  Channel channel;

  // Large content that the server has already is not loaded.
  void put(const Content& content, const std::function<std::string()>& load) const;
  [[nodiscard]] Content put(const std::string& bytes) const;
  // Throws LostContent.
  [[nodiscard]] std::string get(const Content& content) const;
};

}  // namespace judge::queue

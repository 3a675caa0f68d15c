#pragma once

#include <functional>

#include "judge/service/queue/connection.h"
#include "judge/service/queue/protocol.h"

namespace judge::queue {

// The error for a file that the server no longer has in full. The server deletes files after a week.
class LostFile : public JudgeError {
 public:
  LostFile() : JudgeError("the server has lost a file of this job") {}
};

// Stores files of any size on the NATS server, under their hashes, in chunks that fit into a message. Every
// method throws QueueError if a request to the server fails.
struct ObjectStore {
  const Connection& connection;
  StreamNames names;

  // Uploads a file. `load` is not called for a large file that the server already has.
  void put(const Digest& digest, const std::function<Blob()>& load) const;
  [[nodiscard]] Digest put(const std::string& bytes) const;
  // Downloads a file. Throws LostFile if a chunk is missing, and JudgeError if the contents do not match the
  // hash.
  [[nodiscard]] std::string get(const Digest& digest) const;
};

}  // namespace judge::queue

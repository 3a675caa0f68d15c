#include "judge/service/queue/object_store.h"

#include <algorithm>

#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge::queue {

// A chunk is named by its offset, so a file can still be read after the server's maximum message size has
// changed.
void ObjectStore::put(const Digest& digest, const std::function<Blob()>& load) const {
  if (digest.size == 0) return;
  // The server returns a chunk in Base64, and that larger form has to fit into a message too.
  const size_t chunk = std::clamp<size_t>(connection.max_message_size() / 2, 1, kib(256).bytes);
  const std::string completion_marker = names.files_subject(digest.hash + ".whole");
  if (digest.size > chunk && connection.last_stored(names.files_stream(), completion_marker)) return;
  const Blob bytes = load();
  for (size_t offset = 0; offset < bytes.size(); offset += chunk) {
    throw_if_interrupted();
    connection.store(names.files_subject(digest.hash + "." + std::to_string(offset)),
                     bytes.view().substr(offset, chunk));
    bytes.release();
  }
  if (digest.size > chunk) connection.store(completion_marker, "yes");
}

Digest ObjectStore::put(const std::string& bytes) const {
  Digest digest = Digest::of(bytes);
  put(digest, [&] { return bytes; });
  return digest;
}

std::string ObjectStore::get(const Digest& digest) const {
  constexpr Size kMaxObjectSize = gib(1);
  if (digest.size > kMaxObjectSize.bytes)
    throw JudgeError("a file on the queue is larger than the limit of " + to_text(kMaxObjectSize));
  if (!std::ranges::all_of(digest.hash, is_word_character))
    throw JudgeError("a file on the queue has a bad name");
  std::string bytes;
  while (bytes.size() < digest.size) {
    throw_if_interrupted();
    const std::optional<std::string> chunk = connection.last_stored(
        names.files_stream(), names.files_subject(digest.hash + "." + std::to_string(bytes.size())));
    if (!chunk || chunk->empty()) throw LostFile();
    bytes += *chunk;
  }
  if (hash_of({bytes}) != digest.hash) throw JudgeError("a file of this job was damaged on the queue server");
  return bytes;
}

}  // namespace judge::queue

#include "judge/service/queue/object_store.h"

#include <algorithm>

#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge::queue {

// A chunk is named by its offset, so it does not matter if the server's limit changes in between.
void ObjectStore::put(const Digest& digest, const std::function<Blob()>& load) const {
  if (digest.size == 0) return;
  // A chunk comes back in Base64, which has to fit too.
  const size_t chunk = std::clamp<size_t>(connection.max_message_size() / 2, 1, kib(256).bytes);
  const std::string whole = channel.files_subject(digest.hash + ".whole");
  if (digest.size > chunk && connection.last_stored(channel.files_stream(), whole)) return;
  const Blob bytes = load();
  for (size_t offset = 0; offset < bytes.size(); offset += chunk) {
    throw_if_interrupted();
    connection.store(channel.files_subject(digest.hash + "." + std::to_string(offset)),
                     bytes.view().substr(offset, chunk));
    bytes.release();
  }
  if (digest.size > chunk) connection.store(whole, "yes");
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
        channel.files_stream(), channel.files_subject(digest.hash + "." + std::to_string(bytes.size())));
    if (!chunk || chunk->empty()) throw LostFile();
    bytes += *chunk;
  }
  if (hash_of({bytes}) != digest.hash) throw JudgeError("a file of this job came damaged from the server");
  return bytes;
}

}  // namespace judge::queue

#include "judge/http/upload_budget.h"

#include <utility>

namespace judge::http {

UploadBudget::Handle UploadBudget::open(std::string sender, std::function<void()> drop) {
  return uploads_.insert(uploads_.end(), {std::move(sender), 0, std::move(drop)});
}

bool UploadBudget::make_room(Handle upload, size_t extra_bytes) {
  // A large upload has a lower limit on the total, so that it always leaves room for small ones.
  const bool is_large = upload->size + extra_bytes > kib(64).bytes;
  const size_t limit = (is_large ? mib(64) : mib(160)).bytes;
  // A sender can be an address that many people share, so a sender's own stalled uploads may be dropped too.
  constexpr std::chrono::seconds kStallTime(2);
  while (extra_bytes > 0 && total_bytes_ + extra_bytes > limit) {
    const size_t sender_bytes =
        (bytes_by_sender_.contains(upload->sender) ? bytes_by_sender_.at(upload->sender) : 0) + extra_bytes;
    Upload* victim = nullptr;
    for (Upload& other : uploads_) {
      if (&other == &*upload || !other.drop || other.size == 0) continue;
      const size_t held = bytes_by_sender_.at(other.sender);
      const bool can_be_dropped =
          other.sender == upload->sender ? other.age.elapsed() > kStallTime : held > sender_bytes;
      if (can_be_dropped && (victim == nullptr || held > bytes_by_sender_.at(victim->sender)))
        victim = &other;
    }
    if (victim == nullptr) return false;
    release_bytes(*victim);
    std::exchange(victim->drop, nullptr)();
  }
  return true;
}

bool UploadBudget::grow(Handle upload, size_t extra_bytes) {
  if (!upload->drop || !make_room(upload, extra_bytes)) return false;
  upload->size += extra_bytes;
  bytes_by_sender_[upload->sender] += extra_bytes;
  total_bytes_ += extra_bytes;
  return true;
}

void UploadBudget::release_bytes(Upload& upload) {
  if (upload.size == 0) return;
  total_bytes_ -= upload.size;
  size_t& held = bytes_by_sender_.at(upload.sender);
  held -= upload.size;
  upload.size = 0;
  if (held == 0) bytes_by_sender_.erase(upload.sender);
}

void UploadBudget::close(Handle upload) {
  release_bytes(*upload);
  uploads_.erase(upload);
}

}  // namespace judge::http

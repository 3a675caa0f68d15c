#include "judge/http/upload_budget.h"

#include <utility>

namespace judge::http {

UploadBudget::Handle UploadBudget::open(std::string sender, std::function<void()> drop) {
  return uploads_.insert(uploads_.end(), {std::move(sender), 0, std::move(drop)});
}

bool UploadBudget::make_room(Handle upload, size_t more) {
  // A large upload leaves room for the small ones.
  const size_t limit = (upload->size + more > kib(64).bytes ? mib(64) : mib(160)).bytes;
  // A sender can be an address that many people share, so its stalled uploads are dropped for its new one
  // too.
  constexpr std::chrono::seconds kStalled(2);
  while (more > 0 && total_ + more > limit) {
    const size_t own = (held_.contains(upload->sender) ? held_.at(upload->sender) : 0) + more;
    Upload* victim = nullptr;
    for (Upload& other : uploads_) {
      if (&other == &*upload || !other.drop || other.size == 0) continue;
      const size_t held = held_.at(other.sender);
      const bool yields = other.sender == upload->sender ? other.age.elapsed() > kStalled : held > own;
      if (yields && (victim == nullptr || held > held_.at(victim->sender))) victim = &other;
    }
    if (victim == nullptr) return false;
    shrink_to_nothing(*victim);
    std::exchange(victim->drop, nullptr)();
  }
  return true;
}

bool UploadBudget::grow(Handle upload, size_t more) {
  if (!upload->drop || !make_room(upload, more)) return false;
  upload->size += more;
  held_[upload->sender] += more;
  total_ += more;
  return true;
}

void UploadBudget::shrink_to_nothing(Upload& upload) {
  if (upload.size == 0) return;
  total_ -= upload.size;
  if ((held_.at(upload.sender) -= std::exchange(upload.size, 0)) == 0) held_.erase(upload.sender);
}

void UploadBudget::close(Handle upload) {
  shrink_to_nothing(*upload);
  uploads_.erase(upload);
}

}  // namespace judge::http

#include "judge/grading/keeper.h"

#include "judge/support/error.h"

namespace judge {

std::string Kept::load() const {
  try {
    return file_.empty() ? bytes_ : read_file(file_, gib(4));
  } catch (const UserError& error) {
    throw JudgeError(error.what());
  }
}

Kept Keeper::keep(std::string bytes) {
  constexpr Size kInMemory = mib(48);
  Kept kept;
  kept.size_ = bytes.size();
  if ((in_memory_ += bytes.size()) <= kInMemory.bytes || bytes.empty()) {
    kept.bytes_ = std::move(bytes);
  } else {
    in_memory_ -= bytes.size();
    kept.file_ = folder_->path() / std::to_string(files_++);
    write_file(kept.file_, bytes, 0600);
  }
  return kept;
}

}  // namespace judge

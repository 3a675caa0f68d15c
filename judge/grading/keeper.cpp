#include "judge/grading/keeper.h"

#include "judge/support/error.h"

namespace judge {
namespace {

std::atomic<uint64_t> all_in_memory = 0;

}  // namespace

Keeper::~Keeper() { all_in_memory -= in_memory_; }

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
  if ((all_in_memory += bytes.size()) <= kInMemory.bytes || bytes.empty()) {
    in_memory_ += bytes.size();
    kept.bytes_ = std::move(bytes);
  } else {
    all_in_memory -= bytes.size();
    kept.file_ = folder_->path() / std::to_string(files_++);
    write_file(kept.file_, bytes, 0600);
  }
  return kept;
}

}  // namespace judge

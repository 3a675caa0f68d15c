#include "judge/evaluator/keeper.h"

#include <fcntl.h>

#include "judge/support/error.h"

namespace judge {
namespace {

std::atomic<uint64_t> all_in_memory = 0;

}  // namespace

Keeper::~Keeper() { all_in_memory -= in_memory_; }

Blob Kept::blob() const {
  try {
    return file_.empty() ? bytes_ : map_file(file_, gib(4));
  } catch (const UserError& error) {
    throw JudgeError(error.what());
  }
}

Kept Keeper::keep(Blob bytes) {
  constexpr Size kInMemory = mib(48);
  Kept kept;
  kept.size_ = bytes.size();
  // What is mapped may be a program's output, or a file that someone else can change.
  if (((all_in_memory += bytes.size()) <= kInMemory.bytes && !bytes.is_mapped()) || bytes.size() == 0) {
    in_memory_ += bytes.size();
    kept.bytes_ = std::move(bytes);
    return kept;
  }
  all_in_memory -= bytes.size();
  kept.file_ = folder_->path() / std::to_string(files_++);
  const Fd file(::open(kept.file_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file || !bytes.write_to(file.get()))
    throw JudgeError(with_errno("cannot write " + kept.file_.native()));
  return kept;
}

}  // namespace judge

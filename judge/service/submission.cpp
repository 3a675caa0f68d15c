#include "judge/service/submission.h"

#include "judge/core/prepare/outputs.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/unicode.h"

namespace judge {

SubmittedFile SubmittedFile::in_memory(const std::string& name, std::string contents) {
  SubmittedFile file{
      .name = name, .display_path = name, .size = contents.size(), .hash = hash_of({contents})};
  file.load = [kept = Blob(std::move(contents))] { return kept.text(); };
  return file;
}

FileSet Submission::texts() const {
  FileSet all;
  for (const SubmittedFile& file : files) {
    try {
      if (language->id != kOutputs) all[file.name] = decode_text(file.read(kMaxSourceSize));
    } catch (const UserError&) {
      // The file is left out here. Judging the submission reports the error.
    }
  }
  return all;
}

}  // namespace judge

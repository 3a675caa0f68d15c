#pragma once

// Reads a download, which is a folder or zip with the work of a class, and sorts its files into one hand-in
// for each student. intake.h then matches the files to problems. docs/teacher/grading.md lists the layouts
// that are recognised.

#include "judge/commands/grade/lms_names.h"
#include "judge/commands/grade/problem_names.h"
#include "judge/core/sandbox/workspace.h"

namespace judge {

constexpr size_t kMaxDownloadFiles = 250'000;
// The maximum unpacked size of a zip inside a download.
constexpr Size kMaxInnerZipSize = mib(64);

// The files of one or more downloads, grouped by the student who handed them in.
struct Download {
  // The hand-ins, which are sorted by name within each download.
  std::vector<HandIn> hand_ins;
  // The files that belong to no student. Each file's `skip_reason` says why.
  std::vector<SubmittedFile> unowned_files;
  Strings notices;
  // The temporary folders that hold unpacked files. They must exist for as long as the files are used.
  std::vector<std::unique_ptr<TemporaryFolder>> unpacked;
};

// Reads the folder or zip at `source`. Symbolic links are never followed, and the output folder `results` and
// the problems' files are skipped. Throws UserError.
//
// `is_known` recognises the names of students, so that a student's lone folder or loose file is treated as
// their hand-in. If `is_one_hand_in` is set, the whole download is one student's hand-in.
Download read_download(const fs::path& source, const fs::path& results, const ProblemNames& problems,
                       const LanguageTable& languages, const Workspace& workspace,
                       const IsContestant& is_known = {}, bool is_one_hand_in = false);

// Takes people's names and ids, and returns a unique name for each person. Namesakes become "NAME (ID)", and
// if that is not enough, " #2", " #3" and so on are appended.
Strings distinct_names(const std::vector<std::pair<std::string, std::string>>& people);

// Compares two names in the order of the gradebook's rows: without regard to case, and with numbers by value,
// so that s9 comes before s10.
bool comes_before(const std::string& a, const std::string& b);

}  // namespace judge

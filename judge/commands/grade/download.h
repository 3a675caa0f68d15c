#pragma once

// Works out which contestant each file of a class download belongs to. intake.h matches the files to
// problems.

#include "judge/commands/grade/lms_names.h"
#include "judge/commands/grade/problem_names.h"
#include "judge/core/sandbox/workspace.h"

namespace judge {

constexpr size_t kMaxDownloadFiles = 250'000;
constexpr Size kMaxInnerZipSize = mib(64);  // unpacked

struct Download {
  std::vector<HandIn> hand_ins;  // by name
  // These files belong to no contestant. Each one's `flaw` says why.
  std::vector<SubmittedFile> unowned_files;
  Strings notices;
  std::vector<std::unique_ptr<TemporaryFolder>> unpacked;
};

// Reads a folder or zip. Links are never followed, and neither `results` nor a problem's files are taken.
// A lone folder or a loose file is someone's own if `is_known` says so, and with `is_one_hand_in` all of it
// is one contestant's. Throws UserError.
Download read_download(const fs::path& source, const fs::path& results, const ProblemNames& problems,
                       const LanguageTable& languages, const Workspace& workspace,
                       const IsContestant& is_known = {}, bool is_one_hand_in = false);

// For these names and ids, names that all differ. Namesakes are told apart by their ids.
Strings distinct_names(const std::vector<std::pair<std::string, std::string>>& people);

// The order of a gradebook.
bool comes_before(const std::string& a, const std::string& b);

}  // namespace judge

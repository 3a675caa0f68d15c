#pragma once

// Whose each file of a download is. Which problem it is for is left to intake.h.

#include "judge/grade/problem_names.h"
#include "judge/sandbox/workspace.h"

namespace judge {

constexpr size_t kMostDownloadFiles = 250'000;
constexpr Size kLargestInnerZip = mib(64);  // unpacked

struct SubmittedFile {
  fs::path path;
  fs::path name;             // from the contestant's own folder, without what Canvas or Moodle put before it
  std::string shown;         // from the top of the download
  std::string flaw;          // why it cannot be read, if that is known
  bool is_optional = false;  // left out, if the program does not compile with it
  bool is_litter = false;    // so that it says nothing about what the contestant meant to hand in
};

struct Contestant {
  std::string name;  // unique, and valid UTF-8
  std::string id;    // from Canvas or Moodle
  bool late = false;
  std::vector<SubmittedFile> files;
};

struct Download {
  std::vector<Contestant> contestants;  // by name
  std::vector<SubmittedFile> strays;    // that are nobody's; each has a flaw
  std::string wrapper;                  // the folder that everything was in, if there was one
  std::unique_ptr<TemporaryFolder> unpacked;
};

// Reads a folder or zip. Links are never followed, and neither `results` nor a problem's files are taken.
// Throws UserError.
Download read_download(const fs::path& source, const fs::path& results, const ProblemNames& problems,
                       const LanguageTable& languages, const Workspace& workspace);

}  // namespace judge

// The headers and Python modules that a source takes from beside it.
#pragma once

#include <set>

#include "judge/core/toolchain/language.h"

namespace judge {

constexpr Size kMaxSourceSize = mib(4);
constexpr Size kMaxSourceTotalSize = mib(32);
constexpr size_t kMaxSourceFiles = 1000;

// Which files an `#include` or an `import` may bring in.
struct IncludeRule {
  // A problem's own program may include any file. A solution gets only regular headers and modules in or
  // below its folder.
  bool allows_any_file = false;
  // The user's own solution also gets headers above its folder and through links, and what is in these
  // canonical folders.
  bool allows_outside_headers = false;
  std::vector<fs::path> folders;
  // Canonical paths of files and folders that a solution never gets.
  std::set<fs::path> forbidden;
  fs::path boundary = "/";  // that no program gets a file from beyond; the source itself, if it stands alone
  fs::path library;         // a canonical folder that is open in spite of that; or empty
  std::map<fs::path, std::string> virtual_headers;  // headers that are not on disk, by where they would be
};

struct LocalFiles {
  std::map<fs::path, std::string> texts;    // by absolute path
  bool needs_main_folder = false;           // some header is found only from the main source's folder
  std::set<fs::path> used_include_folders;  // those of the rule in which something is found
  bool refused = false;                     // some file is there, but against the rule
};

// Going by its extension.
bool is_header(const fs::path& file);

// Those that `main`, in a canonical folder, reaches. Throws UserError if they are too many.
LocalFiles find_local_files(const fs::path& main, const std::string& text, Syntax syntax,
                            const IncludeRule& rule);

}  // namespace judge

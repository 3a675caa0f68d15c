// Finds the local headers and Python modules that a source file includes or imports.
#pragma once

#include <set>

#include "judge/core/toolchain/language.h"

namespace judge {

constexpr Size kMaxSourceSize = mib(4);
constexpr Size kMaxSourceTotalSize = mib(32);
constexpr size_t kMaxSourceFiles = 1000;

// The rule for which files an `#include` or an `import` may bring into a build.
struct IncludeRule {
  // Whether any file within `boundary` may be included, as it may for the problem's programs. Otherwise only
  // headers and modules in or below the main source's folder are allowed, and not through links.
  bool allows_any_file = false;
  // Whether headers above the main source's folder, behind links, or in `folders` are allowed too, as they
  // are for the user's solution.
  bool allows_outside_headers = false;
  // Whether a header may be named by its absolute path. A compiler in the sandbox would not find it there.
  bool allows_absolute_paths = false;
  // The canonical folders to search for headers and modules, like a compiler's -I.
  std::vector<fs::path> folders;
  // The canonical paths of files and folders that a solution may never include.
  std::set<fs::path> forbidden;
  // No program may include a file outside this path. If the path is the main source itself, nothing on disk
  // may be included.
  fs::path boundary = "/";
  // A canonical folder whose files may be included even though it is outside `boundary`, or an empty path.
  fs::path library;
  // The texts of headers that are not on disk, by the path that each would have.
  std::map<fs::path, std::string> virtual_headers;
};

// The headers and modules that find_local_files() found.
struct LocalFiles {
  // The text of each file, by its absolute path.
  std::map<fs::path, std::string> texts;
  // For each C or C++ file, the keys in `texts` of the headers that it includes. They are keyed by their
  // names as written, with the quotes or angle brackets.
  std::map<fs::path, std::map<std::string, fs::path>> includes;
  // Whether some header is found only if the main source's folder is on the include path.
  bool needs_main_folder = false;
  // The folders of IncludeRule::folders in which some file was found.
  std::set<fs::path> used_include_folders;
  // Whether the source names a file that the IncludeRule does not allow.
  bool refused = false;
};

// Returns whether the file has the extension of a C or C++ header.
bool is_header(const fs::path& file);

// Returns the local files that the source `main` includes or imports, directly or indirectly. `main` must be
// in a canonical folder, and `text` is its code. Throws UserError if the files are too many or too large.
LocalFiles find_local_files(const fs::path& main, const std::string& text, Syntax syntax,
                            const IncludeRule& rule);

}  // namespace judge

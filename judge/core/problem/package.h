#pragma once

// The extra data of a problem that comes from an archive or is in another judge's format.

#include <array>
#include <memory>
#include <set>

#include "judge/core/problem/test_settings.h"
#include "judge/core/sandbox/workspace.h"
#include "judge/core/toolchain/sources.h"

namespace judge {

// The formats that a problem can be read from. `judge` is this judge's problem file, and `plain` is a folder
// that has only inputs and answers.
enum class Format { judge, icpc, polygon, plain, cms, library_checker };

constexpr std::string_view name_of(Format format) {
  constexpr std::array<std::string_view, 6> kNames{"judge", "icpc", "polygon",
                                                   "plain", "cms",  "library-checker"};
  return kNames.at(static_cast<size_t>(format));
}

// The folder in a package where --save puts tests, if the package lists its tests in a file or gives them
// points, so that a test cannot simply be added beside the others.
constexpr const char* kSavedTestsFolder = "judge/tests";

// A set of files, as a map from the name under which a program gets each file to its path on disk.
using NamedFiles = std::map<std::string, fs::path>;

// The folder that a problem was loaded from, and the settings that apply to all of its programs. A package is
// not trusted, so its files and programs may not refer to anything outside it.
struct Package {
  // The canonical path of the package's folder.
  fs::path root;
  // The temporary folder that contains `root` if the package was unpacked from an archive, or null.
  std::shared_ptr<Workspace> unpacked;
  // The values that replace {{NAME}} in the package's programs and settings, as the ICPC format specifies.
  Variables constants;
  // The canonical path of the one folder outside `root` whose headers the package's programs may include. It
  // is empty if there is none.
  fs::path library;
  // Headers that exist only in memory, such as Library Checker's params.h, keyed by the path that they would
  // have on disk.
  std::map<fs::path, std::string> virtual_headers;

  // The minimum CPU time limit for a generator.
  Duration generator_time = std::chrono::seconds(60);

  // The languages that solutions may be written in, each by any of its names. An empty list allows all.
  Strings languages;
  // The maximum size of a solution's source.
  std::optional<Size> max_source_size;
  // The limits for compiling a solution. The problem's programs get at least these limits.
  CompileLimits compile_limits;

  // Returns whether the path lies within the package, after resolving links and "..".
  [[nodiscard]] bool contains(const fs::path& path) const { return is_within(real_path(path), root); }
  // Throws UserError if the path leads out of the package.
  void require_inside(const fs::path& path) const;
  // Returns the text with each {{NAME}} replaced by that constant's value. Throws UserError if that makes the
  // text grow by more than 1 MiB.
  [[nodiscard]] std::string with_constants(std::string text) const;
};

// One file of a test, such as its input. It is either a file on disk or text inside one of the package's YAML
// files.
struct TestFile {
  // The path of the file itself, or of the YAML file that contains `text`.
  fs::path path;
  // The file's contents, if they are written in a YAML file.
  std::optional<std::string> text;
  Location text_start;

  [[nodiscard]] bool exists() const { return !path.empty(); }
  // Throws UserError if the file cannot be read.
  [[nodiscard]] std::string contents() const;
};

// A test of the package's validators or checker, rather than of solutions.
struct SelfTest {
  std::string name;
  TestFile input;
  TestFile answer;
  // The output to give to the checker. A test of the validators has none.
  TestFile output;
  // Whether the validators or the checker should accept the test.
  bool valid = false;
  std::shared_ptr<const TestSettings> settings;
};

}  // namespace judge

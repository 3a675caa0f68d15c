#pragma once

// What a problem has besides, if it comes from an archive or in another judge's format.

#include <array>
#include <memory>
#include <set>

#include "judge/core/problem/test_settings.h"
#include "judge/core/sandbox/workspace.h"
#include "judge/core/toolchain/sources.h"

namespace judge {

enum class Format { judge, icpc, polygon, plain, cms, library_checker };

constexpr std::string_view name_of(Format format) {
  constexpr std::array<std::string_view, 6> kNames{"judge", "icpc", "polygon",
                                                   "plain", "cms",  "library-checker"};
  return kNames.at(static_cast<size_t>(format));
}

// Where --save adds tests to a package that lists its own in a file, or gives them points.
constexpr const char* kSavedTestsFolder = "judge/tests";

// Files by the names under which a program gets them.
using NamedFiles = std::map<std::string, fs::path>;

struct Package {
  fs::path root;                        // canonical; no file is read from outside it
  std::shared_ptr<Workspace> unpacked;  // holds the root, if that comes from an archive
  Variables constants;                  // what {{NAME}} stands for in its programs and settings
  fs::path library;  // canonical; the one folder outside it whose headers its programs get; or empty
  std::map<fs::path, std::string> virtual_headers;  // that are not on disk, by where they would be

  Duration generator_time = std::chrono::seconds(60);  // the least CPU time that a generator gets

  // The rules for solutions. Languages go by any of their names.

  Strings languages;  // empty for all
  std::optional<Size> max_source_size;
  CompileLimits compile_limits;  // its own programs get at least these

  // Whether the path stays within the package, through any links and dots.
  [[nodiscard]] bool contains(const fs::path& path) const { return is_within(real_path(path), root); }
  // Throws UserError if it does not.
  void require_inside(const fs::path& path) const;
  // Throws UserError if the text grows beyond all reason.
  [[nodiscard]] std::string with_constants(std::string text) const;
};

// A file of a test, which is either stored or written out in one of the package's YAML files.
struct TestFile {
  fs::path path;                    // of the file itself, or of the YAML file
  std::optional<std::string> text;  // if it is written out
  Location text_start;

  [[nodiscard]] bool exists() const { return !path.empty(); }
  // Throws UserError if it cannot be read.
  [[nodiscard]] std::string contents() const;
};

// A test of the package's own validators or checker.
struct SelfTest {
  std::string name;
  TestFile input;
  TestFile answer;
  TestFile output;  // absent for a test of the validators
  bool valid = false;
  std::shared_ptr<const TestSettings> settings;
};

}  // namespace judge

#pragma once

#include "judge/core/problem/package.h"
#include "judge/core/support/error.h"

namespace judge {

// The convention by which a checker, interactor or validator gets its arguments and reports its result.
enum class Protocol {
  testlib,
  icpc,
  cms,
  // This is testlib's protocol, except that any failure of the checker counts as a wrong answer.
  library_checker,
};

// The file in which a CMS task's validator finds the input. It gets the input on standard input too.
constexpr const char* kValidatedFile = "tm_validation_file";

// The id, in the language table, for a script with a #! line or an already compiled program.
constexpr const char* kExecutable = "executable";
// The id, in the language table, for an input validator in the checktestdata language.
constexpr const char* kChecktestdata = "checktestdata";

// A program's source file or folder, with the settings for building and running it.
struct ProgramFile {
  fs::path path;
  // The program's language. If it is not set, the file's extension decides.
  std::optional<std::string> language;
  // Where the problem file names the program, if it does.
  Location where;
  std::vector<std::string> arguments;
  Protocol protocol = Protocol::testlib;
  // The score that means full credit when this checker or interactor reports it.
  double out_of = 1;
  // Whether this checker may accept a prefix of a correct output.
  bool accepts_prefixes = false;
  // Extra flags for the program's compiler.
  Strings flags;
  // The file or class to start, if `path` is a folder.
  std::string entry;
  // More files to build the program with, such as a Polygon package's testlib.h.
  NamedFiles extra_sources;
  // If this is not empty, the program is built from just these files, and `path` is only its name.
  NamedFiles listed_files;
  // Files to put in the program's working folder.
  NamedFiles data;
  // Whether this validator checks only the tests whose settings name it.
  bool is_for_some_tests = false;
  // The package that the program belongs to, or null.
  std::shared_ptr<const Package> package;
  // Whether the program is built with the files that the package adds to solutions.
  bool is_solution = false;
  // Whether the other files in the program's folder are unrelated to it, so that it may not include them.
  bool ignores_neighbours = false;
  // The user's include folders and flags. It is null unless the user wrote the program.
  std::shared_ptr<const UserSetup> setup;

  [[nodiscard]] bool is_checktestdata() const { return language == kChecktestdata; }
};

// Returns the input validator with the language and the protocol of checktestdata if it is a .ctd file, and
// otherwise unchanged.
inline ProgramFile as_input_validator(ProgramFile validator) {
  if (!validator.language && validator.path.extension() == ".ctd") validator.language = kChecktestdata;
  if (validator.is_checktestdata()) validator.protocol = Protocol::icpc;
  return validator;
}

}  // namespace judge

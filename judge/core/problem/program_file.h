#pragma once

#include "judge/core/problem/package.h"
#include "judge/core/support/error.h"

namespace judge {

enum class Protocol {
  testlib,
  icpc,
  cms,
  library_checker,  // testlib's, but any failure of a checker is a wrong answer
};

// Where a validator of CMS's finds the input, as well as on standard input.
constexpr const char* kValidatedFile = "tm_validation_file";

// Of the language table: a script with a #! line, or a compiled program.
constexpr const char* kExecutable = "executable";

struct ProgramFile {
  fs::path path;
  std::optional<std::string> language;  // otherwise its extension tells
  // Where the problem file names the program, if it does.
  Location where;
  std::vector<std::string> arguments;
  Protocol protocol = Protocol::testlib;
  double out_of = 1;  // the score with which a checker or interactor gives full credit
  // Whether this checker may accept a prefix of a correct output.
  bool accepts_prefixes = false;
  // Extra flags for the program's compiler.
  Strings flags;
  std::string entry;         // the file or class to start, if `path` is a folder
  NamedFiles extra_sources;  // built with it
  NamedFiles listed_files;   // if it has any, it is built from just these, and `path` only names it
  // Files to put in the program's working folder.
  NamedFiles data;
  bool is_for_some_tests = false;  // a validator of only the tests whose settings name it
  // The package that the program belongs to, or null.
  std::shared_ptr<const Package> package;
  // Whether the program is built with the files that the package adds to solutions.
  bool is_solution = false;
  bool ignores_neighbours = false;  // the files beside it are not its own
  // The user's include folders and flags. It is null unless the program is the user's own.
  std::shared_ptr<const UserSetup> setup;
};

}  // namespace judge

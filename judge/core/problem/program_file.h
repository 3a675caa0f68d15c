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
  Location where;                       // in the problem file, if it is named there
  std::vector<std::string> arguments;
  Protocol protocol = Protocol::testlib;
  double out_of = 1;            // the score with which a checker or interactor gives full credit
  bool takes_prefixes = false;  // for a checker: the start of a right output can be right too
  Strings flags;                // for its compiler
  std::string entry;            // the file or class to start, if `path` is a folder
  NamedFiles companions;        // built with it
  NamedFiles parts;             // if it has any, it is built from just these, and `path` only names it
  NamedFiles data;              // for its working folder
  bool is_for_some = false;     // a validator of only the tests whose settings name it
  std::shared_ptr<const Package> package;  // that it is part of; or null
  bool is_solution = false;                // so it is built with the files that the package adds to those
  bool stands_alone = false;               // the files beside it are not its own
  std::shared_ptr<const OwnSetup> setup;   // if it is the user's own; or null
};

}  // namespace judge

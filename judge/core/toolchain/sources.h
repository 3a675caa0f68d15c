#pragma once

// Gathers the files that a compiler will see. The compiler can read no other file of the user's.

#include <memory>

#include "judge/core/toolchain/local_files.h"
#include "judge/core/toolchain/signature.h"

namespace judge {

// Whether Python's recursion limit is lifted, so that only memory limits the depth of calls, or left at its
// stock value.
enum class Recursion { lifted, stock };

// Limits for one compilation. Each one that is set overrides the language's default.
struct CompileLimits {
  std::optional<Duration> time;
  std::optional<Size> memory;
  std::optional<Size> program_size;
};

// The user's settings for building their own solutions.
struct UserSetup {
  // Whether a solution may include headers from outside its folder. See IncludeRule::allows_outside_headers.
  bool allows_outside_headers = true;
  // The canonical folders to search for headers and modules.
  std::vector<fs::path> folders;
  // Extra compiler flags for C and C++.
  Strings flags;
  // The language standard, such as "c++17" or "gnu11". A C++ standard applies only to C++, and a C standard
  // only to C.
  std::string standard;
};

// Everything that is needed to build one program: its files, its language and its build options.
struct Sources {
  const Language* language = nullptr;
  // The name by which the user knows the main source.
  std::string shown_name;
  // The files to put in the compiler's working folder.
  FileSet files;
  // The name of the main source in `files`.
  std::string source;
  // The file or class that the runtime is told to start.
  std::string main;
  // The names of all the files to compile. If it is empty, only the main source is compiled.
  Strings units;
  // The files to put in the program's working folder when it runs.
  FileSet data;
  // The method that the judge's driver calls. It is set only for a class-and-method solution.
  std::optional<Signature> signature;
  // The sources to build instead if these do not compile, or null. They are either a class with a main, built
  // as an ordinary program, or the program without the files that it may not need.
  std::shared_ptr<Sources> fallback;
  bool sanitize = false;
  Recursion recursion = Recursion::lifted;
  CompileLimits limits;
  // Compiler flags to add after the language's flags.
  Strings flags;
  // The canonical path that each file was read from, by its name in `files`. Generated files have no entry.
  std::map<std::string, fs::path> origins;
  // Likely causes to show to the user if the sources do not compile.
  Strings hints;

  // Whether this is the user's solution, whose compiler warnings are shown.
  bool is_user_solution = false;
  // Whether Build::warnings gets everything that the compiler printed, even when the build comes from the
  // cache.
  bool keeps_messages = false;
  // Maps the paths, or starts of paths, in the compiler's messages to the paths that the user knows.
  Variables shown_paths;
};

// Reads a source file and the local files that it includes. If `signature` is not null and the source
// implements it, adds a driver. Throws UserError if a file cannot be read.
Sources gather_sources(const fs::path& path, const Language& language, const Signature* signature,
                       const IncludeRule& rule);

// Marks the sources as the user's solution, adds the flags of `setup`, and makes messages show the user's
// paths. `path` is the solution's file or folder as the user gave it.
void apply_setup(const UserSetup& setup, const fs::path& path, Sources& sources);

// Returns the message with its paths replaced as Sources::shown_paths says.
std::string replace_shown_paths(std::string_view message, const Variables& shown_paths);

// Makes the changes that depend on how the code is written: it converts Python's encoding, names Haskell's
// main module, and gives Kotlin a top-level main. `files` and `source` must already be set.
void adapt_to_text(Sources& sources);

// Returns the Sources of a program whose code is `text` rather than a file.
Sources sources_from_text(std::string_view text, const Language& language);

}  // namespace judge

#pragma once

// Gathers everything that a compiler will see. It sees nothing else of the user's.

#include <memory>

#include "judge/core/toolchain/local_files.h"
#include "judge/core/toolchain/signature.h"

namespace judge {

// Whether Python's limit on the depth of calls is as it comes, or as far as memory goes.
enum class Recursion { lifted, stock };

// In place of a language's.
struct CompileLimits {
  std::optional<Duration> time;
  std::optional<Size> memory;
  std::optional<Size> program_size;
};

// How the user has their own solutions built.
struct UserSetup {
  bool allows_outside_headers = true;  // see IncludeRule
  std::vector<fs::path> folders;       // to look for headers and modules in; canonical
  // For C and C++.
  Strings flags;
  std::string standard;  // such as "c++17" or "gnu11"; it counts for the language that it is of
};

struct Sources {
  const Language* language = nullptr;
  std::string shown_name;  // what the user calls the main source
  FileSet files;
  std::string source;  // the main source's name among `files`
  std::string main;    // what the runtime is told to start
  Strings units;       // all of `files` that are to be compiled; empty for just the main source
  FileSet data;        // for its working folder
  // Set if the source is a class that the judge's driver calls.
  std::optional<Signature> signature;
  // What to build instead, if this does not compile: a class with a main as an ordinary program, or a program
  // without the files that it may not need.
  std::shared_ptr<Sources> fallback;
  bool sanitize = false;
  Recursion recursion = Recursion::lifted;
  CompileLimits limits;
  Strings flags;                            // for the compiler, after its language's
  std::map<std::string, fs::path> origins;  // the canonical path of each of `files` that was read
  Strings hints;                            // likely causes, should it not compile

  bool is_user_solution = false;  // the user's, who is shown its warnings
  bool keeps_messages = false;    // Build::warnings gets all that the compiler printed, even from the cache
  Variables shown_paths;          // what paths in messages start with, and what the user would call that
};

// Throws UserError if the file cannot be read. With a signature, a source that implements it gets a driver.
Sources gather_sources(const fs::path& path, const Language& language, const Signature* signature,
                       const IncludeRule& rule);

// Adds what the set-up says of flags and messages. `path` is the user's name for the file or folder.
void apply_setup(const UserSetup& setup, const fs::path& path, Sources& sources);

// A message with those starts of paths replaced.
std::string with_paths(std::string_view message, const Variables& shown_paths);

// Completes sources whose files and main source are known, with what the way that they are written calls for.
void adapt_to_text(Sources& sources);

// The same for a source that is not in a file.
Sources sources_from_text(std::string_view text, const Language& language);

}  // namespace judge

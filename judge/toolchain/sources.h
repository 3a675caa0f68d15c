#pragma once

// Gathers everything that a compiler will see. It sees nothing else of the user's.

#include <memory>
#include <set>

#include "judge/toolchain/language.h"
#include "judge/toolchain/signature.h"

namespace judge {

constexpr Size kLargestSource = mib(4);
constexpr Size kLargestSourceTotal = mib(32);
constexpr size_t kMostSourceFiles = 1000;

// Which files `#include "..."` may bring in.
struct IncludeRule {
  // A problem's own program may include any file. A solution gets only regular headers in or below its
  // folder.
  bool anywhere = false;
  // Canonical paths of files and folders that a solution never gets.
  std::set<fs::path> forbidden;
  fs::path boundary = "/";  // that no program gets a file from beyond
};

struct Sources {
  const Language* language = nullptr;
  std::string shown_name;  // what the user calls the main source
  FileSet files;
  std::string source;  // the main source's name among `files`
  std::string main;    // what the runtime is told to start
  Words units;         // all of `files` that are to be compiled; empty for just the main source
  FileSet data;        // for its working folder
  // Set if the source is a class that the judge's driver calls.
  std::optional<Signature> signature;
  // What to build instead, if this does not compile: a class with a main as an ordinary program, or a program
  // without the files that it may not need.
  std::shared_ptr<Sources> fallback;
  bool sanitize = false;
  Words flags;                              // for the compiler, after its language's
  std::map<std::string, fs::path> origins;  // the canonical path of each of `files` that was read
  Words hints;                              // likely causes, should it not compile
};

bool is_header(const fs::path& file);

// Throws UserError if the file cannot be read. With a signature, a source that implements it gets a driver.
Sources gather_sources(const fs::path& path, const Language& language, const Signature* signature,
                       const IncludeRule& rule);

// The same for a source that is not in a file.
Sources sources_from_text(std::string_view text, const Language& language);

}  // namespace judge

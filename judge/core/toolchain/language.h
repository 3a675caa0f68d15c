#pragma once

// The language table says how each language is compiled and run. It is read from data/languages.yaml and from
// the user's files. Most fields here have the name of their YAML key, which docs/languages.md describes.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/core/support/yaml.h"

namespace judge {

using Strings = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

// The family of syntax that the judge assumes when it scans a source for includes and classes.
enum class Syntax { other, c, java, python, haskell, kotlin };

// A change of flags with which a failed compilation is retried, if the compiler's message contains one of the
// strings in `when`.
struct Fallback {
  Strings when;
  Strings add;
  Strings remove;
};

// A faster way to build, which adds the flags in `add`. It is tried first if the file `needs` exists. The
// build is repeated without it if the compiler's message contains one of the strings in `unless`.
struct Shortcut {
  std::string needs;
  Strings add;
  Strings unless;
  // The compile command to use. If it is empty, the language's usual command is used.
  Strings compile;
};

// How a language builds a class-and-method solution. The driver, which is the main program that calls the
// method, is generated from `template_file` and saved as `file`.
struct Driver {
  fs::path template_file;
  std::string file;
  // The file or class to start. If it is empty, the same one is started as without a driver.
  std::string main;
  // The compile command. If it is empty, the language's usual command is used.
  Strings compile;
  std::vector<Fallback> fallbacks;
};

// How --sanitize changes a build and its runs.
struct Sanitize {
  Strings add;
  Strings remove;
  Variables environment;
  // The strings that mark the start of a sanitizer's report on standard error.
  Strings reports;
};

// How to make a precompiled header, archive or cache, which speeds up later compilations. It is made once,
// from the judge's own code.
struct Precompile {
  // The header to precompile, such as bits/stdc++.h. It is empty if the result is not a precompiled header.
  std::string header;
  Strings command;
  // A file of code to compile after the header, or on its own if there is no header. The path may be empty.
  fs::path extra;
  // The arguments that make the compiler use the result. {folder} stands for the folder that contains it.
  Strings use{"-I{folder}"};
  // A cache folder of the compiler's to keep as the result. If it is empty, the result is the one file that
  // `command` leaves in out/.
  std::string keeps;
};

// How to start a compiler that stays running between builds: `run` is the command that runs `script`. See
// CompileServer.
struct KeptCompiler {
  fs::path script;
  Strings run;
};

// The id of the internal language that stands for the submitted files of an output-only task.
constexpr const char* kOutputs = "outputs";

// One entry of the language table: how to recognise, compile and run programs in a language.
struct Language {
  std::string id;
  std::string name;
  Strings aliases;
  Strings extensions;
  // The Debian package to suggest when the toolchain is missing.
  std::string package;
  Syntax syntax = Syntax::other;
  // The language's comment markers, if they differ from those of `syntax`. Each entry is an opening marker,
  // followed by a space and the closing marker unless the comment ends with its line.
  Strings comments;
  // The delimiters of string literals. They are used only if `comments` is set.
  Strings quotes;
  // A program that adds two numbers, which is used to check that the toolchain works.
  std::string sample;
  // Whether the entry is only for the judge's own use, so that users cannot choose it for a solution.
  bool internal = false;

  // The names under which to look for the compiler or interpreter, in order of preference.
  Strings tool;
  // The arguments that make a version manager's shim print where the real tool is. The real path is the text
  // after `located_after` in the output, followed by `located_add`.
  Strings locate;
  std::string located_after;
  std::string located_add;
  // The arguments that make the tool print its version.
  Strings version{"--version"};
  // Glob patterns for the files that the tool needs to read, besides the system's libraries.
  Strings paths;
  // The entries of `paths` that the user added. Their files may change at any time.
  Strings user_paths;
  // The id of another language whose toolchain this language also needs, or an empty string.
  std::string runtime;

  Strings flags;
  // Flags that are added when compiling a solution to a CMS task.
  Strings cms_flags;
  Strings compile;
  Variables compile_environment;
  // The name of an environment variable that makes the compiler list the files that it reads, or an empty
  // string.
  std::string lists_headers;
  Duration compile_time = std::chrono::seconds(30);
  Size compile_memory = gib(2);
  std::vector<Fallback> fallbacks;
  // The change of flags that turns on warnings for the user's solution. Its `when` is unused.
  Fallback warnings;
  std::optional<Shortcut> shortcut;
  std::optional<Precompile> precompile;
  std::optional<KeptCompiler> kept_compiler;
  std::optional<Driver> driver;
  std::optional<Sanitize> sanitize;

  // Whether the sources have to be in the program's folder when it runs.
  bool interpreted = false;
  // Extra files to put in the program's folder.
  FileSet files;
  // The name of the entry of `files` that lifts the recursion limit. That file is left out for
  // Recursion::stock.
  std::string lifts_recursion;
  Strings run;
  // The script that acts as the language's ForkServer, or an empty path if there is none.
  fs::path fork_server;
  Variables environment;
  // The memory that the runtime needs besides its heap.
  Size runtime_memory;
  // Strings on standard error that show that a run ran out of memory.
  Strings out_of_memory;
  // Strings on standard error that show that a thread died of an exception.
  Strings thread_failure;
  // Strings on standard error that show that the program died of an uncaught error.
  Strings crash;

  // Returns whether `other_name` is the language's id or one of its aliases.
  [[nodiscard]] bool has_name(std::string_view other_name) const;
  // Returns whether the file has one of the language's extensions.
  [[nodiscard]] bool matches_extension(const fs::path& file) const;
  // Returns whether all of a program's files are compiled together, rather than being found from the main
  // file.
  [[nodiscard]] bool links_files() const;
};

// All the languages that the judge knows.
struct LanguageTable {
  std::vector<Language> languages;
  // Glob patterns for the system files that every dynamically linked program may read.
  Strings run_paths;
  // Glob patterns for the files that compilers may read in addition.
  Strings compile_paths;
  // The patterns in `run_paths` and `compile_paths` that the user added. Their files may change at any time.
  Strings user_paths;

  // Loads the built-in table, then applies the user's languages.yaml, and then each `languages` mapping in
  // `overrides`.
  static LanguageTable load(const std::vector<Yaml>& overrides = {});
  // Reads a file of languages. It adds the new languages, and changes those that are already in the table.
  void extend(const fs::path& file);

  // Adds or changes languages as extend() does, from the mapping under a file's `languages` key.
  void add_languages(const Yaml& mapping);

  // Returns the ids of the languages that solutions can be written in.
  [[nodiscard]] Strings ids() const;
  // named() and for_file() look a language up by its name or by a file's extension. They throw UserError if
  // there is no such language.
  [[nodiscard]] const Language& named(std::string_view name) const;
  [[nodiscard]] const Language& for_file(const fs::path& source) const;
  // find_named() and find_for_file() return null if there is no such language. Only find_named() also
  // finds internal languages.
  [[nodiscard]] const Language* find_named(std::string_view name) const;
  [[nodiscard]] const Language* find_for_file(const fs::path& source) const;
};

// Returns the path of the built-in languages.yaml.
fs::path built_in_languages();

// Replaces each {name} in the text with its value in `variables`. Unknown names are left as they are.
std::string expand(std::string_view text, const Variables& variables);
// Expands each word of a command. A word that is exactly {flags} is replaced by all of `flags`.
Strings expand(const Strings& words, const Variables& variables, const Strings& flags = {});

}  // namespace judge

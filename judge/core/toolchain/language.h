#pragma once

// The language table. docs/languages.md describes each field under the same name.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/core/support/yaml.h"

namespace judge {

using Strings = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

// How the judge reads a source, to find its includes and classes.
enum class Syntax { other, c, java, python, haskell, kotlin };

// A change to the compile command, made when the compiler's message holds one of `when`.
struct Fallback {
  Strings when;
  Strings add;
  Strings remove;
};

// Flags that only make a build faster. They are used if the file that they need is there, and given up if the
// compiler's message holds one of `unless`.
struct Shortcut {
  std::string needs;
  Strings add;
  Strings unless;
  Strings compile;  // empty: as without it
};

struct Driver {
  fs::path template_file;
  std::string file;
  std::string main;  // empty: as without a driver
  Strings compile;   // empty: as without a driver
  std::vector<Fallback> fallbacks;
};

// How --sanitize changes a build and its runs.
struct Sanitize {
  Strings add;
  Strings remove;
  Variables environment;
  Strings reports;
};

// What a compiler makes once, of the judge's own code, to be faster from then on.
struct Precompile {
  std::string header;  // empty if it is no header
  Strings command;
  fs::path extra;  // code to follow the header, or to compile in place of one; empty if there is none
  Strings use{"-I{folder}"};
  std::string keeps;  // a folder of the compiler's own, in place of the one file that it leaves in out/
};

// A compiler that stays for the next build.
struct KeptCompiler {
  fs::path script;
  Strings run;
};

// The id of the language of an output-only task's outputs.
constexpr const char* kOutputs = "outputs";

struct Language {
  std::string id;
  std::string name;
  Strings aliases;
  Strings extensions;
  std::string package;
  Syntax syntax = Syntax::other;
  // Where they are not as in C or as `syntax` says.
  Strings comments;  // how each kind starts, and after a space how it ends
  Strings quotes;
  std::string sample;
  bool internal = false;  // not a language that solutions are written in

  Strings tool;
  Strings locate;
  std::string located_after;
  std::string located_add;
  Strings version{"--version"};
  Strings paths;
  Strings user_paths;  // those of them that the user added, and may change at any time
  std::string runtime;

  Strings flags;
  Strings cms_flags;  // added for a solution to a CMS task
  Strings compile;
  Variables compile_environment;
  std::string lists_headers;  // the variable that makes the compiler write down what it reads
  Duration compile_time = std::chrono::seconds(30);
  Size compile_memory = gib(2);
  std::vector<Fallback> fallbacks;
  Fallback warnings;  // the change that turns them on
  std::optional<Shortcut> shortcut;
  std::optional<Precompile> precompile;
  std::optional<KeptCompiler> kept_compiler;
  std::optional<Driver> driver;
  std::optional<Sanitize> sanitize;

  bool interpreted = false;
  FileSet files;
  std::string lifts_recursion;  // the one of them that does
  Strings run;
  fs::path fork_server;  // a script; empty if there is none
  Variables environment;
  Size runtime_memory;
  Strings out_of_memory;
  Strings thread_failure;
  Strings crash;

  [[nodiscard]] bool has_name(std::string_view other_name) const;
  // Whether the file has one of its extensions.
  [[nodiscard]] bool matches_extension(const fs::path& file) const;
  // Whether all of a program's files are compiled together, rather than found from the first.
  [[nodiscard]] bool links_files() const;
};

struct LanguageTable {
  std::vector<Language> languages;
  Strings run_paths;
  Strings compile_paths;
  Strings user_paths;  // as for a language

  // The built-in table, and over it the user's and then these.
  static LanguageTable load(const std::vector<Yaml>& more = {});
  // Adds the file's languages, and changes those that it names again.
  void extend(const fs::path& file);

  // The same for what stands under its key `languages`.
  void add_languages(const Yaml& listed);

  // Of those that solutions are written in.
  [[nodiscard]] Strings ids() const;
  // Both throw UserError.
  [[nodiscard]] const Language& named(std::string_view name) const;
  [[nodiscard]] const Language& for_file(const fs::path& source) const;
  // The same, with null for none.
  [[nodiscard]] const Language* find_named(std::string_view name) const;
  [[nodiscard]] const Language* find_for_file(const fs::path& source) const;
};

// The file of the built-in table.
fs::path built_in_languages();

// Replaces each {name} that `variables` has. A word that is just {flags} becomes all of `flags`.
std::string expand(std::string_view text, const Variables& variables);
Strings expand(const Strings& words, const Variables& variables, const Strings& flags = {});

}  // namespace judge

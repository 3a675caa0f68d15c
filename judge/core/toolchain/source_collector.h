#pragma once

// Gathers the sources of a program that has several files: a folder, or a source with the files that a
// problem adds to it.

#include "judge/core/toolchain/sources.h"

namespace judge {

// Collects a program's files, works out its language and its entry point, and turns them into Sources.
class SourceCollector {
 public:
  // `name` identifies the program in errors. No file is read from outside the canonical folder `boundary`,
  // except for the headers in the folder `library`.
  SourceCollector(fs::path name, fs::path boundary, fs::path library = {})
      : name_(std::move(name)), boundary_(std::move(boundary)), library_(std::move(library)) {}

  // Adds `file` under `name`, replacing any earlier file of that name. All the add functions throw UserError.
  void add_file(const std::string& name, const fs::path& file);
  // Adds the files in and below `folder`, with `prefix` before their names. Hidden files and editors' backups
  // are skipped.
  void add_folder(const fs::path& folder, const fs::path& prefix = {});
  // Adds a file whose text has already been read from `origin`.
  void add_text(const std::string& name, std::string text, const fs::path& origin);

  // Names the file to start if nothing else decides the entry point.
  void set_default_entry(std::string name) { default_entry_ = std::move(name); }

  [[nodiscard]] bool has(const std::string& name) const { return files_.contains(name); }
  // Returns the program's language, going by the extension of `entry` if that is a known one, and otherwise
  // by the extensions of all the files. Throws UserError if the language is unknown or ambiguous.
  [[nodiscard]] const Language& language(const LanguageTable& table, const std::string& entry) const;
  // Returns the collected files as Sources. `entry` names the file or class to start. If it is empty, the
  // entry point is worked out from the files.
  [[nodiscard]] Sources sources(const Language& language, const std::string& entry) const;

 private:
  void require_within_boundary(const fs::path& path) const;
  [[nodiscard]] std::string choose_main_source(const Strings& units, const Language& language,
                                               const std::string& entry) const;

  fs::path name_;
  fs::path boundary_;
  fs::path library_;
  std::string default_entry_;
  FileSet files_;
  std::map<std::string, fs::path> origins_;
  Size total_;
  size_t entries_seen_ = 0;
};

}  // namespace judge

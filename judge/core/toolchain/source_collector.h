#pragma once

// A program of several files: a folder, or a source with the files that a problem adds to it.

#include "judge/core/toolchain/sources.h"

namespace judge {

class SourceCollector {
 public:
  // `name` stands for it in errors. No file is read from outside `boundary`, a canonical folder, except for
  // the headers in `library`.
  SourceCollector(fs::path name, fs::path boundary, fs::path library = {})
      : name_(std::move(name)), boundary_(std::move(boundary)), library_(std::move(library)) {}

  // A file replaces an earlier one of its name. All of these throw UserError.
  void add_file(const std::string& name, const fs::path& file);
  void add_folder(const fs::path& folder, const fs::path& under = {});
  // For one that has been read already.
  void add_text(const std::string& name, std::string text, const fs::path& origin);

  // The file to start, if nothing else tells.
  void start_by_default(std::string name) { default_start_ = std::move(name); }

  [[nodiscard]] bool has(const std::string& name) const { return files_.contains(name); }
  // Going by the extension of the entry point, if that has one, or else of all files.
  [[nodiscard]] const Language& language(const LanguageTable& table, const std::string& entry) const;
  // `entry` names the file or class to start; empty to work that out.
  [[nodiscard]] Sources sources(const Language& language, const std::string& entry) const;

 private:
  void check_within(const fs::path& path) const;
  [[nodiscard]] std::string main_among(const Strings& units, const Language& language,
                                       const std::string& entry) const;

  fs::path name_;
  fs::path boundary_;
  fs::path library_;
  std::string default_start_;
  FileSet files_;
  std::map<std::string, fs::path> origins_;
  Size total_;
  size_t entries_seen_ = 0;
};

}  // namespace judge

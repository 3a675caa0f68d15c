#pragma once

#include <deque>

#include "judge/core/problem/problem.h"
#include "judge/core/support/yaml.h"

namespace judge {

// A reader's only way to a package's files. Whatever it finds lies within the package: a link that leads out
// or nowhere, or a tree that links make endless, throws UserError.
class PackageFiles {
 public:
  PackageFiles(fs::path its_top, std::shared_ptr<Package> its_package)
      : top(its_top.has_filename() ? std::move(its_top) : its_top.parent_path()),
        package(std::move(its_package)) {}

  // Paths are relative to the top, or else start with it.
  [[nodiscard]] std::optional<fs::path> file(const fs::path& path) const;
  [[nodiscard]] std::optional<fs::path> folder(const fs::path& path) const;
  // Sorted, and without hidden names and litter. None if there is no such folder.
  std::vector<std::string> all_names(const fs::path& path);
  // The same without those that start with a dash, which packages use to put a file aside.
  std::vector<std::string> names(const fs::path& path);
  // Every file below a folder.
  NamedFiles files_below(const fs::path& path);

  // Empty if there is no such file.
  [[nodiscard]] std::string text(const fs::path& path, Size limit) const;
  // From a file of Markdown or LaTeX.
  [[nodiscard]] StatementSource statement(const fs::path& path) const;
  // A mapping, with the package's constants in place; null if there is no such file. It lasts as long as
  // this.
  const Yaml* yaml(const fs::path& path);
  // The same for a mapping that is written inside another file.
  const Yaml* keep_with_constants(Yaml mapping);

  [[nodiscard]] ProgramFile program(const fs::path& path, Protocol protocol = Protocol::testlib) const;
  // A problem of this package, with nothing read yet.
  [[nodiscard]] Problem problem(Format format, const std::string& file_name) const;

  const fs::path top;  // as the user gave it, but for a final slash
  const std::shared_ptr<Package> package;

 private:
  [[nodiscard]] std::optional<fs::path> find(const fs::path& path, fs::file_type type) const;

  size_t entries_seen_ = 0;
  Size yaml_read_;
  std::deque<Yaml> documents_;
};

// The words of a text, between any whitespace.
Strings words_of(std::string_view text);
// The same, but not between two of one of these quotes.
Strings command_words(std::string_view command, std::string_view quotes);

// Both lists of keys are separated by spaces: those that bear on judging, and other known ones. Throws
// UserError for a key that looks like a misspelling of one of the first.
void refuse_misspelt_keys(const Yaml& mapping, std::string_view significant, std::string_view others);

// Throws UserError if the problem has as many as it may.
void add_package_test(Problem& problem, PlannedTest test);
size_t add_package_group(Problem& problem, Group group);

// Adds the tests of kSavedTestsFolder to the group of the package's last test.
void add_saved_tests(PackageFiles& files, Problem& problem);

}  // namespace judge

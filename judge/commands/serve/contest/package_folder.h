#pragma once

// Finds and loads the files of a contest package.

#include <optional>
#include <set>

#include "judge/core/support/yaml.h"

namespace judge::contest {

// The folder of a contest package. It finds files by their usual names and remembers which it has found, so
// that it can afterwards point out the files that were probably misnamed.
class PackageFolder {
 public:
  // Remarks about the package's files are added to `notices`, which must outlive this object.
  PackageFolder(const fs::path& top, std::vector<std::string>& notices);

  // Returns the folders that are searched: the top folder, and config/ if there is one, where PC^2 keeps
  // everything.
  [[nodiscard]] const std::vector<fs::path>& places() const { return places_; }

  // Returns the path of the first of `names` that exists, in any letter case, or an empty path. Adds a notice
  // about any further match.
  fs::path find(const std::vector<std::string>& names);
  // Loads STEM.yaml, STEM.yml or STEM.json, if the package has one. Throws UserError.
  std::optional<Yaml> load(const std::string& stem);
  // Returns the items of the list in the file that load() finds. The list may be nested under a key.
  // Accounts, teams and groups may also be the rows of the ICPC's STEM.tsv. Throws UserError.
  std::vector<Yaml> entries(const std::string& stem);

  // Looks for files that were probably meant as package files, but that find() has not returned. Throws
  // UserError if ignoring such a file would change what is served, or to whom. `is_open_to_all` means that no
  // duration was found. Call this after all other reading.
  void check_for_misnamed_files(const std::set<fs::path>& problems, bool is_open_to_all) const;

 private:
  void check_name(const fs::path& file) const;
  void check_for_schedule(const fs::path& folder, int depth, const std::set<fs::path>& problems) const;

  std::vector<fs::path> places_;
  std::vector<std::string>& notices_;
  // The files that find() has returned, and the stems of the names under which it found them.
  std::set<fs::path> found_;
  std::set<std::string> found_stems_;
};

// Parses one of a package's JSON files into the equivalent Yaml value. Throws UserError.
Yaml parse_package_json(std::string_view bytes, const std::string& file);

// Unpacks a zip into a new folder in `scratch`, and returns the folder within that holds the contest package.
// Returns an empty path if there is none, which means that the zip is a single problem. Throws UserError.
fs::path unpack_contest_package(const fs::path& zip, const fs::path& scratch);

}  // namespace judge::contest

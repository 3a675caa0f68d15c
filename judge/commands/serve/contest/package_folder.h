#pragma once

// Finding and loading the files of a contest package.

#include <optional>
#include <set>

#include "judge/core/support/yaml.h"

namespace judge::contest {

class PackageFolder {
 public:
  // Remarks on its files are added to `notices`, which must outlive it.
  PackageFolder(const fs::path& top, std::vector<std::string>& notices);

  // The folder itself, and the folder config/ in which PC^2 keeps everything.
  [[nodiscard]] const std::vector<fs::path>& places() const { return places_; }

  // The first of these names that is there, in any letter case. Empty if there is none.
  fs::path find(const std::vector<std::string>& names);
  // STEM.yaml, STEM.yml or STEM.json. These two throw UserError.
  std::optional<Yaml> load(const std::string& stem);
  // The list in that file, which may stand under a key; or else the rows of STEM.tsv, if the ICPC has one.
  std::vector<Yaml> entries(const std::string& stem);

  // Looks for files that were meant as one of the package's, and that find() has not found. Throws UserError
  // if that changes what is served, or to whom. Call it last.
  void check_for_misnamed_files(const std::set<fs::path>& problems, bool is_open_to_all) const;

 private:
  void check_name(const fs::path& file) const;
  void check_for_schedule(const fs::path& folder, int depth, const std::set<fs::path>& problems) const;

  std::vector<fs::path> places_;
  std::vector<std::string>& notices_;
  std::set<fs::path> found_;
  std::set<std::string> found_stems_;
};

// One of a package's JSON files, as the YAML of the same values. Throws UserError.
Yaml parse_package_json(std::string_view bytes, const std::string& file);

// Unpacks a zip into a new folder in `scratch`, and returns the folder in it that holds a contest package.
// Empty if it holds none, and so is a single problem. Throws UserError.
fs::path unpack_contest_package(const fs::path& zip, const fs::path& scratch);

}  // namespace judge::contest

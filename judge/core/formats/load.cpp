// Works out which format a problem is in, and calls the reader for that format. docs/setter/packages.md lists
// the files by which each format is recognised.

#include "judge/core/formats/load.h"

#include <algorithm>

#include "judge/core/formats/cms.h"
#include "judge/core/formats/icpc.h"
#include "judge/core/formats/library_checker.h"
#include "judge/core/formats/plain_folder.h"
#include "judge/core/formats/polygon.h"
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/formats/shared_headers.h"
#include "judge/core/formats/test_names.h"
#include "judge/core/support/archive.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/shown_paths.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// Problems are searched for this many levels below a folder or the top of an archive.
constexpr int kMaxDepth = 3;

fs::path bundled_folder() { return real_path(share_folder() / "problems"); }

// Returns whether the path is a folder, and not a link to one.
bool is_real_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(fs::symlink_status(path, ignored));
}

std::optional<fs::path> problem_file_in(const fs::path& folder) {
  for (const char* name : {"problem.yaml", "problem.yml"}) {
    if (entry_exists(folder / name)) return folder / name;
  }
  return std::nullopt;
}

// Returns the top-level keys of a YAML file, or nullopt if it cannot be parsed. The format's reader reports
// that error later.
std::optional<Strings> keys_in(const fs::path& file) {
  try {
    Strings keys;
    for (const auto& [key, value] : load_yaml(file).members) {
      // PC^2's `input` key is skipped, so that it is not mistaken for a problem file's description of the
      // input.
      if (!value.is_mapping() || value.find("readFromSTDIN") == nullptr) keys.push_back(key.scalar);
    }
    return keys;
  } catch (const UserError&) {
    return std::nullopt;
  }
}

bool has_any(const Strings& keys, const Strings& wanted) {
  return std::find_first_of(keys.begin(), keys.end(), wanted.begin(), wanted.end()) != keys.end();
}

// Returns whether a YAML file with these keys is one of this judge's problem files.
bool has_problem_file_keys(const Strings& keys) { return has_any(keys, {"input", "examples", "tests"}); }

bool has_icpc_layout(const fs::path& folder) {
  return entry_exists(folder / "data/secret") || entry_exists(folder / "data/sample") ||
         entry_exists(folder / "domjudge-problem.ini") || entry_exists(folder / "generators/generators.yaml");
}

// Returns the format that a folder's files declare, or nullopt if they declare none. This judge and the ICPC
// format both use the name problem.yaml, so that file's keys and the folder's layout decide between them.
std::optional<Format> declared_format(const fs::path& folder) {
  const bool has_icpc_folders = has_icpc_layout(folder);
  if (const std::optional<fs::path> file = problem_file_in(folder)) {
    const Strings keys = keys_in(*file).value_or(Strings());
    if (has_problem_file_keys(keys)) return Format::judge;
    if (has_icpc_folders ||
        has_any(keys, {"problem_format_version", "uuid", "license", "validation", "validator_flags"}))
      return Format::icpc;
    if (!entry_exists(folder / "problem.xml")) return Format::judge;
  }
  if (entry_exists(folder / "problem.xml")) return Format::polygon;
  if (is_cms_task(folder) && !has_problem_file_keys(keys_in(folder / "task.yaml").value_or(Strings())))
    return Format::cms;
  if (entry_exists(folder / "info.toml")) return Format::library_checker;
  return has_icpc_folders ? std::optional(Format::icpc) : std::nullopt;
}

// Returns whether the file has the name of a CMS task's or a Library Checker problem's main file.
bool is_task_file_name(const fs::path& file) {
  return has_item({"task.yaml", "task.yaml.orig", "info.toml"}, file.filename().native());
}

// Returns whether a file is a problem file or a zip with a problem. A YAML file or zip that cannot be read
// counts as one, so that its error is reported instead of the file being skipped.
bool looks_like_a_problem_file(const fs::path& file) {
  if (file.extension() == ".yaml" || file.extension() == ".yml") {
    const std::optional<Strings> keys = keys_in(file);
    return !keys || has_problem_file_keys(*keys);
  }
  if (!is_zip(file)) return false;
  try {
    const std::vector<fs::path> names = list_zip(file);
    const auto suggests_problem = [](const fs::path& name) {
      return name.stem() == "problem" || name.extension() == ".in" || is_task_file_name(name);
    };
    return std::ranges::any_of(names, suggests_problem) ||
           !pair_test_files({names.begin(), names.end()}).pairs.empty();
  } catch (const UserError&) {
    return true;
  }
}

// Appends the problems up to `depth` levels below a folder to `found`. A plain folder of tests counts as a
// problem only if `takes_plain` is set. That flag is cleared below a folder that has plain tests, because any
// tests further down belong to the same problem.
void add_problems_below(const fs::path& folder, int depth, std::vector<std::string>& found,
                        bool takes_plain) {
  for (const std::string& name : visible_names(folder)) {
    const fs::path path = folder / name;
    if (name == "__MACOSX") continue;
    if (is_folder(path) ? declared_format(path).has_value() : looks_like_a_problem_file(path)) {
      found.push_back(path);
    } else if (is_real_folder(path)) {
      const size_t before = found.size();
      const bool is_plain = takes_plain && holds_plain_tests(path);
      if (depth > 1) add_problems_below(path, depth - 1, found, takes_plain && !is_plain);
      if (found.size() == before && is_plain) found.push_back(path);
    }
  }
}

// Throws UserError if the folder is a CMS task whose settings are in CMS's old location, ../NAME.yaml. The
// task would otherwise be loaded as a plain folder of tests, with the wrong limits and scoring.
void reject_cms_settings_above(const fs::path& folder) {
  const fs::path settings = real_path(folder) += ".yaml";
  if (entry_exists(folder / "input/input0.txt") && entry_exists(settings) &&
      has_any(keys_in(settings).value_or(Strings()), {"n_input", "nome_breve", "time_limit", "timeout"}))
    throw UserError({shortest_path(settings)},
                    "the settings of a CMS task are not read from here; move this file to " +
                        (folder / "task.yaml").native());
}

std::optional<Format> format_of(const fs::path& folder) {
  const std::optional<Format> declared = declared_format(folder);
  return !declared && holds_plain_tests(folder) ? Format::plain : declared;
}

// Loads the problem in a folder. If the folder comes from an archive, `package` already has its root set.
// Without a format, the folder is searched for plain tests further down.
Problem load_folder(const fs::path& folder, std::optional<Format> format,
                    const std::shared_ptr<Package>& package) {
  if (!package->unpacked) package->root = real_path(folder);

  if (format == Format::judge) {
    // A folder that is laid out as a package is not trusted, even if its problem.yaml is in this judge's
    // format.
    const bool confined = package->unpacked || has_package_layout(folder);
    return load_problem_yaml(problem_file_in(folder).value(), confined ? package : nullptr);
  }
  package->root = real_path(folder);
  if (format == Format::icpc) package->library = shared_header_folder(package->root);
  PackageFiles files(folder, package);
  if (format == Format::plain) reject_cms_settings_above(folder);
  if (format == Format::cms) return load_cms(files);
  if (format == Format::library_checker) return load_library_checker(files);
  if (format == Format::icpc) return load_icpc(files);
  if (format == Format::polygon) return load_polygon(files);
  return load_plain_folder(files);
}

// Unpacks a zip into a temporary folder, and loads the one problem in it, which may be in a subfolder.
Problem load_archive(const fs::path& file) {
  const auto package = std::make_shared<Package>(Package{.unpacked = std::make_shared<Workspace>()});
  package->root = package->unpacked->path() / file.filename();
  fs::path folder = package->root;
  hide_path_prefix(package->unpacked->path());
  make_folders(folder, 0700);
  unpack_zip(file, folder);
  if (const std::optional<Format> format = format_of(folder)) return load_folder(folder, format, package);

  std::vector<std::string> found;
  add_problems_below(folder, kMaxDepth, found, /*takes_plain=*/true);
  // A zip inside the archive is not opened, because a hostile archive could nest zips endlessly.
  std::erase_if(found, [](const fs::path& path) { return !is_real_folder(path) && is_zip(path); });
  // Several folders of plain tests in one archive are the groups of one problem.
  const auto is_plain = [](const fs::path& path) { return is_folder(path) && !declared_format(path); };
  if (found.size() > 1 && std::ranges::all_of(found, is_plain)) found.clear();
  if (found.size() > 1) {
    for (std::string& path : found) path = fs::path(path).lexically_relative(folder);
    throw UserError({file}, "this archive holds several problems (" + abbreviated_list(found, 3) +
                                "); unpack it, and name one of them");
  }
  if (!found.empty()) {
    package->require_inside(found.front());
    return is_folder(found.front()) ? load_folder(found.front(), format_of(found.front()), package)
                                    : load_problem_yaml(found.front(), package);
  }
  // Skip the folders that only wrap another folder.
  for (Strings names = visible_names(folder); names.size() == 1 && is_real_folder(folder / names.front());
       names = visible_names(folder))
    folder /= names.front();
  return load_folder(folder, format_of(folder), package);
}

}  // namespace

bool has_package_layout(const fs::path& folder) {
  return has_icpc_layout(folder) || entry_exists(folder / "problem.xml") ||
         entry_exists(folder / "gen/GEN") || entry_exists(folder / "info.toml");
}

bool is_declared_problem(const fs::path& folder) { return declared_format(folder).has_value(); }

std::vector<std::string> find_problems(const std::string& argument) {
  if (!is_folder(argument) || declared_format(argument)) return {argument};
  std::vector<std::string> found;
  add_problems_below(argument, kMaxDepth, found, !holds_plain_tests(argument));
  return found.empty() ? std::vector{argument} : found;
}

fs::path find_solution(const Problem& problem, const std::string& path) {
  if (!problem.package || entry_exists(path)) return path;
  for (const KnownSolution& known : problem.solutions) {
    if (known.name == path || known.file.path == problem.file.parent_path() / path) return known.file.path;
  }
  return path;
}

std::vector<std::string> bundled_problem_names() {
  std::vector<std::string> names = names_in(bundled_folder());
  std::erase_if(names, [&](const std::string& name) { return !entry_exists(bundled_problem_file(name)); });
  std::ranges::sort(names);
  return names;
}

fs::path bundled_problem_file(const std::string& name) { return bundled_folder() / name / "problem.yaml"; }

Problem load_problem(const std::string& argument) {
  const fs::path path = argument;
  const auto package = std::make_shared<Package>();
  const std::optional<Format> format = is_folder(path) ? format_of(path) : std::nullopt;
  if (format) return load_folder(path, format, package);
  // A bundled problem takes precedence over a file of the same name, which may well be a compiled solution.
  if (!contains(argument, "/") && !argument.starts_with('.') && entry_exists(bundled_problem_file(argument)))
    return load_problem_yaml(bundled_problem_file(argument));
  if (is_folder(path)) return load_folder(path, std::nullopt, package);
  if (is_zip(path)) return load_archive(path);
  if (path.extension() == ".zip" && entry_exists(path)) throw UserError({path}, "this is not a zip file");
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  // A package's main file stands for its folder, unless the file is a problem file that happens to be called
  // task.yaml.
  if (entry_exists(path) && is_task_file_name(path) &&
      (path.extension() != ".yaml" || !has_problem_file_keys(keys_in(path).value_or(Strings()))))
    return load_folder(folder, path.extension() == ".toml" ? Format::library_checker : Format::cms, package);
  if (entry_exists(path) && (path.filename() == "problem.yaml" || path.filename() == "problem.xml")) {
    const std::optional<Format> declared = declared_format(folder);
    const bool stands_for_folder = path.extension() == ".xml"
                                       ? declared == Format::polygon
                                       : declared == Format::icpc || has_package_layout(folder);
    if (stands_for_folder) return load_folder(folder, declared, package);
  }
  if (contains(argument, "/") || path.has_extension() || entry_exists(path)) return load_problem_yaml(path);
  throw UserError({argument}, "there is no such file, folder or bundled problem; " +
                                  suggestion(argument, bundled_problem_names()));
}

}  // namespace judge

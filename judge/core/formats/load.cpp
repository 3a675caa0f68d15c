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

constexpr int kMaxDepth = 3;

fs::path bundled_folder() { return real_path(share_folder() / "problems"); }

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

// The keys of a YAML file; empty if it does not parse, so that its reader says why.
std::optional<Strings> keys_in(const fs::path& file) {
  try {
    Strings keys;
    for (const auto& [key, value] : load_yaml(file).members) {
      // PC^2 has an `input` key too, which says nothing of what the input is.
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

bool is_own(const Strings& keys) { return has_any(keys, {"input", "examples", "tests"}); }

bool has_icpc_layout(const fs::path& folder) {
  return entry_exists(folder / "data/secret") || entry_exists(folder / "data/sample") ||
         entry_exists(folder / "domjudge-problem.ini") || entry_exists(folder / "generators/generators.yaml");
}

// Of a folder that says what it is.
std::optional<Format> declared_format(const fs::path& folder) {
  const bool laid_out = has_icpc_layout(folder);
  if (const std::optional<fs::path> file = problem_file_in(folder)) {
    const Strings keys = keys_in(*file).value_or(Strings());
    if (is_own(keys)) return Format::judge;
    if (laid_out ||
        has_any(keys, {"problem_format_version", "uuid", "license", "validation", "validator_flags"}))
      return Format::icpc;
    if (!entry_exists(folder / "problem.xml")) return Format::judge;
  }
  if (entry_exists(folder / "problem.xml")) return Format::polygon;
  if (is_cms_task(folder) && !is_own(keys_in(folder / "task.yaml").value_or(Strings()))) return Format::cms;
  if (entry_exists(folder / "info.toml")) return Format::library_checker;
  return laid_out ? std::optional(Format::icpc) : std::nullopt;
}

bool names_a_task(const fs::path& file) {
  return has_item({"task.yaml", "task.yaml.orig", "info.toml"}, file.filename().native());
}

bool looks_like_a_problem_file(const fs::path& file) {
  if (file.extension() == ".yaml" || file.extension() == ".yml") {
    const std::optional<Strings> keys = keys_in(file);
    return !keys || is_own(*keys);
  }
  if (!is_zip(file)) return false;
  try {
    const std::vector<fs::path> names = list_zip(file);
    return std::ranges::any_of(names,
                               [](const fs::path& name) {
                                 return name.stem() == "problem" || name.extension() == ".in" ||
                                        names_a_task(name);
                               }) ||
           !pair_test_files({names.begin(), names.end()}).pairs.empty();
  } catch (const UserError&) {
    return true;
  }
}

// Below a folder that has plain tests of its own, any others are its too.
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

// Without its settings, such a task would pass for a folder of plain tests.
void refuse_cms_settings_above(const fs::path& folder) {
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

// `package` has its root set if the folder comes from an archive. Without a format, there may still be plain
// tests further down.
Problem load_folder(const fs::path& folder, std::optional<Format> format,
                    const std::shared_ptr<Package>& package) {
  if (!package->unpacked) package->root = real_path(folder);

  if (format == Format::judge) {
    // What looks like a package is not trusted, whatever its problem.yaml claims to be.
    const bool confined = package->unpacked || has_package_layout(folder);
    return load_problem_yaml(problem_file_in(folder).value(), confined ? package : nullptr);
  }
  package->root = real_path(folder);
  if (format == Format::icpc) package->library = shared_header_folder(package->root);
  PackageFiles files(folder, package);
  if (format == Format::plain) refuse_cms_settings_above(folder);
  if (format == Format::cms) return load_cms(files);
  if (format == Format::library_checker) return load_library_checker(files);
  return format == Format::icpc      ? load_icpc(files)
         : format == Format::polygon ? load_polygon(files)
                                     : load_plain_folder(files);
}

Problem load_archive(const fs::path& file) {
  const auto package = std::make_shared<Package>(Package{.unpacked = std::make_shared<Workspace>()});
  fs::path folder = package->root = package->unpacked->path() / file.filename();
  hide_path_prefix(package->unpacked->path());
  make_folders(folder, 0700);
  unpack_zip(file, folder);
  if (const std::optional<Format> format = format_of(folder)) return load_folder(folder, format, package);

  std::vector<std::string> found;
  add_problems_below(folder, kMaxDepth, found, true);
  // An archive in an archive is not opened, so that none can go on for ever.
  std::erase_if(found, [](const fs::path& path) { return !is_real_folder(path) && is_zip(path); });
  // Folders of plain tests are the groups of one problem.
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
  // A compiled solution may well be named after its problem.
  if (!contains(argument, "/") && !argument.starts_with('.') && entry_exists(bundled_problem_file(argument)))
    return load_problem_yaml(bundled_problem_file(argument));
  if (is_folder(path)) return load_folder(path, std::nullopt, package);
  if (is_zip(path)) return load_archive(path);
  if (path.extension() == ".zip" && entry_exists(path)) throw UserError({path}, "this is not a zip file");
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  // One of the judge's own problem files may have such a name too.
  if (entry_exists(path) && names_a_task(path) &&
      (path.extension() != ".yaml" || !is_own(keys_in(path).value_or(Strings()))))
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

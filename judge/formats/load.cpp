#include "judge/formats/load.h"

#include <fcntl.h>

#include <algorithm>

#include "judge/formats/problem_yaml.h"
#include "judge/support/fd.h"
#include "judge/support/places.h"
#include "judge/support/text.h"
#include "judge/support/yaml.h"

namespace judge {
namespace {

fs::path bundled_folder() { return real_path(share_folder() / "problems"); }

std::optional<fs::path> problem_file_in(const fs::path& folder) {
  std::error_code ignored;
  for (const char* name : {"problem.yaml", "problem.yml"}) {
    if (fs::exists(folder / name, ignored)) return folder / name;
  }
  return std::nullopt;
}

// A file that does not parse is taken for one, so that its error is seen.
bool looks_like_a_problem_file(const fs::path& file) {
  if (file.extension() != ".yaml" && file.extension() != ".yml") return false;
  try {
    const Yaml root = load_yaml(file);
    return root.is_mapping() && (root.find("input") != nullptr || root.find("examples") != nullptr ||
                                 root.find("tests") != nullptr);
  } catch (const UserError&) {
    return true;
  }
}

void add_problems_below(const fs::path& folder, int depth, std::vector<std::string>& found) {
  for (const std::string& name : visible_names(folder)) {
    const fs::path path = folder / name;
    std::error_code ignored;
    if (fs::is_directory(path, ignored) ? problem_file_in(path).has_value()
                                        : looks_like_a_problem_file(path)) {
      found.push_back(path);
    } else if (depth > 1 && fs::is_directory(fs::symlink_status(path, ignored))) {
      add_problems_below(path, depth - 1, found);
    }
  }
}

}  // namespace

std::vector<std::string> find_problems(const std::string& argument) {
  constexpr int kDeepest = 3;
  std::error_code ignored;
  if (!fs::is_directory(argument, ignored) || problem_file_in(argument)) return {argument};
  std::vector<std::string> found;
  add_problems_below(argument, kDeepest, found);
  return found.empty() ? std::vector{argument} : found;
}

std::vector<std::string> bundled_problem_names() {
  std::vector<std::string> names = names_in(bundled_folder());
  std::error_code ignored;
  std::erase_if(names,
                [&](const std::string& name) { return !fs::exists(bundled_problem_file(name), ignored); });
  std::sort(names.begin(), names.end());
  return names;
}

fs::path bundled_problem_file(const std::string& name) { return bundled_folder() / name / "problem.yaml"; }

Problem load_problem(const std::string& argument) {
  const fs::path path = argument;
  std::error_code error;
  const bool is_folder = fs::is_directory(path, error);
  if (const std::optional<fs::path> file = problem_file_in(path); is_folder && file)
    return load_problem_yaml(*file);
  // A compiled solution may well be named after its problem.
  const std::vector<std::string> bundled = bundled_problem_names();
  if (std::binary_search(bundled.begin(), bundled.end(), argument))
    return load_problem_yaml(bundled_problem_file(argument));
  if (is_folder) throw UserError({argument}, "this folder has no problem.yaml");
  if (contains(argument, "/") || path.has_extension() || fs::exists(path, error))
    return load_problem_yaml(path);
  throw UserError({argument},
                  "there is no such file, folder or bundled problem; " + suggestion(argument, bundled));
}

}  // namespace judge

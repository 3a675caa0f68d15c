#include "judge/formats/load.h"

#include <fcntl.h>

#include <algorithm>

#include "judge/formats/problem_yaml.h"
#include "judge/support/fd.h"
#include "judge/support/places.h"
#include "judge/support/text.h"

namespace judge {
namespace {

fs::path bundled_folder() { return real_path(share_folder() / "problems"); }

}  // namespace

std::vector<std::string> bundled_problem_names() {
  std::vector<std::string> names =
      list_folder(AT_FDCWD, bundled_folder().c_str()).value_or(std::vector<std::string>());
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
  for (const char* name : {"problem.yaml", "problem.yml"}) {
    if (is_folder && fs::exists(path / name, error)) return load_problem_yaml(path / name);
  }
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

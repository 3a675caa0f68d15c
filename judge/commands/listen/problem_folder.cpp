#include "judge/commands/listen/problem_folder.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Turns a name into lower-case words joined by dashes, so that it needs no quoting in a shell.
std::string slug_of(std::string_view name, std::string_view fallback) {
  constexpr size_t kMaxLength = 60;
  std::string slug;
  for (const char c : lower_case(replace_all(truncated(name, kMaxLength), "'", ""))) {
    if (is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80) {
      slug += c;
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? std::string(fallback) : slug;
}

// Drops the site's name from a "SITE - CONTEST" group if the contest's name repeats it, as in "Codeforces -
// Codeforces Round 89".
std::string_view contest_of(std::string_view group) {
  const size_t dash = group.find(" - ");
  if (dash == std::string_view::npos) return group;
  const std::string_view contest = group.substr(dash + 3);
  return contains(contest, group.substr(0, dash)) ? contest : group;
}

// Returns the first of NAME, NAME-2, ... that can be created, or that exists and satisfies `can_reuse`. The
// second value is true if the folder was created.
std::pair<fs::path, bool> claim_folder(const fs::path& name,
                                       const std::function<bool(const fs::path&)>& can_reuse) {
  constexpr int kMaxSuffix = 1000;
  for (int number = 1; number <= kMaxSuffix; ++number) {
    const fs::path folder = number == 1 ? name.native() : fmt::format("{}-{}", name.native(), number);
    if (::mkdir(folder.c_str(), 0777) == 0) return {folder, true};
    if (errno != EEXIST) throw UserError({folder}, with_errno("cannot make this folder"));
    if (fs::is_directory(fs::symlink_status(folder)) && can_reuse(folder)) return {folder, false};
  }
  throw UserError({name}, fmt::format("there are {} folders of this name already", kMaxSuffix));
}

}  // namespace

ProblemFolder make_problem_folder(const fs::path& root_folder, const ReceivedProblem& problem,
                                  const std::vector<fs::path>& templates) {
  FileSet files{{"problem.yaml", problem_file_text(problem)}};
  for (const fs::path& file : templates)
    files[(file.extension() == ".java" ? "Main" : "main") + file.extension().native()] =
        read_file(file, kMaxSourceSize);
  const auto holds_this_problem = [&](const fs::path& folder) {
    const fs::path file = folder / "problem.yaml";
    return fs::is_regular_file(file) && fs::file_size(file) <= kMaxYamlFileSize.bytes &&
           decode_text(read_file(file, kMaxYamlFileSize)).starts_with(problem_file_mark(problem));
  };
  const fs::path contest =
      claim_folder((root_folder / slug_of(contest_of(problem.group), "problems")).lexically_normal(),
                   [](const fs::path& folder) { return !entry_exists(folder / "problem.yaml"); })
          .first;
  const auto [path, is_new] = claim_folder(contest / slug_of(problem.name, "problem"), holds_this_problem);
  ProblemFolder folder{.path = path, .is_new = is_new};
  if (!is_new) return folder;
  for (const auto& [name, bytes] : files) {
    replace_file(path / name, bytes);
    if (name != "problem.yaml") folder.sources.push_back(path / name);
  }
  return folder;
}

}  // namespace judge

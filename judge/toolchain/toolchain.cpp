#include "judge/toolchain/toolchain.h"

#include <fmt/core.h>
#include <glob.h>
#include <sys/stat.h>

#include <fstream>
#include <set>

#include "judge/sandbox/host_command.h"
#include "judge/support/places.h"
#include "judge/support/text.h"

namespace judge {
namespace {

constexpr std::string_view kUsualFolders = "/usr/local/bin:/usr/bin:/bin";

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

std::vector<fs::path> candidates_for(const Language& language) {
  const std::string search = environment_variable("PATH").value_or("") + ":" + std::string(kUsualFolders);
  std::vector<fs::path> found;
  std::set<fs::path> seen;
  for (const std::string& name : language.tool) {
    for (const fs::path folder : split(search, ':')) {
      const fs::path path = folder / name;
      if (path.is_absolute() && is_program(path) && seen.insert(real_path(path)).second)
        found.push_back(path);
    }
  }
  return found;
}

bool is_script(const fs::path& path) {
  std::ifstream file(path);
  return file.get() == '#' && file.get() == '!';
}

// The program that a candidate stands for, if any.
std::optional<fs::path> resolve(const fs::path& candidate, const Language& language) {
  fs::path real = real_path(candidate);
  const std::string name = real.filename();
  if (name == "ccache" || name == "sccache" || name == "distcc" || name == "icecc") return std::nullopt;
  const bool plain = is_within(real, "/usr") && !is_within(real, "/usr/local") &&
                     contains(name, candidate.filename().native()) && !is_script(real);
  if (plain || language.locate.empty()) return real;

  // It may be a version manager's shim, which knows where the real one is.
  const std::optional<std::string> answer = run_on_host(candidate, language.locate);
  if (!answer) return std::nullopt;
  for (const std::string_view line : split_lines(*answer)) {
    const size_t at = line.find(language.located_after);
    if (at == std::string_view::npos) continue;
    const fs::path told =
        std::string(trim(line.substr(at + language.located_after.size()))) + language.located_add;
    if (told.is_absolute() && is_program(told)) return real_path(told);
  }
  return std::nullopt;
}

void add_matches(const Words& patterns, const fs::path& prefix, std::vector<fs::path>& paths) {
  std::string escaped;
  for (const char c : prefix.native()) escaped.append(contains("*?[\\", {&c, 1}) ? "\\" : "").push_back(c);
  for (const std::string& pattern : patterns) {
    // A prefix that other software shares is never shown whole.
    const bool shared = prefix == "/" || prefix == "/usr" || prefix == "/usr/local" ||
                        is_within(real_path(home_folder() / ".local"), prefix);
    if (shared && (pattern == "{prefix}" || pattern == "{prefix}/*")) continue;
    glob_t matches{};
    if (::glob(expand(pattern, {{"prefix", escaped}}).c_str(), 0, nullptr, &matches) == 0) {
      paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
    }
    ::globfree(&matches);
  }
}

Toolchain describe(const fs::path& tool, const LanguageTable& table, const Language& language) {
  const fs::path folder = tool.parent_path();
  const fs::path prefix = folder.filename() == "bin" ? folder.parent_path() : folder;
  struct stat status {};
  check(::stat(tool.c_str(), &status), tool.native());
  Toolchain toolchain{.tool = tool,
                      .identity = fmt::format("{} {} {}.{}", tool.native(), status.st_size,
                                              status.st_mtim.tv_sec, status.st_mtim.tv_nsec),
                      .variables = {{"tool", tool}, {"prefix", prefix}},
                      .run_paths = {tool}};
  add_matches(table.run_paths, prefix, toolchain.run_paths);
  add_matches(language.paths, prefix, toolchain.run_paths);
  toolchain.compile_paths = toolchain.run_paths;
  add_matches(table.compile_paths, prefix, toolchain.compile_paths);
  return toolchain;
}

void add_runtime(Toolchain& toolchain, const Toolchain& runtime) {
  toolchain.identity += " " + runtime.identity;
  toolchain.variables["runtime"] = runtime.variables.at("prefix");
  for (std::vector<fs::path>* paths : {&toolchain.run_paths, &toolchain.compile_paths})
    paths->insert(paths->end(), runtime.run_paths.begin(), runtime.run_paths.end());
}

}  // namespace

Words Toolchain::environment(const Variables& own) const {
  Variables all = own;
  all.emplace("PATH", tool.parent_path().native() + ":/usr/bin:/bin");
  all.emplace("LANG", "C.UTF-8");
  Words entries;
  for (const auto& [name, value] : all)
    entries.push_back(fmt::format("{}={}", name, expand(value, variables)));
  return entries;
}

Toolchain find_toolchain(const LanguageTable& table, const Language& language, const Isolation& isolation) {
  std::string cause = fmt::format("is not installed ({} was not found)", language.tool.front());
  for (const fs::path& candidate : candidates_for(language)) {
    const std::optional<fs::path> tool = resolve(candidate, language);
    if (tool && isolation.can_reach(*tool)) {
      Toolchain toolchain = describe(*tool, table, language);
      if (!language.runtime.empty())
        add_runtime(toolchain, find_toolchain(table, table.named(language.runtime), isolation));
      return toolchain;
    }
    if (tool)
      cause = fmt::format("is installed only where the sandbox's user cannot reach it ({})", tool->native());
  }
  throw MissingToolchain(
      fmt::format("{} {}{}", language.name, cause,
                  language.package.empty() ? "" : "; install the package " + language.package));
}

}  // namespace judge

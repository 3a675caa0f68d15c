#include "judge/core/toolchain/toolchain.h"

#include <fmt/core.h>
#include <glob.h>
#include <sys/stat.h>

#include <fstream>
#include <set>

#include "judge/core/sandbox/host_command.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr std::string_view kUsualFolders = "/usr/local/bin:/usr/bin:/bin";

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

// Returns the distinct programs on PATH or in the usual folders that have one of the language's tool names.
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

// Returns the real compiler or interpreter behind a candidate. Returns nullopt for a wrapper such as ccache,
// and for a shim that does not report a usable path.
std::optional<fs::path> resolve_tool(const fs::path& candidate, const Language& language) {
  fs::path real = real_path(candidate);
  const std::string name = real.filename();
  if (name == "ccache" || name == "sccache" || name == "distcc" || name == "icecc") return std::nullopt;
  const bool is_system_tool = is_within(real, "/usr") && !is_within(real, "/usr/local") &&
                              contains(name, candidate.filename().native()) && !is_script(real);
  if (is_system_tool || language.locate.empty()) return real;

  // The candidate may be a version manager's shim, so ask it where the real tool is.
  const std::optional<std::string> answer = run_on_host(candidate, language.locate);
  if (!answer) return std::nullopt;
  for (const std::string_view line : split_lines(*answer)) {
    const size_t at = line.find(language.located_after);
    if (at == std::string_view::npos) continue;
    const fs::path reported_path =
        std::string(trim(line.substr(at + language.located_after.size()))) + language.located_add;
    if (reported_path.is_absolute() && is_program(reported_path)) return real_path(reported_path);
  }
  return std::nullopt;
}

// Appends the paths that match the glob patterns, in which {prefix} stands for the toolchain's prefix.
void add_matches(const Strings& patterns, const fs::path& prefix, std::vector<fs::path>& paths) {
  std::string escaped;
  for (const char c : prefix.native()) escaped.append(contains("*?[\\", {&c, 1}) ? "\\" : "").push_back(c);
  for (const std::string& pattern : patterns) {
    // A prefix that other software shares, such as /usr, is never made readable as a whole.
    const bool is_shared_prefix = prefix == "/" || prefix == "/usr" || prefix == "/usr/local" ||
                                  is_within(real_path(home_folder() / ".local"), prefix);
    if (is_shared_prefix && (pattern == "{prefix}" || pattern == "{prefix}/*")) continue;
    glob_t matches{};
    if (::glob(expand(pattern, {{"prefix", escaped}}).c_str(), 0, nullptr, &matches) == 0) {
      paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
    }
    ::globfree(&matches);
  }
}

// Returns a suffix for Toolchain::identity that changes with the files in the paths that the user added. It
// is empty if there are no such files.
std::string stamp_of_user_paths(const LanguageTable& table, const Language& language) {
  constexpr size_t kMaxFiles = 50'000;
  std::vector<fs::path> roots;
  add_matches(table.user_paths, "/", roots);
  add_matches(language.user_paths, "/", roots);
  Strings files;
  for (const fs::path& root : roots) {
    // Skip system folders, even if the user's table lists them.
    if (is_system_file(root)) continue;
    if (!is_folder(root)) files.push_back(root);
    std::error_code error;
    for (fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end && files.size() < kMaxFiles; entry.increment(error)) {
      const std::string name = entry->path().filename();
      std::error_code ignored;
      if (name.starts_with('.') || name == "__pycache__") {
        entry.disable_recursion_pending();
      } else if (!entry->is_directory(ignored)) {
        files.push_back(entry->path());
      }
    }
  }
  std::ranges::sort(files);
  return files.empty() ? "" : " " + stamp_of(files);
}

Toolchain make_toolchain(const fs::path& tool, const LanguageTable& table, const Language& language) {
  const fs::path folder = tool.parent_path();
  const fs::path prefix = folder.filename() == "bin" ? folder.parent_path() : folder;
  struct stat status {};
  check(::stat(tool.c_str(), &status), tool.native());
  Toolchain toolchain{.tool = tool,
                      .identity = fmt::format("{} {} {}.{}", tool.native(), status.st_size,
                                              status.st_mtim.tv_sec, status.st_mtim.tv_nsec),
                      .variables = {{"tool", tool}, {"prefix", prefix}},
                      .run_paths = {tool}};
  toolchain.identity += stamp_of_user_paths(table, language);
  add_matches(table.run_paths, prefix, toolchain.run_paths);
  add_matches(language.paths, prefix, toolchain.run_paths);
  toolchain.compile_paths = toolchain.run_paths;
  add_matches(table.compile_paths, prefix, toolchain.compile_paths);
  return toolchain;
}

// Adds the toolchain of a language's `runtime`, such as Java for Kotlin, to the language's own toolchain.
void add_runtime(Toolchain& toolchain, const Toolchain& runtime) {
  toolchain.identity += " " + runtime.identity;
  toolchain.variables["runtime"] = runtime.variables.at("prefix");
  for (std::vector<fs::path>* paths : {&toolchain.run_paths, &toolchain.compile_paths})
    paths->insert(paths->end(), runtime.run_paths.begin(), runtime.run_paths.end());
}

}  // namespace

Strings Toolchain::environment(const Variables& extra) const {
  Variables all = extra;
  all.emplace("PATH", tool.parent_path().native() + ":/usr/bin:/bin");
  all.emplace("LANG", "C.UTF-8");
  Strings entries;
  for (const auto& [name, value] : all)
    entries.push_back(fmt::format("{}={}", name, expand(value, variables)));
  return entries;
}

bool is_system_file(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  const auto is_under = [&](const char* folder) { return is_within(normal, folder); };
  return !is_under("/usr/local") &&
         std::ranges::any_of(std::array{"/usr", "/lib", "/lib64", "/bin", "/etc"}, is_under);
}

std::string stamp_of(const Strings& files) {
  Packer packer;
  for (const std::string& file : files) {
    struct stat status {};
    ::stat(file.c_str(), &status);
    packer(file, status.st_size, status.st_mtim, status.st_ctim);
  }
  return hash_of({packer.bytes()});
}

bool is_installed(const Language& language) { return !candidates_for(language).empty(); }

Toolchain find_toolchain(const LanguageTable& table, const Language& language, const Isolation& isolation) {
  std::string cause = fmt::format("is not installed ({} was not found)", language.tool.front());
  const auto with_runtime = [&](const fs::path& tool) {
    Toolchain toolchain = make_toolchain(tool, table, language);
    if (!language.runtime.empty())
      add_runtime(toolchain, find_toolchain(table, table.named(language.runtime), isolation));
    return toolchain;
  };
  std::optional<Toolchain> reachable_by_this_tier;
  for (const fs::path& candidate : candidates_for(language)) {
    const std::optional<fs::path> tool = resolve_tool(candidate, language);
    if (!tool) continue;
    if (every_tier_reaches(*tool)) {
      Toolchain toolchain = with_runtime(*tool);
      if (reachable_by_this_tier) toolchain.skipped_identity = reachable_by_this_tier->identity;
      return toolchain;
    }
    if (!reachable_by_this_tier && isolation.can_reach(*tool)) reachable_by_this_tier = with_runtime(*tool);
    cause = fmt::format("is installed only where the sandbox's user cannot reach it ({})", tool->native());
  }
  if (reachable_by_this_tier) return *reachable_by_this_tier;
  throw MissingToolchain(
      fmt::format("{} {}{}", language.name, cause,
                  language.package.empty() ? "" : "; install the package " + language.package));
}

}  // namespace judge

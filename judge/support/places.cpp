#include "judge/support/places.h"

#include <fmt/core.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>

namespace judge {
namespace {

const fs::path& prefix() {
  static const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  return folder;
}

// The XDG specification says to ignore a relative path.
fs::path xdg_folder(const char* variable, const char* in_home) {
  const fs::path chosen = environment_variable(variable).value_or("");
  return (chosen.is_absolute() ? chosen : home_folder() / in_home) / "judge";
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

fs::path share_folder() { return prefix() / "share/judge"; }
fs::path launcher_program() { return prefix() / "libexec/judge/judge-launcher"; }

const std::string& program_identity() {
  static const std::string identity = [] {
    struct stat status {};
    check(::stat("/proc/self/exe", &status), "/proc/self/exe");
    return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  }();
  return identity;
}

std::string host_name() {
  utsname names{};
  return ::uname(&names) == 0 ? names.nodename : "localhost";
}

fs::path home_folder() {
  if (const auto home = environment_variable("HOME")) return *home;
  static const fs::path registered = [] {
    const passwd* user = ::getpwuid(::geteuid());
    return user != nullptr ? user->pw_dir : "/nonexistent";
  }();
  return registered;
}

fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }
fs::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

}  // namespace judge

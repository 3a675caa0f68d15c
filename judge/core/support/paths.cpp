#include "judge/core/support/paths.h"

#include <fmt/core.h>
#include <pwd.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <dlfcn.h>
#include <cstdlib>

namespace judge {
namespace {

// Returns the path of the shared library that contains this code, PREFIX/lib/libjudge-core.so.
const fs::path& core_library() {
  static const fs::path file = [] {
    Dl_info library{};
    ::dladdr(&file, &library);
    return real_path(library.dli_fname);
  }();
  return file;
}

fs::path prefix() { return core_library().parent_path().parent_path(); }

// Returns the judge's subfolder of the folder that an XDG variable names. The XDG specification says to
// ignore a relative path.
fs::path xdg_folder(const char* variable, const char* default_in_home) {
  const fs::path configured = environment_variable(variable).value_or("");
  return (configured.is_absolute() ? configured : home_folder() / default_in_home) / "judge";
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

fs::path share_folder() { return prefix() / "share/judge"; }
fs::path installed_program(const std::string& name) { return prefix() / "libexec/judge" / ("judge-" + name); }

const std::string& program_identity() {
  static const std::string identity = [] {
    struct stat status {};
    check(::stat(core_library().c_str(), &status), core_library().native());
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
  static const fs::path from_passwd = [] {
    const passwd* user = ::getpwuid(::geteuid());
    return user != nullptr ? user->pw_dir : "/nonexistent";
  }();
  return from_passwd;
}

fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }
fs::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }

}  // namespace judge

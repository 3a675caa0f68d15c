#include "tests/helpers/command_test.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <grp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <thread>

#include "judge/core/support/error.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"

namespace judge::test {
namespace {

constexpr uid_t kOrdinaryUser = 54321;
constexpr std::array kSharedCacheFolders{"builds", "headers"};

std::vector<char*> pointers_to(const Strings& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::string contents_of(const Fd& file) {
  ::lseek(file.get(), 0, SEEK_SET);
  return read_up_to(file.get(), gib(1).bytes).value_or("");
}

void become(uid_t user) {
  if (::setgroups(0, nullptr) != 0 || ::setgid(user) != 0 || ::setuid(user) != 0) ::_exit(126);
}

void open_to_all(const fs::path& folder) {
  fs::permissions(folder, fs::perms(0755));
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    fs::permissions(entry, fs::perms(0755));
}

bool has_landlock() {
  constexpr unsigned kAskVersion = 1;
  return ::syscall(SYS_landlock_create_ruleset, nullptr, 0, kAskVersion) > 0;
}

bool holds_in_child(const std::function<bool()>& condition) {
  const pid_t child = check(::fork(), "fork");
  if (child == 0) ::_exit(condition() ? 0 : 1);
  int status = 0;
  check(::waitpid(child, &status, 0), "waitpid");
  return status == 0;
}

// Containers that allow the namespaces often still refuse a new /proc.
bool can_mount_in_namespaces(bool as_ordinary_user) {
  return holds_in_child([&] {
    if (as_ordinary_user && ::geteuid() == 0) become(kOrdinaryUser);
    return ::unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID) == 0 && holds_in_child([] {
             return ::mount("proc", "/proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) ==
                    0;
           });
  });
}

}  // namespace

Json Finished::json() const {
  Json document = Json::parse(out, nullptr, false);
  if (document.is_discarded())
    throw std::runtime_error(fmt::format("not JSON (status {}):\n{}\n{}", status, out, err));
  return document;
}

Started::Started(const Strings& command, const Strings& environment, const std::function<void()>& in_child)
    : out_(::memfd_create("out", MFD_CLOEXEC)),
      err_(::memfd_create("err", MFD_CLOEXEC)),
      pid_(check(::fork(), "fork")) {
  if (pid_ != 0) return;
  ::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO);
  ::dup2(out_.get(), STDOUT_FILENO);
  ::dup2(err_.get(), STDERR_FILENO);
  in_child();
  ::execve(command.front().c_str(), pointers_to(command).data(), pointers_to(environment).data());
  ::_exit(127);
}

Started::~Started() {
  if (pid_ > 0 && ::kill(pid_, SIGKILL) == 0) ::waitpid(pid_, nullptr, 0);
}

bool Started::is_running() const {
  siginfo_t ending{};
  return ::waitid(P_PID, static_cast<id_t>(pid_), &ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         ending.si_pid == 0;
}

// Opened anew, so that the offset at which it writes stays.
std::string Started::printed() const { return proc_file(::getpid(), "fd/" + std::to_string(out_.get())); }
std::string Started::complaints() const { return proc_file(::getpid(), "fd/" + std::to_string(err_.get())); }

Finished Started::wait() {
  int status = 0;
  ::waitpid(std::exchange(pid_, -1), &status, 0);
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), contents_of(out_),
          contents_of(err_)};
}

bool eventually(const std::function<bool()>& condition) {
  for (int attempt = 0; attempt < 3000; ++attempt) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

std::string installed(const Strings& names) {
  const std::string folders = environment_variable("PATH").value_or("") + ":/usr/bin:/usr/sbin";
  for (const std::string& name : names) {
    for (const fs::path folder : split(folders, ':')) {
      if (::access((folder / name).c_str(), X_OK) == 0) return folder / name;
    }
  }
  throw std::runtime_error(names.front() + " is not installed; scripts/test installs it");
}

std::string proc_file(pid_t pid, const std::string& name) {
  return contents_of(Fd(::open(fmt::format("/proc/{}/{}", pid, name).c_str(), O_RDONLY | O_CLOEXEC)));
}

bool machine_offers(Tier tier, bool as_ordinary_user) {
  return tier == Tier::none ||
         (tier == Tier::landlock ? has_landlock() : can_mount_in_namespaces(as_ordinary_user));
}

CommandTest::CommandTest()
    : environment{{"HOME", path() / "home"},
                  {"TMPDIR", path() / "tmp"},
                  {"PATH", "/usr/local/bin:/usr/bin:/bin"}},
      program(fs::read_symlink("/proc/self/exe").parent_path() / "judge") {
  make_folders(path() / "home", 0700);
  make_folders(path() / "tmp", 0777);
  if (const std::optional<std::string> shared = environment_variable("JUDGE_TEST_CACHE")) {
    make_folders(path() / "home/.cache/judge", 0700);
    for (const char* name : kSharedCacheFolders) {
      make_folders(fs::path(*shared) / name, 0700);
      fs::create_directory_symlink(fs::path(*shared) / name, path() / "home/.cache/judge" / name);
    }
  }
}

void CommandTest::use_own_cache() const { fs::remove_all(path() / "home/.cache"); }

void CommandTest::become_ordinary_user() {
  use_own_cache();
  if (::geteuid() != 0) return;
  drop_root_ = true;
  // The build folder may be in root's home.
  const fs::path prefix = path() / "installed";
  for (const char* folder : {"bin", "libexec", "share"}) fs::create_directories(prefix / folder);
  fs::copy(program, prefix / "bin");
  const fs::path built = share_folder().parent_path().parent_path();
  for (const char* folder : {"lib", "libexec/judge"})
    fs::copy(built / folder, prefix / folder, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  fs::copy(share_folder(), prefix / "share/judge", fs::copy_options::recursive);
  open_to_all(prefix);
  program = prefix / "bin/judge";
  for (const fs::path& own : {path(), path() / "home"})
    check(::chown(own.c_str(), kOrdinaryUser, kOrdinaryUser), "chown");
}

Started CommandTest::start(const Strings& arguments) const {
  Strings command{program};
  command.insert(command.end(), common_arguments.begin(), common_arguments.end());
  command.insert(command.end(), arguments.begin(), arguments.end());
  Strings variables;
  for (const auto& [name, value] : environment) variables.push_back(fmt::format("{}={}", name, value));
  return {command, variables, [&] {
            if (::chdir(path().c_str()) != 0) ::_exit(126);
            if (drop_root_) become(kOrdinaryUser);
            in_child();
          }};
}

Started CommandTest::start_as_sandbox_user(const Strings& command) const {
  return {command, {}, [&] {
            if (::geteuid() == 0) become(drop_root_ ? kOrdinaryUser : kUnprivilegedId);
          }};
}

Json CommandTest::grade(const std::string& name, std::string_view source, Strings more) const {
  write(name, source);
  more.insert(more.begin(), {"run", "problem.yaml", name, "--json"});
  const Json document = judge(more).json();
  if (document.contains("error")) throw std::runtime_error(document["error"].get<std::string>());
  return document["results"][0];
}

std::string CommandTest::verdict(const std::string& name, std::string_view source, Strings more) const {
  const Json result = grade(name, source, std::move(more));
  std::string text = result["verdict"].get<std::string>() + " " + result["message"].get<std::string>();
  for (const Json& test : result["tests"]) {
    if (!test.contains("excerpts")) continue;
    for (const Json& line : test["excerpts"]["stderr"]["lines"]) text += "\n" + line.get<std::string>();
  }
  return text;
}

void CommandTest::write_sum_problem(std::string_view more) const {
  write(
      "problem.yaml",
      fmt::format("examples:\n  - {{input: 1 2, output: 3}}\n  - {{input: 20 22, output: 42}}\n{}\n", more));
}

std::vector<pid_t> CommandTest::sandboxed_processes() const {
  const std::string mark = (path() / "tmp").native();
  std::vector<pid_t> found;
  for (const std::string& name : names_in("/proc")) {
    if (!is_digit(name.front())) continue;
    const fs::path entry = fs::path("/proc") / name;
    std::error_code gone;
    if (contains(proc_file(std::stoi(name), "cmdline"), mark) ||
        contains(fs::read_symlink(entry / "cwd", gone).native(), mark)) {
      found.push_back(std::stoi(name));
    }
  }
  return found;
}

pid_t CommandTest::await_process(const std::string& name) const {
  pid_t found = 0;
  eventually([&] {
    for (const pid_t pid : sandboxed_processes()) found = proc_file(pid, "comm") == name + "\n" ? pid : found;
    return found != 0;
  });
  return found;
}

void InSetting::SetUp() {
  const Setting& setting = GetParam();
  if (setting.as_root && ::geteuid() != 0) GTEST_SKIP() << "the tests are not running as root";
  if (!machine_offers(setting.tier == "landlock" ? Tier::landlock : Tier::namespaces, !setting.as_root))
    GTEST_SKIP() << "this machine does not offer " << setting.tier;
  use_own_cache();  // The compiler has to work, and be contained, in each setting.
  common_arguments = {"--isolation", setting.tier};
  if (!setting.landlock_abi.empty()) environment["JUDGE_LANDLOCK_ABI"] = setting.landlock_abi;
  if (!setting.as_root) become_ordinary_user();
}

std::vector<Setting> all_settings() {
  std::vector<Setting> settings;
  for (const bool as_root : {true, false}) {
    settings.insert(settings.end(),
                    {{"namespaces", "", as_root}, {"landlock", "", as_root}, {"landlock", "2", as_root}});
  }
  return settings;
}

std::string setting_name(const ::testing::TestParamInfo<Setting>& info) {
  const Setting& setting = info.param;
  return setting.tier + (setting.landlock_abi.empty() ? "" : "_abi" + setting.landlock_abi) +
         (setting.as_root ? "_root" : "_user");
}

std::string c_program(std::string_view body, std::string_view declarations) {
  std::string text = "#define _GNU_SOURCE\n";
  for (const std::string_view header : split("arpa/inet assert dirent errno fcntl pthread sched signal stdio "
                                             "stdlib string time unistd sys/ioctl sys/ipc sys/mman "
                                             "sys/msg sys/prctl sys/ptrace sys/resource sys/shm sys/socket "
                                             "sys/stat sys/syscall sys/uio sys/un sys/wait sys/xattr",
                                             ' ')) {
    text += fmt::format("#include <{}.h>\n", header);
  }
  return fmt::format("{}{}\nint main() {{\n  long a, b;\n  scanf(\"%ld %ld\", &a, &b);\n  {}\n}}\n", text,
                     declarations, body);
}

}  // namespace judge::test

#pragma once

// Runs the real judge program, as a user would.

#include <map>
#include <nlohmann/json.hpp>

#include "judge/core/sandbox/probe.h"
#include "judge/core/support/fd.h"
#include "tests/helpers/folder.h"

namespace judge::test {

using Json = nlohmann::json;
using Strings = std::vector<std::string>;

struct Finished {
  int status = 0;  // 128 plus the signal, if it was killed
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const;
};

// A process that a test started. It is killed if the test does not wait for it.
class Started {
 public:
  Started(const Strings& command, const Strings& environment, const std::function<void()>& in_child);
  Started(Started&& other) noexcept
      : out_(std::move(other.out_)), err_(std::move(other.err_)), pid_(std::exchange(other.pid_, -1)) {}
  Started(const Started&) = delete;
  Started& operator=(const Started&) = delete;
  ~Started();

  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] bool is_running() const;
  // What it has written to standard output and to standard error so far.
  [[nodiscard]] std::string printed() const;
  [[nodiscard]] std::string complaints() const;
  Finished wait();

 private:
  Fd out_;
  Fd err_;
  pid_t pid_;
};

// Waits, for some seconds at most, until the condition holds.
bool eventually(const std::function<bool()>& condition);

// An installed program that a test needs. Throws if it is missing.
std::string installed(const Strings& names);

// A file of a process in /proc; empty if it is gone.
std::string proc_file(pid_t pid, const std::string& name);

// Whether the kernel gives this user what the tier is made of. It does not ask the judge, so that a tier
// which the judge has broken fails its tests instead of skipping them.
bool machine_offers(Tier tier, bool as_ordinary_user = false);

// A user's working folder, with a home, a cache and a temporary folder of its own. Under scripts/test, the
// cache's compiled programs and headers are shared with the other tests.
class CommandTest : public ::testing::Test, public Folder {
 protected:
  CommandTest();

  // From now on the cache shares nothing. For tests of the cache, and those that need the compiler to run.
  void use_own_cache() const;
  // From now on the judge runs as an ordinary user, with its own cache, even if the tests run as root.
  void become_ordinary_user();

  [[nodiscard]] Started start(const Strings& arguments) const;
  // Another program, as the user that solutions run as, so that only the sandbox stands between them.
  [[nodiscard]] Started start_as_sandbox_user(const Strings& command) const;
  Finished judge(const Strings& arguments) const { return start(arguments).wait(); }
  // The result for one solution of problem.yaml, written from `source` first.
  Json grade(const std::string& name, std::string_view source, Strings more = {}) const;
  // The verdict, then a space and the message.
  std::string verdict(const std::string& name, std::string_view source, Strings more = {}) const;
  // A problem with just examples, in which two numbers are added.
  void write_sum_problem(std::string_view more = "") const;

  // Processes whose command line or working folder is in this test's temporary folder.
  [[nodiscard]] std::vector<pid_t> sandboxed_processes() const;

  // Waits for one of them to have this name. Zero if none does.
  pid_t await_process(const std::string& name) const;

  std::map<std::string, std::string> environment;
  Strings common_arguments;
  std::function<void()> in_child = [] {};
  fs::path program;

 private:
  bool drop_root_ = false;
};

// A tier and a user to run the judge with.
struct Setting {
  std::string tier;
  std::string landlock_abi;  // a cap, or empty
  bool as_root = false;
};

class InSetting : public CommandTest, public ::testing::WithParamInterface<Setting> {
 protected:
  void SetUp() override;
};

std::vector<Setting> all_settings();
std::string setting_name(const ::testing::TestParamInfo<Setting>& info);

constexpr std::string_view kSumInC =
    "#include <stdio.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }\n";

// A C program with the usual headers, in which `body` runs after a and b have been read.
std::string c_program(std::string_view body, std::string_view declarations = "");

}  // namespace judge::test

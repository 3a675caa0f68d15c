#include "tests/benchmarks/measure.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>

#include "judge/core/sandbox/probe.h"
#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/text.h"

namespace judge::benchmarks {

Bench::Bench() : judge(fs::read_symlink("/proc/self/exe").parent_path() / "judge") {
  fs::current_path(folder.path());
  ::setenv("XDG_CACHE_HOME", (folder.path() / ".cache").c_str(), 1);
  // A version manager's shims would slow the rivals, and so flatter the judge.
  ::setenv("PATH", "/usr/bin:/bin:/usr/local/bin", 1);
}

namespace {

pid_t start(const Strings& command, const char* input, int output) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  const Fd in(check(::open(input, O_RDONLY | O_CLOEXEC), input));
  const int in_descriptor = in.get();
  char** const argv = arguments.data();
  // Not posix_spawn, which does more, and so would flatter the judge.
  const pid_t child = ::vfork();
  if (child == 0) {
    ::dup2(in_descriptor, STDIN_FILENO);
    ::dup2(output, STDOUT_FILENO);
    ::execvp(argv[0], argv);
    ::_exit(127);
  }
  return child;
}

Size finish(pid_t child, const Strings& command, int expected) {
  int status = 0;
  rusage usage{};
  if (::wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) ||
      (expected >= 0 && WEXITSTATUS(status) != expected))
    throw JudgeError("failed: " + join(command, " "));
  return kib(static_cast<uint64_t>(usage.ru_maxrss));
}

}  // namespace

Size spawn(const Strings& command, const char* input, const char* output, int expected) {
  const Fd out(check(::open(output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644), output));
  return finish(start(command, input, out.get()), command, expected);
}

Background::Background(const Strings& command, const char* output) {
  const Fd out(check(::open(output, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644), output));
  pid = start(command, "/dev/null", out.get());
}

Background::~Background() {
  ::kill(pid, SIGTERM);
  ::waitpid(pid, nullptr, 0);
}

void make_adder() {
  write_file(
      "add.cpp",
      "#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n");
  write_file("input", "20 22\n");
  spawn({"g++", "-std=gnu++20", "-O2", "-static", "-s", "-o", "add", "add.cpp"});
}

double each_spawn(int runs, const Strings& command) {
  return seconds_for([&] {
           for (int run = 0; run < runs; ++run) spawn(command, "input");
         }) /
         runs;
}

Strings working_tiers() {
  Strings names;
  for (const Tier tier : {Tier::namespaces, Tier::landlock}) {
    if (const auto unavailable_reason = probe(tier, Workspace())) {
      fmt::print("No {} tier here: {}\n", name_of(tier), *unavailable_reason);
    } else {
      names.emplace_back(name_of(tier));
    }
  }
  return names;
}

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values.at(values.size() / 2);
}

void take_turns(std::vector<Row>& rows, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    for (Row& row : rows) {
      row.values.push_back(row.measure());
      row.ratios.push_back(row.values.back() / rows.front().values.back());
    }
  }
}

bool report_target(std::string_view what, bool met) {
  fmt::print("  Target: {}: {}\n", what, met ? "met" : "MISSED");
  return met;
}

}  // namespace judge::benchmarks

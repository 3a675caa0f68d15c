// Generating and validating: time and memory for each value, at a million values against an eighth of that.

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "judge/core/generate/generate.h"
#include "judge/core/input/parsers.h"
#include "judge/core/input/read.h"
#include "judge/core/support/text.h"
#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {
namespace {

struct Cost {
  double seconds;
  double bytes;
};

// In a process of its own, so that the peak memory is this input's.
Cost cost_of(const std::string& pattern, int values) {
  const std::string text = replace_all(pattern, "N", std::to_string(values));
  const pid_t child = check(::fork(), "fork");
  if (child == 0) {
    const input::Description description = input::compile(input::parse_inline({text}));
    const std::string generated = generate(description, {}, {.values = input::Style::Values::uniform}, 1);
    ::_exit(read(description, generated).size() == 0 ? 1 : 0);
  }
  int status = 0;
  rusage usage{};
  if (::wait4(child, &status, 0, &usage) < 0 || status != 0) throw JudgeError("cannot generate " + text);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss) * 1024};
}

// Less what a tiny input costs.
Cost median_cost_of_a_value(const std::string& pattern, int values) {
  constexpr int kRounds = 5;
  const Cost base = cost_of(pattern, 1000);
  std::vector<double> seconds;
  std::vector<double> bytes;
  for (int round = 0; round < kRounds; ++round) {
    const Cost cost = cost_of(pattern, values);
    seconds.push_back((cost.seconds - base.seconds) / values);
    bytes.push_back((cost.bytes - base.bytes) / values);
  }
  return {median(seconds), median(bytes)};
}

}  // namespace

bool large_inputs() {
  constexpr int kValues = 1'000'000;
  // A quadratic step would give 8. Processor caches alone account for up to about 2.
  constexpr double kTarget = 2.5;
  const std::vector<std::pair<std::string, std::string>> kinds{
      {"list", "a: list(N, int(1, 10^9))"},
      {"distinct list", "a: list(N, int(1, N), distinct)"},
      {"shuffle", "a: shuffle(1..N)"},
      {"grid of characters", "g: grid(N / 1000, 1000, char(\".#\"))"},
      {"tree", "t: tree(N / 2)"},
      {"simple connected graph", "g: graph(N / 8, N / 2, simple, connected)"},
      {"queries", "repeat N / 2 { l: int(1, 10^9), r: int(l, 10^9) }"},
      {"cases under a sum", "repeat N / 100, sum n: N { n: int(1, N); a: list(n, int(1, 9)) }"}};
  fmt::print(
      "Generating and validating {} values: cost of a value, and its ratio to that at an eighth of the "
      "size\n",
      kValues);
  bool linear = true;
  for (const auto& [name, pattern] : kinds) {
    const Cost small = median_cost_of_a_value(pattern, kValues / 8);
    const Cost large = median_cost_of_a_value(pattern, kValues);
    fmt::print("  {:28} {:5.0f} ns {:5.2f} x {:6.0f} bytes {:5.2f} x\n", name, large.seconds * 1e9,
               large.seconds / small.seconds, large.bytes, large.bytes / small.bytes);
    linear = linear && large.seconds <= kTarget * small.seconds && large.bytes <= kTarget * small.bytes;
  }
  return report_target(fmt::format("every ratio at most {}", kTarget), linear);
}

}  // namespace judge::benchmarks

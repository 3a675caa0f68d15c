// What one more test costs: the whole `judge run` on 1,001 cached tests, less the same on one, over 1,000.

#include <fmt/core.h>

#include <algorithm>

#include "judge/sandbox/probe.h"
#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {
namespace {

constexpr int kTests = 1000;
constexpr int kRounds = 9;
constexpr double kTarget = 1.75;

double each_of(int runs, const Words& command) {
  return seconds_for([&] {
           for (int run = 0; run < runs; ++run) spawn(command, "input");
         }) /
         runs;
}

}  // namespace

bool cost_of_a_test() {
  const Bench bench;
  write_file(
      "add.cpp",
      "#include <iostream>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n");
  write_file("input", "20 22\n");
  for (const int count : {1, kTests + 1}) {
    write_file(
        fmt::format("{}.yaml", count),
        fmt::format(
            "input:\n- a: int(1, 10^9)\n  b: int(1, 10^9)\nreference: add.cpp\ntests: [{{count: {}}}]\n",
            count));
  }
  spawn({"g++", "-std=gnu++20", "-O2", "-static", "-s", "-o", "add", "add.cpp"});

  std::vector<Row> rows{{"bare vfork, exec and wait", [] { return each_of(kTests, {"./add"}); }}};
  for (const Tier tier : {Tier::namespaces, Tier::landlock}) {
    if (const auto obstacle = probe(tier, Workspace())) {
      fmt::print("No {} tier here: {}\n", name_of(tier), *obstacle);
      continue;
    }
    const auto judged = [&bench, tier](int count) {
      return seconds_for([&] {
        spawn({bench.judge, "run", fmt::format("{}.yaml", count), "add.cpp", "-j1", "--isolation",
               std::string(name_of(tier))});
      });
    };
    judged(kTests + 1);
    rows.push_back({fmt::format("judge, {}", name_of(tier)),
                    [judged] { return (judged(kTests + 1) - judged(1)) / kTests; }});
    if (tier != Tier::namespaces) continue;
    rows.push_back(
        {"bwrap --unshare-all", [] {
           return each_of(kTests / 10, {"bwrap", "--unshare-all", "--ro-bind", "add", "/add", "/add"});
         }});
  }

  take_turns(rows, kRounds);
  fmt::print("One more test, of {} tiny cached ones with -j1 (medians of {} rounds)\n", kTests, kRounds);
  for (const Row& row : rows)
    fmt::print("  {:28} {:7.3f} ms {:6.2f} x\n", row.name, median(row.values) * 1e3, median(row.ratios));
  return report_target(fmt::format("at most {} x a bare spawn", kTarget),
                       rows.size() > 1 && std::none_of(rows.begin(), rows.end(), [](const Row& row) {
                         return row.name.starts_with("judge") && median(row.ratios) > kTarget;
                       }));
}

}  // namespace judge::benchmarks

// What the judge adds to a long conversation between a solution and an interactor.

#include <fmt/core.h>

#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {

bool round_trips() {
  constexpr int kRounds = 9;
  constexpr double kTarget = 1.2;
  const Bench bench;
  write_file("talk.c", R"(#include <stdio.h>
int main() {
  for (int i = 0, got; i < 100000; i++) {
    printf("%d\n", i), fflush(stdout);
    if (scanf("%d", &got) != 1 || got != i) return 1;
  }
})");
  write_file("echo.c", R"(#include <stdio.h>
int main() {
  for (int n; scanf("%d", &n) == 1; fflush(stdout)) printf("%d\n", n);
})");
  write_file("problem.yaml", "limits: {time: 20s}\ninteractor: talk.c\nexamples: [{input: 1}]\n");
  for (const std::string name : {"talk", "echo"}) spawn({"gcc", "-O2", "-static", "-o", name, name + ".c"});
  spawn({"mkfifo", "back"});
  const auto timed = [](const Strings& command) { return seconds_for([&] { spawn(command); }); };
  std::vector<Row> rows{{"two plain pipes",
                         [&] {
                           return timed({"sh", "-c", "./talk < back | ./echo > back"});
                         }},
                        {"judge run", [&] {
                           return timed({bench.judge, "run", "problem.yaml", "echo.c"});
                         }}};
  rows.back().measure();
  take_turns(rows, kRounds);
  fmt::print("100,000 round trips (medians of {} rounds)\n", kRounds);
  for (const Row& row : rows)
    fmt::print("  {:28} {:7.0f} ms {:6.2f} x\n", row.name, median(row.values) * 1e3, median(row.ratios));
  return report_target(fmt::format("at most {} x", kTarget), median(rows.back().ratios) <= kTarget);
}

}  // namespace judge::benchmarks

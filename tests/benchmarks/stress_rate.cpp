// Cases a second: `judge stress` against the usual shell loop, on the same programs.

#include <fmt/core.h>

#include "judge/core/support/scheduler.h"
#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {

namespace {

constexpr int kStressRounds = 5;

struct Race {
  std::string title;
  std::string reference;          // for the judge
  std::string reference_command;  // for the loop
  int loop_cases;
  int judge_cases;
  double target;
};

bool run(const Bench& bench, const Race& race) {
  const auto stress = [&](const Strings& more) {
    Strings command{bench.judge,   "stress",       "fast.cpp",
                    "--reference", race.reference, "--seed",
                    "1",           "--cases",      std::to_string(race.judge_cases)};
    command.insert(command.end(), more.begin(), more.end());
    return race.judge_cases / seconds_for([&] { spawn(command); });
  };
  const std::string loop = fmt::format(
      "for ((i = 0; i < {}; i++)); do ./gen $i > in; {} < in > expected; ./fast < in > out;"
      " diff expected out || exit 1; done",
      race.loop_cases, race.reference_command);
  const std::string described = "n: int(1, 10); a: list(n, int(1, 9))";
  std::vector<Row> rows{
      {"bash loop", [&] { return race.loop_cases / seconds_for([&] {
                                   spawn({"bash", "-c", loop});
                                 }); }},
      {"judge stress --input",
       [&] {
         return stress({"--input", described});
       }},
      {"judge stress --input -j1",
       [&] {
         return stress({"--input", described, "-j1"});
       }},
      {"judge stress --generator", [&] {
         return stress({"--generator", "gen.cpp"});
       }}};
  rows.back().measure();  // Compiles.
  take_turns(rows, kStressRounds);
  fmt::print("Stress testing with {}, on {} cores (medians of {} rounds)\n", race.title, physical_cores(),
             kStressRounds);
  for (const Row& row : rows)
    fmt::print("  {:28} {:7.0f} cases/s {:6.2f} x\n", row.name, median(row.values), median(row.ratios));
  return report_target(fmt::format("--input at least {} x the loop", race.target),
                       median(rows[1].ratios) >= race.target);
}

}  // namespace

bool stress_rate() {
  const Bench bench;
  const std::string head =
      "#include <algorithm>\n#include <iostream>\n#include <vector>\nusing namespace std;\n";
  const std::string reading = "int main() { int n; cin >> n; vector<int> a(n); for (int& x : a) cin >> x; ";
  write_file("gen.cpp",
             head +
                 "int main(int, char** v) { srand(atoi(v[1])); int n = 1 + rand() % 10; cout << n << '\\n';"
                 " while (n--) cout << 1 + rand() % 9 << (n ? ' ' : '\\n'); }");
  write_file("slow.cpp", head + reading + "sort(a.begin(), a.end()); cout << a.back() << '\\n'; }");
  write_file("fast.cpp", head + reading + "cout << *max_element(a.begin(), a.end()) << '\\n'; }");
  for (const std::string name : {"gen", "slow", "fast"}) spawn({"g++", "-O2", "-o", name, name + ".cpp"});

  write_file("slow.py", "n = int(input())\nprint(sorted(map(int, input().split()))[-1])\n");

  const bool compiled = run(bench, {"a C++ reference", "slow.cpp", "./slow", 200, 2000, 6});
  return run(bench, {"a Python reference", "slow.py", "python3 slow.py", 60, 800, 5}) && compiled;
}

}  // namespace judge::benchmarks

// Cases a second: `judge stress` against the usual shell loop, on the same C++ programs.

#include <fmt/core.h>

#include "judge/support/parallel.h"
#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {

bool stress_rate() {
  constexpr int kRounds = 5;
  constexpr int kLoopCases = 300;
  constexpr int kJudgeCases = 3000;
  constexpr double kTarget = 4;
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

  const auto stress = [&](const Words& source) {
    Words command{bench.judge,   "stress",   "fast.cpp",
                  "--reference", "slow.cpp", "--seed",
                  "1",           "--cases",  std::to_string(kJudgeCases)};
    command.insert(command.end(), source.begin(), source.end());
    return kJudgeCases / seconds_for([&] { spawn(command); });
  };
  const std::string loop = fmt::format(
      "for ((i = 0; i < {}; i++)); do ./gen $i > in; ./slow < in > expected; ./fast < in > out;"
      " diff expected out || exit 1; done",
      kLoopCases);
  const Words described{"--input", "n: int(1, 10); a: list(n, int(1, 9))"};
  std::vector<Row> rows{
      {"bash loop", [&] { return kLoopCases / seconds_for([&] {
                                   spawn({"bash", "-c", loop});
                                 }); }},
      {"judge stress --input", [&] { return stress(described); }},
      {"judge stress --input -j1",
       [&] {
         return stress({described[0], described[1], "-j1"});
       }},
      {"judge stress --generator", [&] {
         return stress({"--generator", "gen.cpp"});
       }}};
  rows.back().measure();  // Compiles.
  take_turns(rows, kRounds);
  fmt::print("Stress testing on {} cores (medians of {} rounds)\n", physical_cores(), kRounds);
  for (const Row& row : rows)
    fmt::print("  {:28} {:7.0f} cases/s {:6.2f} x\n", row.name, median(row.values), median(row.ratios));
  return report_target(fmt::format("--input at least {} x the loop", kTarget),
                       median(rows[1].ratios) >= kTarget);
}

}  // namespace judge::benchmarks

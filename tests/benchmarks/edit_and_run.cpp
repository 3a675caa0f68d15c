// A contestant's loop: how long after an edit the verdicts come.

#include <fmt/core.h>

#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {
namespace {

constexpr std::string_view kSolution = R"(#include <bits/stdc++.h>
using namespace std;

struct Job {
  long long length;
  int index;
};

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int n;
  cin >> n;
  vector<Job> jobs(n);
  for (int i = 0; i < n; i++) {
    cin >> jobs[i].length;
    jobs[i].index = i;
  }
  sort(jobs.begin(), jobs.end(), [](const Job& a, const Job& b) {
    return a.length != b.length ? a.length < b.length : a.index < b.index;
  });
  vector<long long> finish(n + 1);
  long long total = 0;
  for (int i = 0; i < n; i++) {
    finish[i + 1] = finish[i] + jobs[i].length;
    total += finish[i + 1];
  }
  cout << total << '\n';
  return 0;
}
)";

bool after_an_edit(const Bench& bench) {
  constexpr int kRounds = 11;
  constexpr double kTarget = 0.4;
  int edits = 0;
  std::vector<Row> rows{
      {"g++ -O2", [] { return seconds_for([] {
                         spawn({"g++", "-O2", "solution.cpp"});
                       }); }},
      {"judge run, 33 small tests", [&] {
         write_file("solution.cpp", fmt::format("{}int edit = {};\n", kSolution, ++edits));
         return seconds_for([&] { spawn({bench.judge, "run", "small.yaml", "solution.cpp"}); });
       }}};
  rows.back().measure();
  take_turns(rows, kRounds);
  fmt::print("Edit and run again (medians of {} rounds)\n", kRounds);
  for (const Row& row : rows)
    fmt::print("  {:28} {:7.0f} ms {:6.2f} x\n", row.name, median(row.values) * 1e3, median(row.ratios));
  return report_target(fmt::format("at most {} x the compiler alone", kTarget),
                       median(rows.back().ratios) <= kTarget);
}

}  // namespace

bool edit_and_run() {
  const Bench bench;
  write_file("reference.cpp", kSolution);
  write_file("small.yaml",
             "input:\n- n: int(1, 100)\n- a: list(n, int(1, 10^6))\nreference: reference.cpp\n"
             "examples: [{input: \"2\\n2 1\\n\", output: 4}]\n");
  spawn({bench.judge, "cache", "warm"});
  return after_an_edit(bench);
}

}  // namespace judge::benchmarks

// A problem of the size that contests have: what judging it again costs, once its tests have been made.

#include <fmt/core.h>

#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {
namespace {

constexpr int kRealTests = 20;

// It only reads, and as fast as programs do, so that the judge's own share shows.
constexpr std::string_view kReader = R"(#include <cstdio>
char buffer[1 << 16];
int main() {
  unsigned long long sum = 0, number = 0;
  while (size_t count = fread(buffer, 1, sizeof buffer, stdin)) {
    for (size_t i = 0; i < count; i++) {
      if (buffer[i] >= '0') {
        number = number * 10 + (buffer[i] - '0');
      } else {
        sum += number;
        number = 0;
      }
    }
  }
  printf("%llu\n", sum);
}
)";

void write_tree_problem(int tests) {
  make_folders("tree/solutions/accepted", 0755);
  write_file("tree/reference.cpp", kReader);
  write_file("tree/solutions/accepted/reader.cpp", kReader);
  write_file("tree/problem.yaml", fmt::format(R"(input:
  - n: int(2, 5e5)
    q: int(1, 5e5)
  - edges: tree(n, weight=int(1, 10^9))
  - repeat: q
    each:
      - u: int(1, n)
        v: int(1, n)
reference: reference.cpp
tests: [{{count: {}, with: {{n: 5e5, q: 5e5}}}}]
)",
                                              tests));
}

bool run_again(const Bench& bench) {
  constexpr int kRounds = 7;
  constexpr double kTarget = 1.5;
  constexpr double kMaxGrowth = 1.25;
  const Strings run{bench.judge, "run", "tree", "tree/solutions/accepted/reader.cpp", "-j1"};
  write_tree_problem(kRealTests / 4);
  const Size first_of_few = spawn(run);
  const Size again_of_few = spawn(run);
  write_tree_problem(kRealTests);
  spawn({bench.judge, "cache", "clear"});
  Size first;
  const double making = seconds_for([&] { first = spawn(run); });
  spawn({bench.judge, "gen", "tree", "--out", "files"});
  spawn({"g++", "-O2", "-static", "-o", "reader", "tree/reference.cpp"});
  Size again;
  const auto read_all = [] {
    for (int test = 1; test <= kRealTests; ++test)
      spawn({"./reader"}, fmt::format("files/main-{:03}.in", test).c_str());
  };
  std::vector<Row> rows{{"the solution alone", [&] { return seconds_for(read_all); }},
                        {"judge run -j1, again", [&] { return seconds_for([&] { again = spawn(run); }); }}};
  take_turns(rows, kRounds);
  fmt::print("{} tests of {}, which took {:.1f} s the first time (medians of {} rounds)\n", kRealTests,
             to_text(Size{fs::file_size("files/main-010.in")}), making, kRounds);
  for (const Row& row : rows)
    fmt::print("  {:28} {:7.2f} s {:6.2f} x\n", row.name, median(row.values), median(row.ratios));
  const bool quick =
      report_target(fmt::format("at most {} x the solution", kTarget), median(rows.back().ratios) <= kTarget);
  fmt::print("  Peak memory with {} and {} tests: {} and {} MiB at first, {} and {} MiB again\n",
             kRealTests / 4, kRealTests, first_of_few.mib(), first.mib(), again_of_few.mib(), again.mib());
  const auto is_flat = [&](Size few, Size all) {
    return static_cast<double>(all.bytes) <= kMaxGrowth * static_cast<double>(few.bytes);
  };
  return report_target(fmt::format("at most {} x the memory for four times the tests", kMaxGrowth),
                       is_flat(first_of_few, first) && is_flat(again_of_few, again)) &&
         quick;
}

bool unchanged(const Bench& bench, const Strings& command, double max_share) {
  constexpr int kRounds = 3;
  spawn({bench.judge, "cache", "clear"});
  const auto seconds = [&] { return seconds_for([&] { spawn(command); }); };
  const double first = seconds();
  std::vector<double> later;
  while (later.size() < kRounds) later.push_back(seconds());
  fmt::print("  {:9} {:6.1f} s at first, and {:.2f} s unchanged: {:.1f}%\n", command.at(1), first,
             median(later), 100 * median(later) / first);
  return report_target(fmt::format("under {:g}%", 100 * max_share), median(later) < max_share * first);
}

}  // namespace

bool real_size() {
  const Bench bench;
  const bool running = run_again(bench);
  make_folders("class", 0755);
  write_file("class/student.cpp", kReader);
  const bool grading =
      unchanged(bench, {bench.judge, "grade", "tree", "--submissions", "class", "--out", "out"}, 0.05);
  return unchanged(bench, {bench.judge, "validate", "tree"}, 0.2) && running && grading;
}

}  // namespace judge::benchmarks

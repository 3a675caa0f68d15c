// `judge grade` on classes of two sizes, from an empty cache, and again with nothing changed.

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/scheduler.h"
#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {
namespace {

struct Figures {
  size_t submissions = 0;
  double first = 0;
  double second = 0;
  Size memory;
};

// No two compile to the same program. Of every ten, two overflow on most tests and one crashes on all.
std::string submission(size_t number) {
  constexpr size_t kKinds = 10;
  const size_t kind = number % kKinds;
  return fmt::format(
      "#include <stdio.h>\n#include <stdlib.h>\nvolatile int student = {};\nint main(void) {{\n  int n;\n  "
      "{} sum = 0;\n"
      "  if (scanf(\"%d\", &n) != 1 || student < 0) return 1;\n"
      "  for (long x; n > 0 && scanf(\"%ld\", &x) == 1; n--) sum += x;\n  {}printf(\"%ld\\n\", "
      "(long)sum);\n}}\n",
      number, kind < 2 ? "int" : "long", kind == 2 ? "abort();\n  " : "");
}

Figures measure(size_t submissions) {
  constexpr int kSecondRuns = 5;
  const Bench bench;
  write_file("problem.yaml",
             "input:\n  - n: int(1, 100)\n  - a: list(n, int(0, 10^9))\nreference: reference.c\n"
             "tests: [{count: 50, points: 100, scoring: each}]\n");
  write_file("reference.c", submission(9));
  make_folders("class", 0755);
  for (size_t number = 0; number < submissions; ++number)
    write_file(fmt::format("class/student{}.c", number), submission(number));
  Figures figures{submissions};
  const auto grade = [&] {
    const Strings command{bench.judge, "grade", "problem.yaml", "--submissions", "class", "--out", "out"};
    return seconds_for([&] { figures.memory = std::max(figures.memory, spawn(command)); });
  };
  figures.first = grade();
  std::vector<double> seconds(kSecondRuns);
  std::generate(seconds.begin(), seconds.end(), grade);
  figures.second = median(seconds);
  return figures;
}

}  // namespace

bool grading_a_class() {
  constexpr double kMaxGrowth = 1.25;
  constexpr double kMaxShare = 0.02;
  constexpr uint64_t kMaxBytes = 200'000'000;
  // The small class comes before and after the large, as the machine's speed drifts.
  const std::vector<Figures> all{measure(300), measure(3000), measure(300)};
  const auto each = [](const Figures& figures) {
    return figures.first / static_cast<double>(figures.submissions);
  };
  const double usual = (each(all[0]) + each(all[2])) / 2;
  fmt::print("Grading C submissions on 50 tests, on {} cores\n", physical_cores());
  bool small = true;
  bool quick = true;
  for (const Figures& figures : all) {
    fmt::print(
        "  {:5}  {:6.1f} s, {:5.1f} ms each, {:.2f} x   again {:6.3f} s, {:.2f}%   at most {:.0f} MB\n",
        figures.submissions, figures.first, 1e3 * each(figures), each(figures) / usual, figures.second,
        100 * figures.second / figures.first, static_cast<double>(figures.memory.bytes) / 1e6);
    small = small && figures.memory.bytes < kMaxBytes;
    quick = quick && figures.second < kMaxShare * figures.first;
  }
  const bool linear = report_target(fmt::format("each of 3,000 at most {} x each of 300", kMaxGrowth),
                                    each(all[1]) <= kMaxGrowth * usual);
  report_target("under 200 MB", small);
  report_target("an unchanged run under 2% of the first", quick);
  return linear && small && quick;
}

}  // namespace judge::benchmarks

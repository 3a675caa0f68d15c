// The CPU time to make a large test, against that of a generator as a setter would write it.

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "judge/core/generate/generate.h"
#include "judge/core/input/parsers.h"
#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {
namespace {

struct LargeTest {
  std::string name;
  std::string description;
  std::string by_hand;
};

constexpr std::string_view kPrelude = R"(#include <bits/stdc++.h>
using namespace std;
mt19937_64 rng(1);
int pick(int low, int high) { return uniform_int_distribution<int>(low, high)(rng); }
template <class T> void mix(vector<T>& items) { shuffle(items.begin(), items.end(), rng); }
vector<int> labels(int n) { vector<int> all(n); iota(all.begin(), all.end(), 1); mix(all); return all; }
)";

const std::vector<LargeTest> kLargeTests{
    {"weighted tree and queries",
     "n: int(2, 5e5), q: int(1, 5e5); t: tree(n, weight=int(1, 10^9)); repeat q { u: int(1, n), v: int(1, n) "
     "}",
     R"(int n = 5e5; printf("%d %d\n", n, n); auto label = labels(n); vector<pair<int, int>> edges;
        for (int v = 1; v < n; v++) edges.push_back({label[pick(0, v - 1)], label[v]});
        mix(edges);
        for (auto [u, v] : edges) { if (pick(0, 1)) swap(u, v); printf("%d %d %d\n", u, v, pick(1, 1e9)); }
        for (int i = 0; i < n; i++) printf("%d %d\n", pick(1, n), pick(1, n));)"},
    {"list", "n: int(1, 10^6); a: list(n, int(1, 10^9))",
     R"(int n = 1e6; printf("%d\n", n); for (int i = 1; i <= n; i++) printf("%d%c", pick(1, 1e9), i < n ? ' ' : '\n');)"},
    {"permutation", "n: int(1, 10^6); a: shuffle(1..n)", R"(for (int x : labels(1e6)) printf("%d ", x);)"},
    {"ranges", "q: int(1, 5e5); repeat q { l: int(1, 10^9), r: int(l, 10^9) }",
     R"(for (int i = 0; i < 5e5; i++) { int l = pick(1, 1e9); printf("%d %d\n", l, pick(l, 1e9)); })"},
    {"simple graph", "n: int(1, 2e5), m: int(1, 5e5); g: graph(n, m, simple)",
     R"(int n = 2e5; set<pair<int, int>> seen;
        while (seen.size() < 5e5) {
          int u = pick(1, n), v = pick(1, n);
          if (u != v && seen.insert(minmax(u, v)).second) printf("%d %d\n", u, v);
        })"},
    {"string", "s: string(int(1, 2e6), \"a-z\")",
     R"(for (int i = 0; i < 2e6; i++) printf("%c", pick('a', 'z'));)"}};

// In nanoseconds for each byte of made.in, which the work writes from a process of its own.
double cost_of_a_byte(const std::function<void()>& work) {
  const pid_t child = check(::fork(), "fork");
  if (child == 0) {
    work();
    ::_exit(0);
  }
  int status = 0;
  rusage usage{};
  if (::wait4(child, &status, 0, &usage) < 0 || status != 0) throw JudgeError("a generator failed");
  const auto nanoseconds = [](timeval time) {
    return 1e9 * static_cast<double>(time.tv_sec) + 1e3 * static_cast<double>(time.tv_usec);
  };
  return (nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime)) /
         static_cast<double>(fs::file_size("made.in"));
}

}  // namespace

bool generating() {
  constexpr int kRounds = 7;
  constexpr double kTarget = 1.0;
  const Bench bench;
  fmt::print("CPU time for a byte of a large random test (medians of {} rounds)\n", kRounds);
  bool met = true;
  for (const LargeTest& kind : kLargeTests) {
    write_file("by_hand.cpp", fmt::format("{}int main() {{ {} }}\n", kPrelude, kind.by_hand));
    spawn({"g++", "-O2", "-static", "-o", "by_hand", "by_hand.cpp"});
    const auto generated = [&] {
      write_file("made.in", generate(input::compile(input::parse_inline({kind.description})), {},
                                     input::preset_style(0), 1));
    };
    std::vector<Row> rows{
        {"printf", [] { return cost_of_a_byte([] { spawn({"./by_hand"}, "/dev/null", "made.in"); }); }},
        {"judge", [&] { return cost_of_a_byte(generated); }}};
    take_turns(rows, kRounds);
    fmt::print("  {:28} printf {:5.1f} ns, judge {:5.1f} ns {:5.2f} x\n", kind.name, median(rows[0].values),
               median(rows[1].values), median(rows[1].ratios));
    met = met && median(rows[1].ratios) <= kTarget;
  }
  return report_target(fmt::format("at most {} x", kTarget), met);
}

}  // namespace judge::benchmarks

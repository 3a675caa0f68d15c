// How many cases `judge stress` needs to find a small bug, against a plain uniform generator.

#include <fmt/core.h>

#include "tests/benchmarks/problem_sets.h"

namespace judge::benchmarks {
namespace {

constexpr std::string_view kHeaders =
    "#include <bits/stdc++.h>\nusing namespace std;\nusing ll = long long;\n";
constexpr std::string_view kPlainDraws = R"(mt19937_64 rng;
int pick(int low, int high) { return uniform_int_distribution<int>(low, high)(rng); }
string word(int size, string letters) { string s; while (size--) s += letters[pick(0, letters.size() - 1)]; return s; }
string draws(int size, int low, int high) {
  string s = to_string(pick(low, high));
  while (--size) s += " " + to_string(pick(low, high));
  return s;
}
)";

// Returns the median number of cases up to the first failure. A search that finds none counts with all its
// cases.
double median_cases(const Bench& bench, const std::string& option, const std::string& value) {
  constexpr int kSeeds = 15;
  // A generator program gets consecutive seeds, so the searches' seeds lie further apart than this.
  constexpr int kMaxCases = 10'000;
  std::vector<double> cases;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    const Json report =
        report_of({bench.judge, "stress", "wrong.cpp", "right.cpp", option, value, "--cases",
                   std::to_string(kMaxCases), "--seed", std::to_string(2 * seed * kMaxCases)});
    if (report.at("verdict") == "JE" || report.at("verdict") == "CE") throw JudgeError(report.dump());
    cases.push_back(report.at("cases").get<double>());
  }
  return median(cases);
}

}  // namespace

bool small_bugs() {
  const Bench bench;
  fmt::print("Cases until a small bug shows (medians of 15 seeds)\n");
  double plain_total = 0;
  double judge_total = 0;
  size_t worse = 0;
  for (const Yaml problems = problem_set("small_bugs"); const auto& [name, entry] : problems.entries()) {
    const std::string source = fmt::format("{}int main() {{\n{}}}\n", kHeaders, entry.at("source").text());
    write_file("right.cpp", source);
    write_file("plain.cpp",
               fmt::format("{}{}int main(int, char** words) {{\nrng.seed(atoll(words[1]));\n{}}}\n", kHeaders,
                           kPlainDraws, entry.at("plain").text()));
    for (const auto& bug : entry.at("wrong").entries()) {
      write_file("wrong.cpp", fmt::format("#define BUG_{}\n{}", bug.key.text(), source));
      const double plain = median_cases(bench, "--generator", "plain.cpp");
      const double judge = median_cases(bench, "--input", entry.at("input").text());
      fmt::print("  {:20} {:18} plain {:6} judge {:6}\n", name.text(), bug.key.text(), plain, judge);
      std::fflush(stdout);
      plain_total += plain;
      judge_total += judge;
      worse += judge > plain ? 1U : 0U;
    }
  }
  fmt::print("  In all, plain {} and judge {}: {:.2f} x. The judge needs more for {} bugs.\n", plain_total,
             judge_total, judge_total / plain_total, worse);
  return report_target("no more for any bug, and at most a third in all",
                       worse == 0 && 3 * judge_total <= plain_total);
}

}  // namespace judge::benchmarks

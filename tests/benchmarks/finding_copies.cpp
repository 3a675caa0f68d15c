// `judge grade --similarity` against Dick Grune's `sim`, and on classes of two sizes.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/commands/grade/similarity.h"
#include "judge/core/support/unicode.h"
#include "tests/benchmarks/measure.h"
#include "tests/helpers/made_up_class.h"

namespace judge::benchmarks {
namespace {

using Ranking = std::vector<std::pair<size_t, size_t>>;

// Of the files 0.EXT, 1.EXT and so on in a folder, by the mean of the shares that each has of the other.
Ranking ranked_by_sim(const std::string& program, const fs::path& folder) {
  Strings command{"/usr/bin/" + program, "-p", "-t1", "-T"};
  for (const std::string& name : visible_names(folder)) command.push_back(folder / name);
  spawn(command, "/dev/null", "sim.txt");
  const std::string report = read_file("sim.txt", gib(1));
  std::map<std::pair<size_t, size_t>, int> shares;
  // "A consists for N % of B material"
  for (const std::string_view line : split_lines(report)) {
    const std::vector<std::string_view> words = split(line, ' ');
    if (words.size() != 8 || words[1] != "consists") continue;
    const auto number = [](const fs::path& file) -> size_t { return std::stoul(file.stem()); };
    shares[std::minmax({number(words[0]), number(words[6])})] += std::stoi(std::string(words[3]));
  }
  Ranking ranking;
  for (const auto& entry : shares) ranking.push_back(entry.first);
  std::ranges::stable_sort(ranking,
                           [&](const auto& a, const auto& b) { return shares.at(a) > shares.at(b); });
  return ranking;
}

struct Comparing {
  double seconds = 0;
  Size memory;
  Ranking ranking;
};

// The class is judged first, so the time is that of comparing and of the reports.
Comparing compare_class(const Bench& bench, size_t count) {
  const std::string folder = fmt::format("class{}", count);
  make_folders(folder, 0755);
  for (size_t number = 0; number < count; ++number)
    write_file(fmt::format("{}/{}.c", folder, number), test::made_up_submission(number));
  const Strings command{bench.judge, "grade",         "problem.yaml", "--submissions", folder,
                        "--out",     folder + "-out", "--similarity", "--json"};
  Comparing figures{.memory = spawn(command, "/dev/null", "grades.json")};
  std::vector<double> seconds(5);
  std::ranges::generate(seconds, [&] {
    return seconds_for([&] { figures.memory = std::max(figures.memory, spawn(command)); });
  });
  figures.seconds = median(seconds);
  const auto report = nlohmann::json::parse(read_file("grades.json", gib(1)));
  for (const auto& pair : report.at("similarity"))
    figures.ranking.emplace_back(std::stoul(pair.at("first").get<std::string>()),
                                 std::stoul(pair.at("second").get<std::string>()));
  return figures;
}

size_t copies_in_front(const Ranking& ranking) {
  return static_cast<size_t>(
      std::ranges::find_if(ranking,
                           [](const auto& pair) { return !test::are_copies(pair.first, pair.second); }) -
      ranking.begin());
}

Strings java_sources_below(const fs::path& folder) {
  std::set<fs::path> files;
  for (const auto& file : fs::recursive_directory_iterator(folder)) {
    if (file.path().extension() == ".java") files.insert(file);
  }
  Strings sources;
  for (const fs::path& file : files) sources.push_back(decode_text(read_file(file, mib(1))));
  return sources;
}

}  // namespace

bool finding_copies() {
  constexpr double kMaxGrowth = 15;
  constexpr uint64_t kMaxBytes = 500'000'000;
  const Bench bench;
  write_file("problem.yaml", "examples: [{input: 1 2, output: 3}]\n");
  const Comparing small = compare_class(bench, 300);
  const Comparing large = compare_class(bench, 3000);
  fmt::print("Similarity: planted copies that rank before every other pair\n");
  fmt::print("    300  judge {} of 30, sim {} of 30   {:.2f} s\n", copies_in_front(small.ranking),
             copies_in_front(ranked_by_sim("sim_c", "class300")), small.seconds);
  fmt::print("   3000  judge {} of 300   {:.2f} s, {:.1f} x   at most {:.0f} MB\n",
             copies_in_front(large.ranking), large.seconds, large.seconds / small.seconds,
             static_cast<double>(large.memory.bytes) / 1e6);
  const bool first = report_target(
      "the copies rank first", copies_in_front(small.ranking) == 30 && copies_in_front(large.ranking) == 300);
  const bool linear =
      report_target("3,000 take at most 15 x 300", large.seconds <= kMaxGrowth * small.seconds);
  return report_target("under 500 MB", large.memory.bytes < kMaxBytes) && first && linear;
}

// Each copy in turn joins the original and the independent solutions of its task.
void students_copies(const fs::path& dataset) {
  const Bench bench;
  const LanguageTable languages = LanguageTable::load();
  fmt::print(
      "IR-Plag: classes in which the original and its copy are the first pair, or among the first five\n");
  for (int level = 1; level <= 6; ++level) {
    size_t classes = 0;
    std::array<std::array<size_t, 2>, 2> found{};
    for (const std::string& task : visible_names(dataset)) {
      Strings sources = java_sources_below(dataset / task / "non-plagiarized");
      sources.insert(sources.begin(), {java_sources_below(dataset / task / "original").at(0), ""});
      make_folders(task, 0755);
      for (const std::string& copy :
           java_sources_below(dataset / task / fmt::format("plagiarized/L{}", level))) {
        sources[1] = copy;
        SimilarityIndex index;
        for (size_t number = 0; const std::string& source : sources) {
          index.add(source, languages.named("java"));
          write_file(fmt::format("{}/{}.java", task, number++), source);
        }
        Ranking own;
        for (const SimilarPair& pair : index.rank(100)) own.emplace_back(pair.first, pair.second);
        ++classes;
        for (size_t tool = 0; const Ranking& ranking : {own, ranked_by_sim("sim_java", task)}) {
          const auto place = std::ranges::find(ranking, std::pair<size_t, size_t>(0, 1));
          found[tool][0] += place != ranking.end() && place == ranking.begin() ? 1U : 0U;
          found[tool++][1] += place != ranking.end() && place - ranking.begin() < 5 ? 1U : 0U;
        }
      }
    }
    fmt::print("  level {}, {} classes: judge {} and {}, sim {} and {}\n", level, classes, found[0][0],
               found[0][1], found[1][0], found[1][1]);
  }
}

}  // namespace judge::benchmarks

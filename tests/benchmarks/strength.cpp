// How many wrong solutions the default tests expose, and how many more a hack does.

#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "tests/benchmarks/problem_sets.h"

namespace judge::benchmarks {
namespace {

struct Exposed {
  size_t solutions = 0;
  size_t by_tests = 0;
  size_t by_hack = 0;
};

Json as_json(const Yaml& node) {
  Json json = node.is_scalar() ? Json(node.text()) : node.is_list() ? Json::array() : Json::object();
  for (const Yaml& child : node.children) json.push_back(as_json(child));
  for (const auto& [key, value] : node.members) json[key.text()] = as_json(value);
  return json;
}

void write_problem(const Yaml& entry) {
  Json problem{{"limits", {{"time", entry.at("time").text()}, {"memory", "1GiB"}}},
               {"input", as_json(entry.at("input"))},
               {"reference", "correct.cpp"}};
  if (const Yaml* checker = entry.find("checker"); checker != nullptr && checker->text() == "testlib")
    problem["checker"] = "checker.cpp";
  write_file("problem/problem.yaml", problem.dump(1));
}

// `verify` throws unless the problem allows the input in that file.
void try_solution(const Bench& bench, const std::string& problem, const std::string& solution,
                  const std::string& budget, const std::function<void(const fs::path&)>& verify,
                  Exposed& exposed) {
  const std::string file = "wrong/" + solution;
  const std::string by_tests =
      report_of({bench.judge, "run", "problem", file}).at("results").at(0).at("verdict");
  const Json hack = report_of({bench.judge, "hack", "problem", file, "--for", budget, "--seed", "1"});
  const std::string by_hack = hack.at("verdict");
  for (const std::string& verdict : {by_tests, by_hack}) {
    if (verdict == "JE" || verdict == "CE")
      throw JudgeError(fmt::format("{} of {} got {}", solution, problem, verdict));
  }
  for (const char* part : {"counterexample", "slowest"}) {
    if (hack.at(part).is_null()) continue;
    write_file("reported.in", hack.at(part).at("input").get<std::string>());
    verify("reported.in");
  }
  fmt::print("  {:40} {:30} tests {:4} hack {:4} {:5.1f} s\n", problem, solution, by_tests, by_hack,
             hack.at("seconds").get<double>());
  std::fflush(stdout);
  ++exposed.solutions;
  exposed.by_tests += by_tests != "AC" ? 1U : 0U;
  exposed.by_hack += by_hack != "AC" ? 1U : 0U;
}

// Its generator would write these from the [params] of info.toml.
std::string params_header(const fs::path& problem) {
  const std::string info = read_file(problem / "info.toml", mib(1));
  std::string header;
  for (const std::string_view line : split_lines(std::string_view(info).substr(info.find("[params]")))) {
    const std::vector<std::string_view> sides = split(line, '=');
    if (sides.size() == 2)
      header +=
          fmt::format("#define {} (long long){}\n", trim(sides[0]), replace_all(trim(sides[1]), "_", ""));
  }
  return header;
}

// Side by side, as a solution may include only what is in its own folder.
void copy_sources(const fs::path& checkout, const fs::path& problem, const fs::path& to) {
  for (const fs::path& folder : {checkout / "common", problem, problem / "sol"}) {
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
      if (has_item({".h", ".hpp", ".cpp"}, file.path().extension().native()))
        write_file(to / file.path().filename(),
                   replace_all(read_file(file, mib(4)), "#include \"../", "#include \""));
    }
  }
  write_file(to / "params.h", params_header(problem));
}

void start_problem() {
  for (const char* folder : {"problem", "wrong", "files"}) {
    fs::remove_all(folder);
    make_folders(folder, 0755);
  }
}

}  // namespace

bool classic_bugs() {
  const Bench bench;
  for (const char* set : {"tuning", "held_out"}) {
    fmt::print("Classic bugs, the set '{}', with 20 s of hack each\n", set);
    Exposed exposed;
    for (const Yaml problems = problem_set(set); const auto& [name, entry] : problems.entries()) {
      start_problem();
      write_problem(entry);
      write_file("problem/correct.cpp", entry.at("source").text());
      for (const auto& bug : entry.at("wrong").entries()) {
        const std::string solution = bug.key.text() + ".cpp";
        write_file("wrong/" + solution,
                   fmt::format("#define BUG_{}\n{}", bug.key.text(), entry.at("source").text()));
        try_solution(
            bench, name.text(), solution, "20s", [](const fs::path&) {}, exposed);
      }
    }
    fmt::print("  Of {}, the tests expose {} and a hack {}\n", exposed.solutions, exposed.by_tests,
               exposed.by_hack);
  }
  return true;
}

bool jury_solutions(const fs::path& checkout) {
  constexpr size_t kByTests = 18;
  constexpr size_t kByHack = 22;
  const Bench bench;
  fmt::print("Library Checker's wrong solutions, with 60 s of hack each\n");
  Exposed exposed;
  for (const Yaml problems = problem_set("library_checker"); const auto& [name, entry] : problems.entries()) {
    start_problem();
    for (const char* folder : {"problem", "wrong"}) copy_sources(checkout, checkout / name.text(), folder);
    write_problem(entry);
    spawn({"g++", "-O2", "-std=c++17", "-o", "verifier", "problem/verifier.cpp"});
    const auto verify = [](const fs::path& input) { spawn({"./verifier"}, input.c_str()); };
    spawn({bench.judge, "gen", "problem", "--out", "files"});
    for (const fs::directory_entry& file : fs::directory_iterator("files")) {
      if (file.path().extension() == ".in") verify(file);
    }
    for (const std::string& solution : entry.at("wrong").texts())
      try_solution(bench, name.text(), solution, "60s", verify, exposed);
  }
  fmt::print(
      "  Of {}, the tests expose {} and a hack {}. The verifiers accept every test and reported input.\n",
      exposed.solutions, exposed.by_tests, exposed.by_hack);
  return report_target(fmt::format("at least {} and {}", kByTests, kByHack),
                       exposed.by_tests >= kByTests && exposed.by_hack >= kByHack);
}

}  // namespace judge::benchmarks

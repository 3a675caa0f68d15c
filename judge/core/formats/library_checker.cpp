#include "judge/core/formats/library_checker.h"
#include <fmt/format.h>
#include <algorithm>
#include "judge/core/formats/expected_results.h"
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/formats/toml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {

namespace {

// 500000 as 5 \times 10^5.
std::string parameter_in_tex(const std::string& number) {
  const size_t zeros = number.size() - 1 - number.find_last_not_of('0');
  if (zeros < 5 || zeros == number.size() || !parse_decimal(number) || contains(number, ".")) return number;
  const std::string factor = number.substr(0, number.size() - zeros);
  return fmt::format("{}10^{{{}}}", factor == "1" ? "" : factor == "-1" ? "-" : factor + " \\times ", zeros);
}

std::string without_code_around_math(std::string_view line) {
  std::string text;
  for (bool is_code = false; const std::string_view piece : split(line, '`')) {
    text += is_code && !contains(piece, "$") ? fmt::format("`{}`", piece) : std::string(piece);
    is_code = !is_code;
  }
  return text;
}

class LibraryCheckerReader {
 public:
  explicit LibraryCheckerReader(PackageFiles& files) : files_(files) {}

  Problem read() && {
    if (const Yaml* title = root_.find("title")) problem_.title = trim(title->text());
    problem_.limits.time = root_.at("timelimit").duration(ProblemLimits::kMinTime, ProblemLimits::kMaxTime);
    problem_.limits.memory = gib(1);
    problem_.limits.output = mib(256);
    find_library();
    read_parameters();
    problem_.checkers = {program_or("checker", "checker.cpp")};
    problem_.checkers.front().protocol = Protocol::library_checker;
    problem_.validators = {program_or("verifier", "verifier.cpp")};
    for (const Yaml& entry : root_.at("tests").items()) add_tests(entry);
    if (problem_.tests.empty()) root_.at("tests").fail("the problem has no tests");
    std::stable_partition(problem_.tests.begin(), problem_.tests.end(),
                          std::mem_fn(&PlannedTest::is_example));
    read_hashes();
    read_solutions();
    read_statement();
    return std::move(problem_);
  }

 private:
  // It has to be a folder itself, where the repository has it, and known by its headers.
  void find_library() {
    Package& package = *files_.package;
    for (const fs::path& folder :
         {package.root / "common", package.root.parent_path().parent_path() / "common"}) {
      const bool is_open = real_path(folder) == folder &&
                           (!package.unpacked || is_within(folder, real_path(package.unpacked->path())));
      if (package.library.empty() && is_open &&
          (entry_exists(folder / "random.h") || entry_exists(folder / "testlib.h")))
        package.library = folder;
    }
    if (package.library.empty())
      problem_.notices.emplace_back(
          "there is no folder ../../common, so its programs lack testlib.h and random.h");
  }

  void read_parameters() {
    std::string& header = files_.package->virtual_headers[files_.package->root / "params.h"];
    const Yaml* parameters = root_.find("params");
    for (const auto& [name, value] :
         parameters != nullptr ? parameters->entries() : std::vector<YamlEntry>()) {
      if (!is_identifier(name.text())) name.fail(quote(name.text()) + " cannot be the name of a macro");
      const std::string& text = value.text();
      const bool is_integer = text.find_first_not_of("-0123456789") == std::string::npos;
      header += fmt::format("#define {} {}\n", name.text(),
                            value.quoted ? '"' + text + '"'
                            : is_integer ? "(long long)" + text
                                         : text);
      words_["param." + name.text()] = parameter_in_tex(text);
    }
  }

  [[nodiscard]] fs::path existing(const Yaml& where, const fs::path& path) const {
    if (!files_.package->contains(files_.top / path))
      where.fail(quote(path.native()) + " leads out of the package");
    if (!files_.file(files_.top / path)) where.fail("there is no file " + quote(path.native()));
    return files_.top / path;
  }

  [[nodiscard]] ProgramFile program(const Yaml& where, const fs::path& path) const {
    ProgramFile file = files_.program(existing(where, path));
    if (path.extension() == ".cpp") file.flags = {"-std=c++17"};
    return file;
  }

  [[nodiscard]] ProgramFile program_or(const char* key, const char* usual) const {
    const Yaml* named = root_.find(key);
    return named != nullptr ? program(*named, named->text()) : program(root_, usual);
  }

  void add_tests(const Yaml& entry) {
    const Yaml& name = entry.at("name");
    const fs::path file = name.text();
    const bool is_example = file == "example.in";
    const size_t group = problem_.group_named(is_example ? kExampleGroup : "tests");
    const int64_t count = entry.at("number").integer(0, kMaxTests);
    for (int64_t number = 0; number < count; ++number) {
      PlannedTest test{.name = fmt::format("{}_{:02}", file.stem().native(), number),
                       .group = group,
                       .is_example = is_example};
      if (!names_.insert(test.name).second)
        name.fail("an earlier entry has a test called " + quote(test.name));
      if (file.extension() == ".in") {
        test.source = StoredTest{existing(name, "gen" / file.parent_path() / (test.name + ".in"))};
      } else {
        test.source = ScriptedTest{program(name, "gen" / file), {std::to_string(number)}, false};
      }
      add_package_test(problem_, std::move(test));
    }
  }

  void read_hashes() {
    const Yaml* listed = files_.yaml("hash.json");
    if (listed == nullptr) return;
    Variables hashes;
    for (const auto& [name, hash] : listed->entries()) hashes[name.text()] = hash.text();
    for (PlannedTest& test : problem_.tests) {
      test.sha256 = {hashes[test.name + ".in"], hashes[test.name + ".out"]};
      if (test.sha256.first.empty() || test.sha256.second.empty())
        problem_.skipped_checks.push_back("hash.json lacks " + test.name);
    }
  }

  void add_solution(const Yaml& entry) {
    const std::map<std::string, Verdicts> verdicts{
        {"WA", {Verdict::wrong_answer}}, {"TLE", {Verdict::time_limit}}, {"RE", kCrashes}};
    const Yaml& name = entry.at("name");
    KnownSolution known{program(name, fs::path("sol") / name.text()), name.text()};
    Expectation expected{.permitted = {Verdict::accepted}};
    const Yaml* required = entry.find("expect");
    if (required != nullptr) expected.required = verdicts.at(required->one_of("verdict", keys_of(verdicts)));
    for (const auto& [code, meant] : verdicts) {
      const Yaml* allowed = entry.find("allow_" + lower_case(code));
      if ((allowed != nullptr && allowed->boolean()) || meant == expected.required)
        expected.permitted.insert(meant.begin(), meant.end());
    }
    known.expected = to_text(required != nullptr ? expected.required : expected.permitted);
    if (expected.permitted.size() == 1) known.timings = {{Timing::Pace::fast_enough}};
    if (expected.required.contains(Verdict::time_limit)) known.timings = {{Timing::Pace::too_slow}};
    known.expectations = {std::move(expected)};
    known.every_test = true;
    problem_.solutions.push_back(std::move(known));
  }

  void read_solutions() {
    problem_.reference = program(root_, "sol/correct.cpp");
    problem_.reference->is_solution = true;
    problem_.solutions.push_back({*problem_.reference,
                                  "correct.cpp",
                                  "AC",
                                  {{.overall = {Verdict::accepted}}},
                                  {{Timing::Pace::fast_enough}}});
    const Yaml* listed = root_.find("solutions");
    for (const Yaml& entry : listed != nullptr ? listed->items() : std::vector<Yaml>()) {
      if (entry.at("name").text() != "correct.cpp") add_solution(entry);
    }
    if (files_.file("grader/grader.cpp")) read_grader();
  }

  void read_grader() {
    NamedFiles& included =
        (problem_.included["cpp"] = {files_.files_below("grader"), "grader.cpp", true}).files;
    const fs::path& library = files_.package->library;
    for (const std::string& name : quoted_includes(files_.text("grader/grader.cpp", kMaxSourceSize))) {
      if (!library.empty() && is_plain_name(name) && is_within(real_path(library / name), library) &&
          entry_exists(library / name))
        included.try_emplace(name, library / name);
    }
  }

  [[nodiscard]] std::string with_words(std::string_view line) const {
    std::string text;
    for (size_t open = line.find("@{"); open != std::string_view::npos && text.size() < kib(64).bytes;
         open = line.find("@{")) {
      const size_t close = std::min(line.find('}', open), line.size() - 1);
      const auto word = words_.find(std::string(line.substr(open + 2, close - open - 2)));
      text.append(line.substr(0, open)).append(word != words_.end() ? word->second : "");
      line.remove_prefix(close + 1);
    }
    return text.append(line);
  }

  // In English. Its blocks of code give formats, with math in them.
  void read_statement() {
    const std::string source = files_.text("task.md", kib(256));
    std::string& text = problem_.statement.text;
    bool is_wanted = true;
    bool in_block = false;
    for (const std::string_view raw : split_lines(source)) {
      const std::string_view line = trim(raw);
      if (line.starts_with("@{lang.")) {
        is_wanted = line == "@{lang.en}" || line == "@{lang.end}";
      } else if (is_wanted && (line.starts_with("```") || line.starts_with("~~~"))) {
        in_block = !in_block;
        text += "\n";
      } else if (is_wanted && !contains(line, "@{keyword.statement}") &&
                 !contains(line, "@{keyword.sample}") && text.size() < mib(8).bytes) {
        text +=
            in_block ? "> " + with_words(line) + "  \n" : without_code_around_math(with_words(raw)) + "\n";
      }
    }
  }

  PackageFiles& files_;
  Problem problem_ = files_.problem(Format::library_checker, "info.toml");
  const Yaml root_ = load_toml(files_.file("info.toml").value_or(problem_.file));
  std::set<std::string> names_;
  // What @{NAME} stands for in the statement.
  Variables words_{
      {"keyword.constraints", "Constraints"}, {"keyword.input", "Input"}, {"keyword.output", "Output"}};
};

}  // namespace

Problem load_library_checker(PackageFiles& files) {
  Problem problem = LibraryCheckerReader(files).read();
  add_supplement(files, problem);
  return problem;
}

}  // namespace judge

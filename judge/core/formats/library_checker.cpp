// Reads a problem of Library Checker, from a clone of the repository yosupo06/library-checker-problems.
//
// The file info.toml lists the problem's generators, solutions and parameters. No tests are stored. Each is
// made by a program or copied from a file in gen/, and sol/correct.cpp gives its answer. The programs include
// params.h, which is generated from the parameters, and headers from the repository's folder common/.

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

// Formats a parameter's value for the statement. An integer that ends in five or more zeros gets a power of
// ten, so that 500000 becomes 5 \times 10^{5}.
std::string parameter_in_tex(const std::string& number) {
  constexpr size_t kMinZeros = 5;
  const size_t zeros = number.size() - 1 - number.find_last_not_of('0');
  if (zeros < kMinZeros || zeros == number.size() || !parse_decimal(number) || contains(number, "."))
    return number;
  const std::string factor = number.substr(0, number.size() - zeros);
  std::string power = fmt::format("10^{{{}}}", zeros);
  if (factor == "1") return power;
  if (factor == "-1") return "-" + power;
  return factor + " \\times " + power;
}

// Returns a parameter's value as C++, in the way that Library Checker writes it into params.h.
std::string parameter_in_cpp(const Yaml& value) {
  const std::string& text = value.text();
  if (value.quoted) return '"' + text + '"';
  const bool is_integer = text.find_first_not_of("-0123456789") == std::string::npos;
  return is_integer ? "(long long)" + text : text;
}

// Removes the backticks around each code span that contains math. Library Checker renders math inside code,
// but Markdown does not.
std::string without_code_around_math(std::string_view line) {
  std::string text;
  for (bool is_code = false; const std::string_view piece : split(line, '`')) {
    text += is_code && !contains(piece, "$") ? fmt::format("`{}`", piece) : std::string(piece);
    is_code = !is_code;
  }
  return text;
}

// Builds the Problem from info.toml and the files beside it.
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
  // Finds the folder of shared headers, which is common/ in the problem or two levels above it. The problem's
  // programs may read this folder, so it must not be a link, must stay inside any archive, and must have one
  // of the headers that the repository has.
  void find_library() {
    Package& package = *files_.package;
    for (const fs::path& folder :
         {package.root / "common", package.root.parent_path().parent_path() / "common"}) {
      const bool may_be_read = real_path(folder) == folder &&
                               (!package.unpacked || is_within(folder, real_path(package.unpacked->path())));
      if (package.library.empty() && may_be_read &&
          (entry_exists(folder / "random.h") || entry_exists(folder / "testlib.h")))
        package.library = folder;
    }
    if (package.library.empty())
      problem_.notices.emplace_back(
          "there is no folder ../../common, so the problem's programs lack testlib.h and random.h");
  }

  // Turns the table `params` into the macros of params.h, and into values for the statement's placeholders.
  void read_parameters() {
    std::string& header = files_.package->virtual_headers[files_.package->root / "params.h"];
    const Yaml* parameters = root_.find("params");
    for (const auto& [name, value] :
         parameters != nullptr ? parameters->entries() : std::vector<YamlEntry>()) {
      if (!is_identifier(name.text())) name.fail(quote(name.text()) + " cannot be the name of a macro");
      header += fmt::format("#define {} {}\n", name.text(), parameter_in_cpp(value));
      placeholders_["param." + name.text()] = parameter_in_tex(value.text());
    }
  }

  // Returns the package's file at this path. Throws UserError at `where` if it is missing or outside the
  // package.
  [[nodiscard]] fs::path existing_file(const Yaml& where, const fs::path& path) const {
    if (!files_.package->contains(files_.top / path))
      where.fail(quote(path.native()) + " leads out of the package");
    if (!files_.file(files_.top / path)) where.fail("there is no file " + quote(path.native()));
    return files_.top / path;
  }

  [[nodiscard]] ProgramFile program(const Yaml& where, const fs::path& path) const {
    ProgramFile file = files_.program(existing_file(where, path));
    if (path.extension() == ".cpp") file.flags = {"-std=c++17"};
    return file;
  }

  // Returns the program that info.toml names under this key, or else the one at `default_path`.
  [[nodiscard]] ProgramFile program_or(const char* key, const char* default_path) const {
    const Yaml* named = root_.find(key);
    return named != nullptr ? program(*named, named->text()) : program(root_, default_path);
  }

  // Adds the tests of one entry of `tests`. A name such as small.in stands for the stored files
  // gen/small_00.in, gen/small_01.in and so on. Any other name is a generator, which gets the test's number
  // as its seed.
  void add_tests(const Yaml& entry) {
    const Yaml& name = entry.at("name");
    const fs::path file = name.text();
    const bool is_example = file == "example.in";
    const size_t group = problem_.find_or_add_group(is_example ? kExampleGroup : "tests");
    const int64_t count = entry.at("number").integer(0, kMaxTests);
    for (int64_t number = 0; number < count; ++number) {
      PlannedTest test{.name = fmt::format("{}_{:02}", file.stem().native(), number),
                       .group = group,
                       .is_example = is_example};
      if (!test_names_.insert(test.name).second)
        name.fail("an earlier entry has a test called " + quote(test.name));
      if (file.extension() == ".in") {
        test.source = StoredTest{existing_file(name, "gen" / file.parent_path() / (test.name + ".in"))};
      } else {
        test.source = ScriptedTest{
            .generator = program(name, "gen" / file), .arguments = {std::to_string(number)}, .seeded = false};
      }
      add_package_test(problem_, std::move(test));
    }
  }

  // Reads hash.json, which has the SHA-256 of each test's input and answer.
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

  // Adds a solution from info.toml. Its `expect` is a verdict that it must get on some test, and keys such as
  // `allow_tle` permit other verdicts.
  void add_solution(const Yaml& entry) {
    const std::map<std::string, Verdicts> verdicts{
        {"WA", {Verdict::wrong_answer}}, {"TLE", {Verdict::time_limit}}, {"RE", kCrashes}};
    const Yaml& name = entry.at("name");
    KnownSolution known{program(name, fs::path("sol") / name.text()), name.text()};
    Expectation expected{.permitted = {Verdict::accepted}};
    const Yaml* required = entry.find("expect");
    if (required != nullptr) expected.required = verdicts.at(required->one_of("verdict", keys_of(verdicts)));
    for (const auto& [code, code_verdicts] : verdicts) {
      const Yaml* allowed = entry.find("allow_" + lower_case(code));
      if ((allowed != nullptr && allowed->boolean()) || code_verdicts == expected.required)
        expected.permitted.insert(code_verdicts.begin(), code_verdicts.end());
    }
    known.expected = to_text(required != nullptr ? expected.required : expected.permitted);
    if (expected.permitted.size() == 1) known.timings = {{Timing::Pace::fast_enough}};
    if (expected.required.contains(Verdict::time_limit)) known.timings = {{Timing::Pace::too_slow}};
    known.expectations = {std::move(expected)};
    known.runs_every_test = true;
    problem_.solutions.push_back(std::move(known));
  }

  void read_solutions() {
    problem_.reference = program(root_, "sol/correct.cpp");
    problem_.reference->is_solution = true;
    problem_.solutions.push_back({.file = *problem_.reference,
                                  .name = "correct.cpp",
                                  .expected = "AC",
                                  .expectations = {{.overall = {Verdict::accepted}}},
                                  .timings = {{Timing::Pace::fast_enough}}});
    const Yaml* listed = root_.find("solutions");
    for (const Yaml& entry : listed != nullptr ? listed->items() : std::vector<Yaml>()) {
      if (entry.at("name").text() != "correct.cpp") add_solution(entry);
    }
    if (files_.file("grader/grader.cpp")) read_grader();
  }

  // Reads grader/, which is linked with each C++ solution that has no main function. The shared headers that
  // the grader includes are added too, because solutions cannot read common/.
  void read_grader() {
    problem_.included["cpp"] = {
        .files = files_.files_below("grader"), .grader = "grader.cpp", .is_optional = true};
    NamedFiles& included = problem_.included["cpp"].files;
    const fs::path& library = files_.package->library;
    for (const std::string& name : quoted_includes(files_.text("grader/grader.cpp", kMaxSourceSize))) {
      if (!library.empty() && is_plain_name(name) && is_within(real_path(library / name), library) &&
          entry_exists(library / name))
        included.try_emplace(name, library / name);
    }
  }

  // Returns a line of the statement with each @{NAME} replaced by its value. An unknown placeholder is
  // removed.
  [[nodiscard]] std::string with_placeholders_filled(std::string_view line) const {
    std::string text;
    for (size_t open = line.find("@{"); open != std::string_view::npos && text.size() < kib(64).bytes;
         open = line.find("@{")) {
      const size_t close = std::min(line.find('}', open), line.size() - 1);
      const auto word = placeholders_.find(std::string(line.substr(open + 2, close - open - 2)));
      text.append(line.substr(0, open)).append(word != placeholders_.end() ? word->second : "");
      line.remove_prefix(close + 1);
    }
    return text.append(line);
  }

  // Converts the English parts of task.md to Markdown. Library Checker puts input formats in code blocks with
  // math in them, so those blocks become quotations, in which math is rendered.
  void read_statement() {
    const std::string source = files_.text("task.md", kib(256));
    std::string& text = problem_.statement.text;
    bool is_english = true;
    bool in_block = false;
    for (const std::string_view raw : split_lines(source)) {
      const std::string_view line = trim(raw);
      if (line.starts_with("@{lang.")) {
        is_english = line == "@{lang.en}" || line == "@{lang.end}";
      } else if (is_english && (line.starts_with("```") || line.starts_with("~~~"))) {
        in_block = !in_block;
        text += "\n";
      } else if (is_english && !contains(line, "@{keyword.statement}") &&
                 !contains(line, "@{keyword.sample}") && text.size() < mib(8).bytes) {
        text += in_block ? "> " + with_placeholders_filled(line) + "  \n"
                         : without_code_around_math(with_placeholders_filled(raw)) + "\n";
      }
    }
  }

  PackageFiles& files_;
  Problem problem_ = files_.problem(Format::library_checker, "info.toml");
  const Yaml root_ = load_toml(files_.file("info.toml").value_or(problem_.file));
  // The names of the tests so far.
  std::set<std::string> test_names_;
  // The value of each placeholder @{NAME} in the statement.
  Variables placeholders_{
      {"keyword.constraints", "Constraints"}, {"keyword.input", "Input"}, {"keyword.output", "Output"}};
};

}  // namespace

Problem load_library_checker(PackageFiles& files) {
  Problem problem = LibraryCheckerReader(files).read();
  add_judge_folder(files, problem);
  return problem;
}

}  // namespace judge

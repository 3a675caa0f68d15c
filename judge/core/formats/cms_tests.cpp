#include <fmt/format.h>

#include <algorithm>
#include "judge/core/formats/cms.h"
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace cms {
namespace {

constexpr Size kMaxListSize = mib(8);

// A generator or a validator, with the names of its arguments.
struct Tool {
  ProgramFile program;
  Strings parameters;
};

double number_at(const Location& where, std::string_view text, std::string_view what) {
  const std::optional<double> value = parse_decimal(trim(text));
  if (!value) throw UserError(where, fmt::format("expected {}, found {}", what, quote(trim(text))));
  return *value;
}

// The inequality of a CONSTRAINT command, such as 1 <= $N < $M.
struct Constraint {
  Location where;
  std::string text;

  // It says nothing of a test whose generator does not name its variables.
  [[nodiscard]] bool holds(const Variables& variables) const {
    std::optional<long double> left;
    std::string_view relation;
    for (std::string_view rest = text;;) {
      const std::string_view operand = trim(rest.substr(0, rest.find_first_of("<>=")));
      const auto variable =
          operand.starts_with('$') ? variables.find(std::string(operand.substr(1))) : variables.end();
      if (!operand.starts_with('$')) number_at(where, operand, "a number or a variable such as $N");
      const std::optional<long double> right =
          parse_wide_decimal(variable != variables.end() ? variable->second : operand);
      if (left && right && !contains(relation, *left < *right ? "<" : *left > *right ? ">" : "="))
        return false;
      left = right;
      const size_t start = rest.find_first_of("<>=");
      if (start == std::string_view::npos) return true;
      relation = rest.substr(start, rest.find_first_not_of("<>=", start) - start);
      rest.remove_prefix(start + relation.size());
    }
  }
};

class TestReader {
 public:
  TestReader(PackageFiles& files, Problem& problem) : files_(files), problem_(problem) {}

  void read(const Yaml& root, bool is_original) {
    if (const std::optional<fs::path> file = files_.file("gen/cases.gen")) {
      for_each_line(*file, [&](std::string_view line) { read_case(trim(line.substr(0, line.find('#')))); });
    } else {
      if (auto found = find_program(files_, {"gen/generator", "gen/generatore"}))
        generator_ = generators_["default"] = {*found};
      if (auto found = find_program(files_, {"gen/validator", "gen/valida"}))
        validator_ = validators_["default"] = {*found, {"INPUT", "subtask from 1"}};
      const std::optional<fs::path> list = files_.file("gen/GEN");
      list ? read_gen(*list) : read_stored(root);
    }
    if (problem_.tests.empty()) throw UserError(where_, "the task has no tests");
    prefer_stored_tests();
    add_dependencies();
    read_output_tests(root, settings_, problem_);
    read_score_type(root, is_original, settings_, problem_);
  }

 private:
  void for_each_line(const fs::path& file, const std::function<void(std::string_view)>& read_line) {
    const std::string text = files_.text(file, kMaxListSize);
    where_ = {file};
    for (const std::string_view line : split_lines(text)) {
      ++where_.line;
      read_line(trim(line));
    }
    where_.line = 0;
  }

  void read_stored(const Yaml& root) {
    const Yaml* stated = root.find("n_input");
    const auto count = static_cast<size_t>(stated != nullptr ? stated->integer(1, kMaxTests) : 0);
    where_ = stated != nullptr ? stated->where : Location{files_.top / "input"};
    while (stated != nullptr ? problem_.tests.size() < count : stored("input").has_value())
      add_stored("n_input counts it");
    if (stored("input"))
      problem_.notices.push_back(
          fmt::format("n_input is {}, so input/input{}.txt is not a test", count, count));
  }

  // To task-maker, "# ST: 30" is a comment. CMS takes it for a command, but only in a task of 100 points.
  void read_gen(const fs::path& file) {
    double total = 0;
    for_each_line(file, [&](std::string_view line) {
      if (line.starts_with('#') && trim(line.substr(1)).starts_with("ST:"))
        total += parse_decimal(trim(split(line.substr(line.find(':') + 1), '#').front())).value_or(0);
    });
    for_each_line(file, [&](std::string_view line) {
      if (!line.starts_with('#')) return add_listed(words_of(line.substr(0, line.find('#'))));
      const std::string_view command = trim(line.substr(1, line.find('#', 1) - 1));
      const size_t colon = command.find(':');
      const std::string_view name = command.substr(0, colon);
      const std::string_view rest = trim(command.substr(colon + 1));
      if (colon == std::string_view::npos || !has_item({"ST", "STNAME", "STDEP", "COPY"}, name)) return;
      if (is_space(line[1]) && (name.starts_with("STN") || name.starts_with("STD") ||
                                (total != 100 && total != 0) || (name == "ST" && !parse_decimal(rest)))) {
        if (name == "ST" && parse_decimal(rest))
          problem_.notices.push_back(
              where_.text() + ": this is taken for a comment; a subtask starts with #ST:, without a space");
        return;
      }
      if (name == "ST") add_subtask(rest);
      if (name == "STNAME") name_subtask(rest);
      if (name == "STDEP") add_dependency(rest);
      if (name == "COPY") add_copy(rest, is_space(line[1]));
    });
  }

  void read_case(std::string_view line) {
    if (!line.starts_with(':')) return add_listed(command_words(line, "\"'"));
    line = trim(line.substr(1));
    const std::string name(line.substr(0, line.find_first_of(" \t")));
    const std::string_view rest = trim(line.substr(name.size()));
    const Strings words = command_words(rest, "\"'");
    std::ignore = Yaml{.where = where_, .scalar = name}.one_of(
        "command", {"GEN", "VAL", "CONSTRAINT", "SUBTASK", "STDEP", "COPY", "RUN"});
    if (name == "STDEP") return add_dependency(rest);
    if (words.empty()) throw UserError(where_, name + " needs an argument");
    if (name == "COPY") return add_copy(rest, false);
    if (name == "GEN") return choose_tool(words, generators_, generator_);
    if (name == "VAL") return choose_tool(words, validators_, validator_);
    if (name == "RUN")
      return add_generated(tool_named(generators_, words.front()), {words.begin() + 1, words.end()});
    if (name == "CONSTRAINT") {
      constexpr size_t kMaxConstraints = 200;
      if (constraints_.size() == kMaxConstraints || rest.size() > 1000)
        throw UserError(where_, "the constraints are too many or too long");
      std::ignore = constraints_.emplace_back(Constraint{where_, std::string(rest)}).holds({});
      if (problem_.groups.empty()) ++general_constraints_;
      return;
    }
    add_subtask(words.front());
    if (words.size() > 1) name_subtask(trim(rest.substr(rest.find_first_of(" \t"))));
  }

  [[nodiscard]] const Tool& tool_named(const std::map<std::string, Tool>& tools,
                                       const std::string& name) const {
    if (!tools.contains(name))
      throw UserError(where_, fmt::format("no program is called {} yet", quote(name)));
    return tools.at(name);
  }

  void choose_tool(const Strings& words, std::map<std::string, Tool>& tools, std::optional<Tool>& current) {
    if (words.size() > 1)
      tools[words[0]] = {program_at(files_, existing(words[1])), {words.begin() + 2, words.end()}};
    if (words.size() == 1 || words[0] == "default") current = tool_named(tools, words[0]);
  }

  [[nodiscard]] fs::path existing(std::string_view path) const {
    if (!files_.package->contains(files_.top / path))
      throw UserError(where_, quote(path) + " leads out of the package");
    const std::optional<fs::path> file = files_.file(files_.top / path);
    if (!file) throw UserError(where_, "there is no file " + quote(path));
    return *file;
  }

  void add_subtask(std::string_view points_text) {
    const double points = number_at(where_, points_text, "a subtask's points");
    if (points < 0 || points > 1e9) throw UserError(where_, "expected points from 0 to 1e9");
    if (problem_.groups.size() == kMaxGroups)
      throw UserError(where_, fmt::format("there are more than {} subtasks", kMaxGroups));
    problem_.groups.push_back({fmt::format("subtask{}", problem_.groups.size() + 1), points});
    constraints_.resize(general_constraints_);
    if (generators_.contains("default")) generator_ = generators_.at("default");
    validator_ = validators_.contains("default") ? std::optional(validators_.at("default")) : std::nullopt;
  }

  void name_subtask(std::string_view name) {
    if (problem_.groups.empty() ||
        (!problem_.tests.empty() && problem_.tests.back().group + 1 == problem_.groups.size()))
      throw UserError(where_, "a subtask's name has to come after its start and before its tests");
    if (name.empty() || name.size() > 200 || printable_line(name) != name)
      throw UserError(where_, "expected a subtask's name, found " + quote(name));
    problem_.groups.back().name.clear();
    if (std::ranges::count(problem_.groups, name, &Group::name) > 0)
      throw UserError(where_, "another subtask is called " + quote(name));
    problem_.groups.back().name = name;
  }

  void add_dependency(std::string_view patterns) {
    if (problem_.groups.empty()) throw UserError(where_, "this has to come after the start of a subtask");
    for (const std::string& pattern : words_of(patterns))
      dependencies_.try_emplace({problem_.groups.size() - 1, pattern}, where_);
  }

  // A star stands for all that come before.
  void add_dependencies() {
    std::vector<std::vector<size_t>> includes(problem_.groups.size());
    for (const auto& [dependency, where] : dependencies_) {
      const auto& [group, name] = dependency;
      if (name != "*") includes[group].push_back(group_called(problem_, {.where = where}, name));
      for (size_t other = 0; name == "*" && other < group; ++other) includes[group].push_back(other);
    }
    problem_.include_tests(includes);
  }

  [[nodiscard]] std::optional<fs::path> stored(const char* side, size_t number) const {
    return files_.file(fmt::format("{0}/{0}{1}.txt", side, number));
  }

  // The next test's.
  [[nodiscard]] std::optional<fs::path> stored(const char* side) const {
    return stored(side, problem_.tests.size());
  }

  // CMS judges only the stored tests, so they count if they are as many as the list has.
  void prefer_stored_tests() {
    if (stored("input")) return;
    std::vector<StoredTest> tests;
    while (tests.size() < problem_.tests.size()) {
      const std::optional<fs::path> input = stored("input", tests.size());
      const std::optional<fs::path> output = stored("output", tests.size());
      if (!input || !output) return;
      tests.push_back({*input, output});
    }
    for (size_t number = 0; number < tests.size(); ++number) problem_.tests[number].source = tests[number];
  }

  void add_stored(std::string_view why) {
    const std::optional<fs::path> input = stored("input");
    if (!input)
      throw UserError(
          where_, fmt::format("there is no file input/input{}.txt, though {}", problem_.tests.size(), why));
    add_test(StoredTest{*input, stored("output")}, {});
  }

  // CMS only counts the lines, and takes the tests from input/.
  void add_copy(std::string_view path, bool may_be_comment) {
    const bool exists = files_.package->contains(files_.top / path) && files_.file(files_.top / path);
    if (stored("input") && (!generator_ || !exists)) return add_stored("");
    if (!exists && may_be_comment) return;
    add_test(StoredTest{existing(path), problem_.reference ? std::nullopt : stored("output")}, {});
  }

  void add_listed(Strings arguments) {
    if (arguments.empty()) return;
    generator_ ? add_generated(*generator_, std::move(arguments))
               : add_stored("this line is a test, and there is no generator");
  }

  void add_generated(const Tool& generator, Strings arguments) {
    Variables variables;
    for (size_t index = 0; index < std::min(arguments.size(), generator.parameters.size()); ++index)
      variables[generator.parameters[index]] = arguments[index];
    for (const Constraint& constraint : constraints_) {
      if (!constraint.holds(variables))
        throw UserError(where_, fmt::format("this test breaks the constraint {} of line {}",
                                            quote(constraint.text), constraint.where.line));
    }
    if (!problem_.can_judge_any_input() && stored("input")) return add_stored("");
    add_test(ScriptedTest{generator.program, std::move(arguments), false}, std::move(variables));
  }

  void add_validator(Variables variables, TestSettings& settings) {
    const size_t subtask = problem_.groups.size() - 1;
    const std::string& name = problem_.groups.back().name;
    variables.insert({{"INPUT", kValidatedFile},
                      {"ST_NUM", std::to_string(subtask)},
                      {"ST_NAME", name},
                      {"subtask from 1", std::to_string(subtask + 1)}});
    Strings& arguments = settings.arguments_by_validator[validator_->program.path];
    for (const std::string& parameter :
         validator_->parameters.empty() ? Strings{"INPUT", "ST_NUM"} : validator_->parameters) {
      const auto value = variables.find(parameter.substr(parameter.starts_with('$') ? 1 : 0));
      if (value == variables.end())
        throw UserError(
            where_, fmt::format("the validator takes {}, which this test does not have", quote(parameter)));
      arguments.push_back(value->second);
    }
    settings.validator_environment = {fmt::format("TM_SUBTASK={}", subtask),
                                      fmt::format("TM_TESTCASE={}", problem_.tests.size()),
                                      "TM_SUBTASK_NAME=" + name};
    if (std::ranges::count(problem_.validators, validator_->program.path, &ProgramFile::path) > 0) return;
    problem_.validators.emplace_back(validator_->program).is_for_some_tests = true;
  }

  void add_test(decltype(PlannedTest::source) source, Variables variables) {
    if (problem_.groups.empty()) problem_.groups.push_back({"tests", 100});
    const size_t number = problem_.tests.size();
    const auto& settings = settings_.emplace_back(
        std::make_shared<TestSettings>(problem_.settings ? *problem_.settings : TestSettings()));
    if (validator_) add_validator(std::move(variables), *settings);
    if (problem_.is_output_only()) settings->output_name = fmt::format("output_{:03}.txt", number);
    PlannedTest test{fmt::format("{}/{:03}", problem_.groups.back().name, number), problem_.groups.size() - 1,
                     std::move(source), settings};
    if (!test.states_answer() && !problem_.can_judge_any_input())
      throw UserError(
          where_,
          fmt::format("there is neither output/output{}.txt nor a sol/solution to work it out", number));
    add_package_test(problem_, std::move(test));
  }

  PackageFiles& files_;
  Problem& problem_;
  Location where_;
  std::map<std::string, Tool> generators_;
  std::map<std::string, Tool> validators_;
  std::optional<Tool> generator_;
  std::optional<Tool> validator_;
  std::vector<Constraint> constraints_;
  size_t general_constraints_ = 0;  // the first ones, which hold for every subtask
  std::map<std::pair<size_t, std::string>, Location> dependencies_;
  std::vector<std::shared_ptr<TestSettings>> settings_;  // by test
};

}  // namespace

void read_tests(PackageFiles& files, const Yaml& root, bool is_original, Problem& problem) {
  TestReader(files, problem).read(root, is_original);
}

}  // namespace cms

}  // namespace judge

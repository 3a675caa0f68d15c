// Reads the tests and subtasks of a CMS task, from the first of these that exists:
//
// - gen/cases.gen, which is task-maker's format. A line that starts with ':' is a command, such as ": SUBTASK
//   30" or ": GEN default gen/generator.py N M". Any other line has the generator's arguments for one test.
// - gen/GEN, which is the older format. Each line has the arguments for gen/generator, and the commands are
//   comments such as "#ST: 30", which starts a subtask of 30 points.
// - The files input/input0.txt, input/input1.txt and so on, with their answers in output/.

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

// What to do about a COPY command whose file does not exist.
enum class IfMissing { fail, treat_as_comment };

// The internal name of the subtask's number counted from 1, which a validator gets in a task with gen/GEN.
constexpr const char* kSubtaskNumberVariable = "subtask from 1";

// A generator or a validator, with the names that gen/cases.gen gives to its arguments.
struct Tool {
  ProgramFile program;
  Strings parameters;
};

// Returns the comparison operator that holds between two numbers.
std::string_view relation_between(long double left, long double right) {
  if (left < right) return "<";
  return left > right ? ">" : "=";
}

// Parses a decimal number. `what` names the number in the error message.
double number_at(const Location& where, std::string_view text, std::string_view what) {
  const std::optional<double> value = parse_decimal(trim(text));
  if (!value) throw UserError(where, fmt::format("expected {}, found {}", what, quote(trim(text))));
  return *value;
}

// The inequality of a CONSTRAINT command in gen/cases.gen, such as 1 <= $N < $M. Its variables are the
// generator's named arguments.
struct Constraint {
  Location where;
  std::string text;

  // Returns whether the inequality holds for these arguments. A comparison with an unknown variable is
  // skipped. Throws UserError if an operand is neither a number nor a variable.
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
      if (left && right && !contains(relation, relation_between(*left, *right))) return false;
      left = right;
      const size_t start = rest.find_first_of("<>=");
      if (start == std::string_view::npos) return true;
      relation = rest.substr(start, rest.find_first_not_of("<>=", start) - start);
      rest.remove_prefix(start + relation.size());
    }
  }
};

// Reads a CMS task's list of tests line by line, keeping track of the current subtask, generator and
// validator.
class TestReader {
 public:
  TestReader(PackageFiles& files, Problem& problem) : files_(files), problem_(problem) {}

  void read(const Yaml& root, bool from_orig_file) {
    if (const std::optional<fs::path> file = files_.file("gen/cases.gen")) {
      for_each_line(*file, [&](std::string_view line) { read_case(trim(line.substr(0, line.find('#')))); });
    } else {
      if (auto found = find_program(files_, {"gen/generator", "gen/generatore"}))
        generator_ = generators_["default"] = {*found};
      if (auto found = find_program(files_, {"gen/validator", "gen/valida"}))
        validator_ = validators_["default"] = {*found, {"INPUT", kSubtaskNumberVariable}};
      const std::optional<fs::path> list = files_.file("gen/GEN");
      if (list) {
        read_gen(*list);
      } else {
        read_stored(root);
      }
    }
    if (problem_.tests.empty()) throw UserError(where_, "the task has no tests");
    prefer_stored_tests();
    add_dependencies();
    read_output_tests(root, settings_, problem_);
    read_score_type(root, from_orig_file, settings_, problem_);
  }

 private:
  // Calls `read_line` with each trimmed line of the file, while `where_` is that line's location.
  void for_each_line(const fs::path& file, const std::function<void(std::string_view)>& read_line) {
    const std::string text = files_.text(file, kMaxListSize);
    where_ = {file};
    for (const std::string_view line : split_lines(text)) {
      ++where_.line;
      read_line(trim(line));
    }
    where_.line = 0;
  }

  // Adds the tests in input/. The key `n_input` says how many there are. Without it, they are read up to the
  // first missing number.
  void read_stored(const Yaml& root) {
    const Yaml* stated = root.find("n_input");
    const auto count = static_cast<size_t>(stated != nullptr ? stated->integer(1, kMaxTests) : 0);
    where_ = stated != nullptr ? stated->where : Location{files_.top / "input"};
    while (stated != nullptr ? problem_.tests.size() < count : stored_file("input").has_value())
      add_stored("n_input counts it");
    if (stored_file("input"))
      problem_.notices.push_back(
          fmt::format("n_input is {}, so input/input{}.txt is not a test", count, count));
  }

  // Reads gen/GEN. The two tools disagree about a command with a space after the '#', such as "# ST: 30".
  // task-maker treats it as a comment. CMS treats it as a command, but requires the subtasks to add up to 100
  // points. So the first pass adds up the points, to tell which tool the file was written for.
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
      const bool has_space = is_space(line[1]);
      const bool is_subtask_line = name == "ST" && parse_decimal(rest);
      // CMS has no STNAME or STDEP, and its ST must have a number.
      const bool is_cms_command = (name == "COPY" || is_subtask_line) && (total == 100 || total == 0);
      if (has_space && !is_cms_command) {
        if (is_subtask_line) {
          problem_.notices.push_back(
              where_.text() +
              ": this line is treated as a comment; a subtask starts with #ST:, without a space");
        }
        return;
      }
      if (name == "ST") add_subtask(rest);
      if (name == "STNAME") name_subtask(rest);
      if (name == "STDEP") add_dependency(rest);
      if (name == "COPY") add_copy(rest, has_space ? IfMissing::treat_as_comment : IfMissing::fail);
    });
  }

  // Reads one line of gen/cases.gen, from which any comment has been removed.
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
    if (name == "COPY") return add_copy(rest, IfMissing::fail);
    if (name == "GEN") return choose_tool(words, generators_, generator_);
    if (name == "VAL") return choose_tool(words, validators_, validator_);
    if (name == "RUN")
      return add_generated(tool_named(generators_, words.front()), {words.begin() + 1, words.end()});
    if (name == "CONSTRAINT") return add_constraint(rest);
    // The only command left is SUBTASK, which has the points and then perhaps a name.
    add_subtask(words.front());
    if (words.size() > 1) name_subtask(trim(rest.substr(rest.find_first_of(" \t"))));
  }

  void add_constraint(std::string_view text) {
    constexpr size_t kMaxConstraints = 200;
    constexpr size_t kMaxConstraintLength = 1000;
    if (constraints_.size() == kMaxConstraints || text.size() > kMaxConstraintLength)
      throw UserError(where_, "the constraints are too many or too long");
    constraints_.push_back({where_, std::string(text)});
    // Evaluating the constraint without variables reports any syntax error at once.
    std::ignore = constraints_.back().holds({});
    if (problem_.groups.empty()) ++global_constraint_count_;
  }

  [[nodiscard]] const Tool& tool_named(const std::map<std::string, Tool>& tools,
                                       const std::string& name) const {
    if (!tools.contains(name))
      throw UserError(where_, fmt::format("no earlier line defines a program called {}", quote(name)));
    return tools.at(name);
  }

  // Handles a GEN or VAL command. "NAME PATH PARAMETERS..." defines a program, and a NAME alone makes that
  // program the current one. A program called "default" becomes current as soon as it is defined.
  void choose_tool(const Strings& words, std::map<std::string, Tool>& tools, std::optional<Tool>& current) {
    if (words.size() > 1)
      tools[words[0]] = {program_at(files_, existing_file(words[1])), {words.begin() + 2, words.end()}};
    if (words.size() == 1 || words[0] == "default") current = tool_named(tools, words[0]);
  }

  // Returns the package's file at this path. Throws UserError if it is missing or outside the package.
  [[nodiscard]] fs::path existing_file(std::string_view path) const {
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
    // A new subtask drops the previous subtask's constraints, and goes back to the default generator and
    // validator.
    constraints_.resize(global_constraint_count_);
    if (generators_.contains("default")) generator_ = generators_.at("default");
    validator_ = validators_.contains("default") ? std::optional(validators_.at("default")) : std::nullopt;
  }

  void name_subtask(std::string_view name) {
    if (problem_.groups.empty() ||
        (!problem_.tests.empty() && problem_.tests.back().group + 1 == problem_.groups.size()))
      throw UserError(where_, "a subtask's name has to come after its start and before its tests");
    constexpr size_t kMaxNameLength = 200;
    if (name.empty() || name.size() > kMaxNameLength || printable_line(name) != name)
      throw UserError(where_, "expected a subtask's name, found " + quote(name));
    // The subtask's default name must not count as a duplicate.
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

  // Applies the STDEP commands, by which a subtask includes the tests of other subtasks. A '*' stands for all
  // earlier subtasks.
  void add_dependencies() {
    std::vector<std::vector<size_t>> includes(problem_.groups.size());
    for (const auto& [dependency, where] : dependencies_) {
      const auto& [group, name] = dependency;
      if (name == "*") {
        for (size_t other = 0; other < group; ++other) includes[group].push_back(other);
      } else {
        includes[group].push_back(group_index(problem_, {.where = where}, name));
      }
    }
    problem_.include_tests(includes);
  }

  // Returns a test's stored file, such as input/input3.txt, if it exists. `folder` is "input" or "output".
  [[nodiscard]] std::optional<fs::path> stored_file(const char* folder, size_t number) const {
    return files_.file(fmt::format("{0}/{0}{1}.txt", folder, number));
  }

  // Returns the stored file of the test that will be added next, if it exists.
  [[nodiscard]] std::optional<fs::path> stored_file(const char* folder) const {
    return stored_file(folder, problem_.tests.size());
  }

  // Uses the files in input/ and output/ instead of the generator, if there is exactly one pair for each
  // listed test. CMS itself judges only those files.
  void prefer_stored_tests() {
    if (stored_file("input")) return;
    std::vector<StoredTest> tests;
    while (tests.size() < problem_.tests.size()) {
      const std::optional<fs::path> input = stored_file("input", tests.size());
      const std::optional<fs::path> output = stored_file("output", tests.size());
      if (!input || !output) return;
      tests.push_back({*input, output});
    }
    for (size_t number = 0; number < tests.size(); ++number) problem_.tests[number].source = tests[number];
  }

  // Adds the next test from input/. `why` completes the error message if the file is missing.
  void add_stored(std::string_view why) {
    const std::optional<fs::path> input = stored_file("input");
    if (!input)
      throw UserError(
          where_, fmt::format("there is no file input/input{}.txt, though {}", problem_.tests.size(), why));
    add_test(StoredTest{*input, stored_file("output")}, {});
  }

  // Handles a COPY command, which makes a file of the task the next test's input. CMS itself only counts such
  // lines and takes the tests from input/, so a stored input is used if the file or the generator is missing.
  void add_copy(std::string_view path, IfMissing if_missing) {
    const bool exists = files_.package->contains(files_.top / path) && files_.file(files_.top / path);
    if (stored_file("input") && (!generator_ || !exists)) return add_stored("");
    if (!exists && if_missing == IfMissing::treat_as_comment) return;
    add_test(StoredTest{existing_file(path), problem_.reference ? std::nullopt : stored_file("output")}, {});
  }

  // Adds the test for a line of generator arguments. A blank line is not a test.
  void add_listed(Strings arguments) {
    if (arguments.empty()) return;
    if (generator_) {
      add_generated(*generator_, std::move(arguments));
    } else {
      add_stored("this line is a test, and there is no generator");
    }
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
    // Without a reference, a generated input would have no answer, so the stored test is used.
    if (!problem_.can_judge_any_input() && stored_file("input")) return add_stored("");
    add_test(ScriptedTest{.generator = generator.program, .arguments = std::move(arguments), .seeded = false},
             std::move(variables));
  }

  // Makes the current validator check the next test, with the arguments and environment that task-maker gives
  // it. `variables` holds the generator's named arguments.
  void add_validator(Variables variables, TestSettings& settings) {
    const size_t subtask = problem_.groups.size() - 1;
    const std::string& name = problem_.groups.back().name;
    variables.insert({{"INPUT", kValidatedFile},
                      {"ST_NUM", std::to_string(subtask)},
                      {"ST_NAME", name},
                      {kSubtaskNumberVariable, std::to_string(subtask + 1)}});
    Strings& arguments = settings.arguments_by_validator[validator_->program.path];
    const Strings parameters =
        validator_->parameters.empty() ? Strings{"INPUT", "ST_NUM"} : validator_->parameters;
    for (const std::string& parameter : parameters) {
      const auto value = variables.find(parameter.starts_with('$') ? parameter.substr(1) : parameter);
      if (value == variables.end())
        throw UserError(
            where_, fmt::format("the validator takes {}, which this test does not have", quote(parameter)));
      arguments.push_back(value->second);
    }
    settings.validator_environment = {fmt::format("TM_SUBTASK={}", subtask),
                                      fmt::format("TM_TESTCASE={}", problem_.tests.size()),
                                      "TM_SUBTASK_NAME=" + name};
    if (std::ranges::count(problem_.validators, validator_->program.path, &ProgramFile::path) > 0) return;
    problem_.validators.push_back(validator_->program);
    problem_.validators.back().is_for_some_tests = true;
  }

  void add_test(decltype(PlannedTest::source) source, Variables variables) {
    // A task without subtasks is worth 100 points.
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
          fmt::format("there is neither output/output{}.txt nor a sol/solution to compute it", number));
    add_package_test(problem_, std::move(test));
  }

  PackageFiles& files_;
  Problem& problem_;
  // The location of the line that is being read.
  Location where_;
  std::map<std::string, Tool> generators_;
  std::map<std::string, Tool> validators_;
  // The generator and the validator for the next test.
  std::optional<Tool> generator_;
  std::optional<Tool> validator_;
  std::vector<Constraint> constraints_;
  // The number of constraints that come before the first subtask. They apply to every subtask.
  size_t global_constraint_count_ = 0;
  // The location of each STDEP name, keyed by the index of the including subtask and that name.
  std::map<std::pair<size_t, std::string>, Location> dependencies_;
  // The settings of each test, in the order of Problem::tests.
  std::vector<std::shared_ptr<TestSettings>> settings_;
};

}  // namespace

void read_tests(PackageFiles& files, const Yaml& root, bool from_orig_file, Problem& problem) {
  TestReader(files, problem).read(root, from_orig_file);
}

}  // namespace cms

}  // namespace judge

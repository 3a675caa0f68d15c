// Turns the tree of an ICPC package's data/ into the problem's groups, tests and self-tests. Each folder may
// have settings in test_group.yaml (testdata.yaml in the legacy format), which its subfolders and tests
// inherit.

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/formats/icpc_data.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::icpc {
namespace {

// Returns the comparison that the format's default output validator makes with these flags. That validator
// ignores letter case unless it is told otherwise.
Comparison comparison_for(const Strings& flags, const Location& where) {
  Comparison comparison{.ignore_case = true};
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string flag = Yaml{.where = where, .scalar = flags[i]}.one_of(
        "flag of the default output validator",
        {"case_sensitive", "space_change_sensitive", "float_tolerance", "float_absolute_tolerance",
         "float_relative_tolerance"});
    if (flag == "case_sensitive") comparison.ignore_case = false;
    if (flag == "space_change_sensitive") comparison.mode = Comparison::Mode::spaced;
    if (!flag.starts_with("float")) continue;
    ++i;
    const std::optional<double> tolerance = i < flags.size() ? parse_decimal(flags[i]) : std::nullopt;
    if (tolerance.value_or(-1) < 0) throw UserError(where, flag + " needs a number after it, such as 1e-6");
    if (flag != "float_relative_tolerance") comparison.absolute_tolerance = tolerance;
    if (flag != "float_absolute_tolerance") comparison.relative_tolerance = tolerance;
  }
  return comparison;
}

// Returns whether two names in alphabetical order are out of numerical order, as "10" and "2" are. That is so
// if they first differ within a number, and the first name's number has more digits.
bool is_misordered(std::string_view first, std::string_view second) {
  auto at = static_cast<size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  while (at > 0 && is_digit(first[at - 1])) --at;
  const auto digits = [&](std::string_view name) {
    return std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
  };
  return digits(second) > 0 && digits(first) > digits(second) && first[at] != '0';
}

// Returns the value of PREFIX_args, which is the key in 2025-09, or else of the legacy key PREFIX_flags.
const Yaml* find_arguments(const InheritedSettings& keys, const std::string& prefix) {
  const Yaml* modern = keys.find(prefix + "_args");
  return modern != nullptr ? modern : keys.find(prefix + "_flags");
}

// Walks an ICPC package's data/ in the format's order, and adds its groups and tests to the problem.
class TestReader {
 public:
  explicit TestReader(const IcpcContext& context)
      : context_(context), files_(context.files), problem_(context.problem) {}

  std::vector<UnansweredTest> read() {
    DataFolder data = read_data_folder(context_);
    apply_generators_yaml(context_, data);
    const InheritedSettings root = keys_of_folder("", data, {});
    add_group("", 0, root);
    for (const auto& [name, folder] : data.folders) {
      if (name == "sample" || name == "secret") read_folder(name, folder, 0, root);
      if (is_self_test_folder(name)) read_self_tests(name, folder, root);
    }
    if (problem_.tests.empty())
      throw UserError({files_.top},
                      "it looks like an ICPC package, but has no test in data/sample or data/secret");
    if (problem_.tests.back().is_example) report_missing_secret_tests();
    // Inputs that are not among the tests get the last group's settings, because that group usually has the
    // widest bounds.
    problem_.settings = settings_for(last_keys_);
    if (!misordered_.empty())
      problem_.notices.push_back(
          misordered_ +
          ", because the format sorts names alphabetically; pad the numbers with zeros to fix the order");
    if (!orphan_answers_.empty())
      problem_.notices.push_back("these answers have no input, so they are not tests: " +
                                 abbreviated_list(orphan_answers_, 5));
    if (context_.scoring) {
      add_scoring(context_, group_keys_, settings_);
    } else {
      for (Group& group : problem_.groups) group.nesting.reset();
    }
    return std::move(unanswered_);
  }

 private:
  [[nodiscard]] fs::path path_of(const std::string& name) const { return files_.top / "data" / name; }

  // Reports that the package has only samples. If it also has scripts that would make the secret tests, the
  // problem is marked as unsupported, so that passing the samples is not mistaken for solving it.
  void report_missing_secret_tests() {
    Strings scripts;
    for (const std::string& name : files_.names("data")) {
      if (name.ends_with(".sh") || name.ends_with(".py")) scripts.push_back("data/" + name);
    }
    if (!files_.names("generators").empty() && !files_.file("generators/generators.yaml"))
      scripts.emplace_back("generators/");
    if (scripts.empty()) {
      problem_.notices.emplace_back("the package has no secret tests, so only its samples are judged");
      return;
    }
    problem_.unsupported_reason = fmt::format(
        "the package has no secret tests; make them with {} first, as the judge runs only "
        "generators/generators.yaml",
        scripts.front());
  }

  // Returns a folder's YAML settings, from generators.yaml or from the folder's file, on top of its parent's.
  InheritedSettings keys_of_folder(const std::string& name, const DataFolder& folder,
                                   const InheritedSettings& parent_keys) {
    const Yaml* local = folder.settings.value_or(nullptr);
    for (const char* file : {"test_group.yaml", "testdata.yaml"}) {
      if (local == nullptr && !folder.settings) local = files_.yaml(path_of(name) / file);
    }
    if (local == nullptr) return parent_keys.for_child(local);
    context_.check_keys(*local,
                        "on_reject grading grader_flags accept_score reject_score scoring max_score "
                        "score_aggregation require_pass args input_validator_flags input_validator_args "
                        "output_validator_flags output_validator_args full_feedback static_validation_score",
                        "range static_validator_args input_visualizer_args output_visualizer_args "
                        "answer_validator_args");
    if (const Yaml* score = value_of(local, "static_validation_score"))
      problem_.unsupported_reason =
          score->where.text() +
          ": 'static_validation_score' needs a static validator, which is not supported";
    return parent_keys.for_child(local);
  }

  size_t add_group(const std::string& name, size_t parent, const InheritedSettings& keys) {
    group_keys_.push_back(keys);
    return add_package_group(problem_, {.name = name, .nesting = GroupNesting{.parent = parent}});
  }

  // Converts the YAML settings of a test or a folder into TestSettings.
  std::shared_ptr<TestSettings> settings_for(const InheritedSettings& keys) {
    auto settings = std::make_shared<TestSettings>(context_.base_settings);
    settings->solution_arguments = read_words(keys.find("args"));
    settings->points.emplace();
    const Yaml* flags = find_arguments(keys, "output_validator");
    if (flags != nullptr && flags->is_mapping()) flags = value_of(flags, "flags");
    // The output validator gets the flags from problem.yaml first, and then the flags of the folder or test.
    Strings& arguments = settings->checker_arguments;
    arguments = read_words(context_.validator_flags);
    for (std::string& word : read_words(flags)) arguments.push_back(std::move(word));
    if (!context_.custom_validator && !settings->comparison) {
      const Yaml* source = flags != nullptr ? flags : context_.validator_flags;
      settings->comparison = comparison_for(arguments, source != nullptr ? source->where : Location());
    }

    // The input validators' arguments are the same for all, or {name, flags} for one validator, or a mapping
    // from each validator's name to its arguments.
    const Yaml* input = find_arguments(keys, "input_validator");
    if (input == nullptr || !input->is_mapping()) {
      settings->validator_arguments = read_words(input);
    } else if (input->find("name") != nullptr && input->find("flags") != nullptr) {
      settings->arguments_by_validator[input->at("name").text()] = read_words(input->find("flags"));
    } else {
      for (const auto& [name, value] : input->entries())
        settings->arguments_by_validator[name.text()] = read_words(&value);
    }
    count_arguments(*settings);
    return settings;
  }

  // Limits the total size of the tests' arguments. Every test has a copy of the arguments that it inherits,
  // so a small hostile file could otherwise use a lot of memory.
  void count_arguments(const TestSettings& settings) {
    constexpr size_t kMaxWords = 2'000'000;
    // A longer argument counts as several words.
    constexpr size_t kBytesPerWord = 32;
    const auto count = [&](const Strings& words) {
      for (const std::string& word : words) argument_words_ += 1 + word.size() / kBytesPerWord;
    };
    for (const Strings* words :
         {&settings.solution_arguments, &settings.checker_arguments, &settings.validator_arguments})
      count(*words);
    // The separator stands for the overhead of each argument.
    for (const auto& entry : settings.arguments_by_validator)
      count({entry.first, join(entry.second, "        ")});
    if (argument_words_ > kMaxWords)
      throw UserError({problem_.file},
                      fmt::format("the tests have more than {} arguments in total", kMaxWords));
  }

  // Returns a test's YAML settings, from generators.yaml or from the test's .yaml file, on top of its
  // folder's.
  InheritedSettings keys_of_test(const DataEntry& entry, const InheritedSettings& parent_keys) {
    const Yaml* local = entry.settings;
    if (const TestFile* file = entry.file(".yaml"); local == nullptr && file != nullptr)
      local = files_.yaml(file->path);
    if (local != nullptr) {
      context_.check_keys(
          *local,
          "args input_validator_flags input_validator_args output_validator_flags "
          "output_validator_args full_feedback",
          "input_visualizer_args output_visualizer_args answer_validator_args hint description");
    }
    return parent_keys.for_child(local);
  }

  std::shared_ptr<TestSettings> settings_of_test(const DataEntry& entry, const InheritedSettings& keys) {
    auto settings = settings_for(keys);
    if (!entry.extra_files.empty()) settings->files = files_.files_below(entry.extra_files);
    return settings;
  }

  // Returns the entry's file with this extension. Throws UserError if it has none.
  [[nodiscard]] TestFile required_file(const std::string& name, const DataEntry& entry,
                                       const char* extension) const {
    const TestFile* file = entry.file(extension);
    if (file == nullptr) {
      throw UserError(entry.rule.value_or(Location{path_of(name + ".in")}),
                      fmt::format("this test has no {} file", extension));
    }
    if (!file->text && !files_.file(file->path)) throw UserError({file->path}, "this is not a file");
    return *file;
  }

  // Returns where a test's input and answer come from. The answer may be missing only for a test of
  // generators.yaml, or in an interactive problem.
  [[nodiscard]] decltype(PlannedTest::source) source_of(const std::string& name,
                                                        const DataEntry& entry) const {
    const bool may_lack_answer = entry.rule || problem_.interactor() != nullptr;
    std::optional<TestFile> answer;
    if (entry.file(".ans") != nullptr || !may_lack_answer) answer = required_file(name, entry, ".ans");
    if (entry.generator) {
      ScriptedTest test = *entry.generator;
      if (answer) test.answer = answer->contents();
      return test;
    }
    const TestFile input = required_file(name, entry, ".in");
    if (!input.text && !answer) return StoredTest{input.path};
    if (!input.text && !answer->text) return StoredTest{input.path, answer->path};
    // At least one of the two files is written out in generators.yaml, so both are kept as text.
    WrittenTest test{decode_unless_binary(input.contents()),
                     input.text ? input.text_start : Location{input.path, 1, 1}};
    if (answer) test.output = decode_unless_binary(answer->contents());
    return test;
  }

  void add_test(const std::string& name, const DataEntry& entry, size_t group,
                const InheritedSettings& folder_keys) {
    const InheritedSettings keys = keys_of_test(entry, folder_keys);
    last_keys_ = folder_keys;
    PlannedTest test{name, group, source_of(name, entry),
                     settings_.emplace_back(settings_of_test(entry, keys)), name.starts_with("sample/")};
    if (const Yaml* feedback = keys.find("full_feedback")) test.full_feedback = feedback->boolean();
    if (const Yaml* hint = keys.find_local("hint")) test.hint = trim(hint->text());
    if (test.can_be_shown()) test.display = read_display(context_, name, entry);
    if (entry.rule && !test.states_answer() && !problem_.is_conversation()) {
      // No solution can give an answer that is not an output, so the generator has to write such an answer.
      const SolverRule no_solver{.is_stated = true};
      unanswered_.push_back(
          {problem_.tests.size(), *entry.rule, context_.answers_are_outputs ? entry.solver : no_solver});
    }
    // The output that a sample shows in its .out file has to be accepted by the output validator.
    if (test.is_example && !problem_.is_conversation() && entry.file(".out") != nullptr && !entry.generator &&
        entry.file(".ans") != nullptr)
      add_self_test(name + ".out", entry, keys, /*valid=*/true);
    add_package_test(problem_, std::move(test));
  }

  // Adds the tests in and below a folder, which is data/sample, data/secret or a folder below them.
  void read_folder(const std::string& name, const DataFolder& folder, size_t parent,
                   const InheritedSettings& parent_keys) {
    const InheritedSettings keys = keys_of_folder(name, folder, parent_keys);
    // In the legacy format, every folder is a group. In 2025-09, a subfolder is a group only if it has
    // settings, unless the package still uses the legacy key `on_reject` at the top of data/.
    const bool is_group = parent == 0 || !context_.modern || keys.local != nullptr ||
                          group_keys_.front().find("on_reject") != nullptr;
    const size_t group = is_group ? add_group(name, parent, keys) : parent;
    // The format orders a folder's tests and subfolders together, by name. The flag is true for a test.
    std::set<std::pair<std::string, bool>> members;
    for (const auto& inner : folder.folders) members.emplace(inner.first, false);
    for (const auto& [base_name, entry] : folder.entries) {
      const std::string full_name = fmt::format("{}/{}", name, base_name);
      const bool is_shown = entry.file(".interaction") != nullptr || entry.file(".in.statement") != nullptr;
      if (entry.has_input()) {
        members.emplace(base_name, true);
      } else if (is_shown && name.starts_with("sample")) {
        problem_.unjudged_examples[full_name] = read_display(context_, full_name, entry);
      } else if (entry.file(".ans") != nullptr) {
        orphan_answers_.push_back(full_name + ".ans");
      }
    }
    const auto misplaced = std::ranges::adjacent_find(
        members, [](const auto& a, const auto& b) { return is_misordered(a.first, b.first); });
    if (misplaced != members.end() && misordered_.empty())
      misordered_ =
          fmt::format("{0}/{1} comes before {0}/{2}", name, misplaced->first, std::next(misplaced)->first);
    for (const auto& [base_name, is_test] : members) {
      const std::string full_name = fmt::format("{}/{}", name, base_name);
      if (is_test) {
        add_test(full_name, folder.entries.at(base_name), group, keys);
      } else {
        read_folder(full_name, folder.folders.at(base_name), group, keys);
      }
    }
  }

  void add_self_test(const std::string& name, const DataEntry& entry, const InheritedSettings& keys,
                     bool valid) {
    SelfTest test{.name = name,
                  .input = required_file(name, entry, ".in"),
                  .valid = valid,
                  .settings = settings_of_test(entry, keys)};
    if (!name.starts_with("invalid_input")) {
      test.answer = required_file(name, entry, ".ans");
      test.output = required_file(name, entry, ".out");
    }
    problem_.self_tests.push_back(std::move(test));
  }

  // Adds the tests of the validators in and below a folder such as data/invalid_input.
  void read_self_tests(const std::string& name, const DataFolder& folder,
                       const InheritedSettings& parent_keys) {
    const InheritedSettings keys = keys_of_folder(name, folder, parent_keys);
    for (const auto& [base_name, entry] : folder.entries) {
      const std::string full_name = fmt::format("{}/{}", name, base_name);
      if (entry.generator) {
        problem_.skipped_checks.push_back(full_name +
                                          " is skipped: the judge does not generate tests of validators");
      } else if (entry.has_input()) {
        add_self_test(full_name, entry, keys_of_test(entry, keys), name.starts_with("valid"));
      }
    }
    for (const auto& [base_name, inner] : folder.folders)
      read_self_tests(fmt::format("{}/{}", name, base_name), inner, keys);
  }

  const IcpcContext& context_;
  PackageFiles& files_;
  Problem& problem_;
  // The YAML settings of each group, in the order of Problem::groups.
  std::vector<InheritedSettings> group_keys_;
  // The settings of each test, in the order of Problem::tests.
  std::vector<std::shared_ptr<TestSettings>> settings_;
  // The YAML settings of the folder that has the last test so far.
  InheritedSettings last_keys_;
  std::vector<UnansweredTest> unanswered_;
  // The .ans files that have no input.
  Strings orphan_answers_;
  // The start of a notice about the first two names that are out of numerical order, or an empty string.
  std::string misordered_;
  size_t argument_words_ = 0;
};

}  // namespace

std::vector<UnansweredTest> read_tests(const IcpcContext& context) { return TestReader(context).read(); }

}  // namespace judge::icpc

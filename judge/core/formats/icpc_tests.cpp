#include <fmt/core.h>

#include <algorithm>

#include "judge/core/formats/icpc_data.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::icpc {
namespace {

// The flags of the default output validator.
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
    const std::optional<double> tolerance = ++i < flags.size() ? parse_decimal(flags[i]) : std::nullopt;
    if (tolerance.value_or(-1) < 0) throw UserError(where, flag + " needs a number after it, such as 1e-6");
    if (flag != "float_relative_tolerance") comparison.absolute_tolerance = tolerance;
    if (flag != "float_absolute_tolerance") comparison.relative_tolerance = tolerance;
  }
  return comparison;
}

// Whether the names part at a number, which is the larger in the first.
bool is_misordered(std::string_view first, std::string_view second) {
  auto at = static_cast<size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
  while (at > 0 && is_digit(first[at - 1])) --at;
  const auto digits = [&](std::string_view name) {
    return std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
  };
  return digits(second) > 0 && digits(first) > digits(second) && first[at] != '0';
}

const Yaml* either(const InheritedSettings& keys, const std::string& prefix) {
  const Yaml* modern = keys.find(prefix + "_args");
  return modern != nullptr ? modern : keys.find(prefix + "_flags");
}

class TestReader {
 public:
  explicit TestReader(const IcpcContext& reading)
      : reading_(reading), files_(reading.files), problem_(reading.problem) {}

  std::vector<UnansweredTest> read() {
    DataFolder data = read_data_folder(reading_);
    apply_generators_yaml(reading_, data);
    const InheritedSettings root = keys_of("", data, {});
    add_group("", 0, root);
    for (const auto& [name, folder] : data.folders) {
      if (name == "sample" || name == "secret") read_folder(name, folder, 0, root);
      if (holds_self_tests(name)) read_self_tests(name, folder, root);
    }
    if (problem_.tests.empty())
      throw UserError({files_.top},
                      "it looks like an ICPC package, but has no test in data/sample or data/secret");
    if (problem_.tests.back().is_example) report_missing_secret_tests();
    // The last group is usually the one with the widest bounds.
    problem_.settings = settings_for(last_keys_);
    if (!misordered_.empty())
      problem_.notices.push_back(
          misordered_ +
          ", as the format orders names letter by letter; zeros before the numbers would put that right");
    if (!orphans_.empty())
      problem_.notices.push_back("these answers have no input, and so are no tests: " +
                                 abbreviated_list(orphans_, 5));
    if (reading_.scoring) {
      add_scoring(reading_, keys_, settings_);
    } else {
      for (Group& group : problem_.groups) group.nesting.reset();
    }
    return std::move(unanswered_);
  }

 private:
  [[nodiscard]] fs::path path_of(const std::string& name) const { return files_.top / "data" / name; }

  // A repository that keeps only the means to make its tests must not pass for one with just samples.
  void report_missing_secret_tests() {
    Strings scripts;
    for (const std::string& name : files_.names("data")) {
      if (name.ends_with(".sh") || name.ends_with(".py")) scripts.push_back("data/" + name);
    }
    if (!files_.names("generators").empty() && !files_.file("generators/generators.yaml"))
      scripts.emplace_back("generators/");
    if (scripts.empty())
      return void(problem_.notices.emplace_back("it has no secret tests, so only its samples are judged"));
    problem_.unsupported_reason = fmt::format(
        "it has no secret tests; make them with {} first, as the judge runs only generators/generators.yaml",
        scripts.front());
  }

  InheritedSettings keys_of(const std::string& name, const DataFolder& folder,
                            const InheritedSettings& above) {
    const Yaml* own = folder.settings.value_or(nullptr);
    for (const char* file : {"test_group.yaml", "testdata.yaml"}) {
      if (own == nullptr && !folder.settings) own = files_.yaml(path_of(name) / file);
    }
    if (own == nullptr) return above.below(own);
    reading_.check_keys(*own,
                        "on_reject grading grader_flags accept_score reject_score scoring max_score "
                        "score_aggregation require_pass args input_validator_flags input_validator_args "
                        "output_validator_flags output_validator_args full_feedback static_validation_score",
                        "range static_validator_args input_visualizer_args output_visualizer_args "
                        "answer_validator_args");
    if (const Yaml* score = value_of(own, "static_validation_score"))
      problem_.unsupported_reason =
          score->where.text() +
          ": 'static_validation_score' needs a static validator, which is not supported";
    return above.below(own);
  }

  size_t add_group(const std::string& name, size_t parent, const InheritedSettings& keys) {
    keys_.push_back(keys);
    return add_package_group(problem_, {.name = name, .nesting = GroupNesting{.parent = parent}});
  }

  std::shared_ptr<TestSettings> settings_for(const InheritedSettings& keys) {
    auto settings = std::make_shared<TestSettings>(reading_.usual_settings);
    settings->solution_arguments = words_in(keys.find("args"));
    settings->points.emplace();
    const Yaml* flags = either(keys, "output_validator");
    if (flags != nullptr && flags->is_mapping()) flags = value_of(flags, "flags");
    Strings& arguments = settings->checker_arguments = words_in(reading_.validator_flags);
    for (std::string& word : words_in(flags)) arguments.push_back(std::move(word));
    if (!reading_.custom_validator && !settings->comparison) {
      const Yaml* source = flags != nullptr ? flags : reading_.validator_flags;
      settings->comparison = comparison_for(arguments, source != nullptr ? source->where : Location());
    }

    const Yaml* input = either(keys, "input_validator");
    if (input == nullptr || !input->is_mapping()) {
      settings->validator_arguments = words_in(input);
    } else if (input->find("name") != nullptr && input->find("flags") != nullptr) {
      settings->arguments_by_validator[input->at("name").text()] = words_in(input->find("flags"));
    } else {
      for (const auto& [name, value] : input->entries())
        settings->arguments_by_validator[name.text()] = words_in(&value);
    }
    charge(*settings);
    return settings;
  }

  // Every test has a copy of what it inherits.
  void charge(const TestSettings& settings) {
    constexpr size_t kMaxWords = 2'000'000;
    constexpr size_t kBytesPerWord = 32;  // a longer one counts as several
    const auto count = [&](const Strings& words) {
      for (const std::string& word : words) words_ += 1 + word.size() / kBytesPerWord;
    };
    for (const Strings* words :
         {&settings.solution_arguments, &settings.checker_arguments, &settings.validator_arguments})
      count(*words);
    for (const auto& entry : settings.arguments_by_validator)
      count({entry.first, join(entry.second, "        ")});
    if (words_ > kMaxWords)
      throw UserError({problem_.file},
                      fmt::format("its tests have more than {} arguments in all", kMaxWords));
  }

  InheritedSettings keys_of_test(const DataEntry& entry, const InheritedSettings& above) {
    const Yaml* own = entry.settings;
    if (const TestFile* file = entry.file(".yaml"); own == nullptr && file != nullptr)
      own = files_.yaml(file->path);
    if (own != nullptr) {
      reading_.check_keys(
          *own,
          "args input_validator_flags input_validator_args output_validator_flags "
          "output_validator_args full_feedback",
          "input_visualizer_args output_visualizer_args answer_validator_args hint description");
    }
    return above.below(own);
  }

  std::shared_ptr<TestSettings> settings_of_test(const DataEntry& entry, const InheritedSettings& keys) {
    auto settings = settings_for(keys);
    if (!entry.extra_files.empty()) settings->files = files_.files_below(entry.extra_files);
    return settings;
  }

  [[nodiscard]] TestFile required(const std::string& name, const DataEntry& entry,
                                  const char* extension) const {
    const TestFile* file = entry.file(extension);
    if (file == nullptr) {
      throw UserError(entry.rule.value_or(Location{path_of(name + ".in")}),
                      fmt::format("it has no {} file beside it", extension));
    }
    if (!file->text && !files_.file(file->path)) throw UserError({file->path}, "this is not a file");
    return *file;
  }

  [[nodiscard]] decltype(PlannedTest::source) source_of(const std::string& name,
                                                        const DataEntry& entry) const {
    const bool may_lack_answer = entry.rule || problem_.interactor() != nullptr;
    std::optional<TestFile> answer;
    if (entry.file(".ans") != nullptr || !may_lack_answer) answer = required(name, entry, ".ans");
    if (entry.generator) {
      ScriptedTest test = *entry.generator;
      if (answer) test.answer = answer->contents();
      return test;
    }
    const TestFile input = required(name, entry, ".in");
    if (!input.text && !answer) return StoredTest{input.path};
    if (!input.text && !answer->text) return StoredTest{input.path, answer->path};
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
    if (const Yaml* hint = keys.find_own("hint")) test.hint = trim(hint->text());
    if (test.can_be_shown()) test.display = read_display(reading_, name, entry);
    if (entry.rule && !test.states_answer() && !problem_.is_conversation()) {
      const SolverRule none{.is_stated = true};
      unanswered_.push_back(
          {problem_.tests.size(), *entry.rule, reading_.answers_are_outputs ? entry.solver : none});
    }
    // The output that a sample shows has to be a right one.
    if (test.is_example && !problem_.is_conversation() && entry.file(".out") != nullptr && !entry.generator &&
        entry.file(".ans") != nullptr)
      add_self_test(name + ".out", entry, keys, true);
    add_package_test(problem_, std::move(test));
  }

  void read_folder(const std::string& name, const DataFolder& folder, size_t parent,
                   const InheritedSettings& above) {
    const InheritedSettings keys = keys_of(name, folder, above);
    const bool is_group =
        parent == 0 || !reading_.modern || keys.own != nullptr || keys_.front().find("on_reject") != nullptr;
    const size_t group = is_group ? add_group(name, parent, keys) : parent;
    std::set<std::pair<std::string, bool>> members;  // with true for a test
    for (const auto& inner : folder.folders) members.emplace(inner.first, false);
    for (const auto& [own_name, entry] : folder.entries) {
      const std::string full_name = fmt::format("{}/{}", name, own_name);
      const bool is_shown = entry.file(".interaction") != nullptr || entry.file(".in.statement") != nullptr;
      if (entry.has_input()) {
        members.emplace(own_name, true);
      } else if (is_shown && name.starts_with("sample")) {
        problem_.unjudged_examples[full_name] = read_display(reading_, full_name, entry);
      } else if (entry.file(".ans") != nullptr) {
        orphans_.push_back(full_name + ".ans");
      }
    }
    const auto misplaced = std::ranges::adjacent_find(
        members, [](const auto& a, const auto& b) { return is_misordered(a.first, b.first); });
    if (misplaced != members.end() && misordered_.empty())
      misordered_ =
          fmt::format("{0}/{1} comes before {0}/{2}", name, misplaced->first, std::next(misplaced)->first);
    for (const auto& [own_name, is_test] : members) {
      const std::string full_name = fmt::format("{}/{}", name, own_name);
      if (is_test) {
        add_test(full_name, folder.entries.at(own_name), group, keys);
      } else {
        read_folder(full_name, folder.folders.at(own_name), group, keys);
      }
    }
  }

  void add_self_test(const std::string& name, const DataEntry& entry, const InheritedSettings& keys,
                     bool valid) {
    SelfTest test{.name = name,
                  .input = required(name, entry, ".in"),
                  .valid = valid,
                  .settings = settings_of_test(entry, keys)};
    if (!name.starts_with("invalid_input")) {
      test.answer = required(name, entry, ".ans");
      test.output = required(name, entry, ".out");
    }
    problem_.self_tests.push_back(std::move(test));
  }

  void read_self_tests(const std::string& name, const DataFolder& folder, const InheritedSettings& above) {
    const InheritedSettings keys = keys_of(name, folder, above);
    for (const auto& [own_name, entry] : folder.entries) {
      const std::string full_name = fmt::format("{}/{}", name, own_name);
      if (entry.generator) {
        problem_.skipped_checks.push_back(full_name + " is skipped: only tests of solutions are generated");
      } else if (entry.has_input()) {
        add_self_test(full_name, entry, keys_of_test(entry, keys), name.starts_with("valid"));
      }
    }
    for (const auto& [own_name, inner] : folder.folders)
      read_self_tests(fmt::format("{}/{}", name, own_name), inner, keys);
  }

  const IcpcContext& reading_;
  PackageFiles& files_;
  Problem& problem_;
  std::vector<InheritedSettings> keys_;                  // by group
  std::vector<std::shared_ptr<TestSettings>> settings_;  // by test
  InheritedSettings last_keys_;                          // of the folder of the last test
  std::vector<UnansweredTest> unanswered_;
  Strings orphans_;
  std::string misordered_;
  size_t words_ = 0;
};

}  // namespace

std::vector<UnansweredTest> read_tests(const IcpcContext& reading) { return TestReader(reading).read(); }

}  // namespace judge::icpc

#include <fmt/core.h>

#include <algorithm>

#include "judge/formats/icpc.h"
#include "judge/formats/test_names.h"
#include "judge/support/text.h"

namespace judge::icpc {
namespace {

// The flags of the default output validator.
Comparison comparison_for(const Words& flags, const Location& where) {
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

const Yaml* either(const Keys& keys, const std::string& prefix) {
  const Yaml* modern = keys.find(prefix + "_args");
  return modern != nullptr ? modern : keys.find(prefix + "_flags");
}

class TestReader {
 public:
  explicit TestReader(const Reading& reading)
      : reading_(reading), files_(reading.files), problem_(reading.problem) {}

  void read() {
    const Keys root = keys_of("", {});
    add_group("", 0, root);
    for (const char* name : {"sample", "secret"}) read_folder(name, 0, root);
    if (problem_.tests.empty())
      throw UserError({files_.top},
                      "it looks like an ICPC package, but has no test in data/sample or data/secret");
    if (problem_.tests.back().is_example) problem_.skipped_checks.emplace_back("it has no secret tests");
    // The last group is usually the one with the widest bounds.
    problem_.settings = settings_for(last_keys_);
    read_other_folders(root);
    if (!strays_.empty())
      problem_.notices.push_back("these are not where or how the format has tests, and so are not run: " +
                                 first_few(strays_, 5));
    if (!misordered_.empty())
      problem_.notices.push_back(
          misordered_ +
          ", as the format orders names letter by letter; zeros before the numbers would put that right");
    if (!orphans_.empty())
      problem_.notices.push_back("these answers have no input, and so are no tests: " +
                                 first_few(orphans_, 5));
    if (reading_.scoring) return add_scoring(reading_, keys_, settings_);
    for (Group& group : problem_.groups) group.nesting.reset();
  }

 private:
  [[nodiscard]] fs::path path_of(const std::string& name) const { return files_.top / "data" / name; }

  void read_other_folders(const Keys& root) {
    const Words self_tests =
        words_of("invalid_input invalid_inputs invalid_output invalid_outputs valid_output");
    for (const std::string& name : files_.names(path_of(""))) {
      if (name == "sample" || name == "secret") continue;
      if (lists(self_tests, name)) {
        read_self_tests(name, keys_of(name, root));
      } else if (name.ends_with(".in") || files_.folder(path_of(name))) {
        strays_.push_back("data/" + name);
      }
    }
  }

  Keys keys_of(const std::string& folder, const Keys& above) {
    const Yaml* own = files_.yaml(path_of(folder) / "test_group.yaml");
    if (own == nullptr) own = files_.yaml(path_of(folder) / "testdata.yaml");
    if (own != nullptr) {
      reading_.pass_over_unknown_keys(*own,
                                      "on_reject grading grader_flags accept_score reject_score range "
                                      "scoring max_score score_aggregation require_pass "
                                      "args input_validator_flags input_validator_args "
                                      "output_validator_flags output_validator_args full_feedback "
                                      "static_validation_score static_validator_args input_visualizer_args "
                                      "output_visualizer_args answer_validator_args");
    }
    return above.below(own);
  }

  size_t add_group(const std::string& name, size_t parent, const Keys& keys) {
    keys_.push_back(keys);
    return add_package_group(problem_, {.name = name, .nesting = Nesting{.parent = parent}});
  }

  std::shared_ptr<TestSettings> settings_for(const Keys& keys) {
    auto settings = std::make_shared<TestSettings>();
    settings->solution_arguments = words_in(keys.find("args"));
    settings->points.emplace();
    const Yaml* flags = either(keys, "output_validator");
    if (flags != nullptr && flags->is_mapping()) flags = value_of(flags, "flags");
    Words& arguments = settings->checker_arguments = words_in(reading_.validator_flags);
    for (std::string& word : words_in(flags)) arguments.push_back(std::move(word));
    if (!reading_.custom_validator) {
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
    constexpr size_t kMostWords = 2'000'000;
    constexpr size_t kBytesPerWord = 32;  // a longer one counts as several
    const auto count = [&](const Words& words) {
      for (const std::string& word : words) words_ += 1 + word.size() / kBytesPerWord;
    };
    for (const Words* words :
         {&settings.solution_arguments, &settings.checker_arguments, &settings.validator_arguments})
      count(*words);
    for (const auto& entry : settings.arguments_by_validator)
      count({entry.first, join(entry.second, "        ")});
    if (words_ > kMostWords)
      throw UserError({problem_.file},
                      fmt::format("its tests have more than {} arguments in all", kMostWords));
  }

  std::shared_ptr<TestSettings> settings_of_test(const std::string& name, const Keys& keys) {
    const bool is_the_groups = name.ends_with("/testdata") || name.ends_with("/test_group");
    const Yaml* own = is_the_groups ? nullptr : files_.yaml(path_of(name + ".yaml"));
    if (own != nullptr) {
      reading_.pass_over_unknown_keys(
          *own,
          "args input_validator_flags input_validator_args output_validator_flags "
          "output_validator_args input_visualizer_args output_visualizer_args "
          "answer_validator_args full_feedback hint description");
    }
    auto settings = settings_for(keys.below(own));
    settings->files = files_.files_below(path_of(name + ".files"));
    return settings;
  }

  [[nodiscard]] fs::path required(const std::string& name, const char* extension) const {
    const std::optional<fs::path> found = files_.file(path_of(name + extension));
    if (found) return *found;
    throw UserError({path_of(name + ".in")}, extension == std::string_view(".in")
                                                 ? "this is not a file"
                                                 : fmt::format("it has no {} file beside it", extension));
  }

  // The tests and folders in a folder, by name, with true for a test.
  std::set<std::pair<std::string, bool>> members_of(const std::string& folder) {
    std::set<std::pair<std::string, bool>> members;
    const std::vector<std::string> names = files_.all_names(path_of(folder));
    Words others;
    for (const fs::path entry : names) {
      const std::string stem = folder + "/" + entry.stem().native();
      const bool has_input = std::ranges::binary_search(names, entry.stem().native() + ".in");
      const bool is_a_folder = is_folder(path_of(folder) / entry);
      if (!entry.has_extension()) refuse_broken_link(path_of(folder) / entry);
      if (entry.native().starts_with('-')) {
        if (is_a_folder || entry.extension() == ".in")
          strays_.push_back(fmt::format("data/{}/{}", folder, entry.native()));
      } else if (is_a_folder) {
        if (entry.extension() != ".files" || !has_input)
          members.emplace(folder + "/" + entry.native(), false);
      } else if (entry.extension() == ".in") {
        members.emplace(stem, true);
      } else if (entry.extension() == ".ans" && !has_input) {
        orphans_.push_back(stem + ".ans");
      } else if (!has_input || lower_case(entry.extension().native()) == ".in") {
        others.push_back(entry);
      }
    }
    TestFiles found = pair_test_files(others);
    for (const std::string& name : found.doubtful) found.without_answer.push_back(name);
    for (const TestFiles::Pair& pair : found.pairs) found.without_answer.push_back(pair.input);
    for (const std::string& name : found.without_answer)
      strays_.push_back(fmt::format("data/{}/{}", folder, name));
    return members;
  }

  void read_folder(const std::string& folder, size_t parent, const Keys& above) {
    if (!files_.folder(path_of(folder))) return;
    const Keys keys = keys_of(folder, above);
    const bool is_group =
        parent == 0 || !reading_.modern || keys.own != nullptr || keys_.front().find("on_reject") != nullptr;
    const size_t group = is_group ? add_group(folder, parent, keys) : parent;
    const std::set<std::pair<std::string, bool>> members = members_of(folder);
    const auto misplaced = std::ranges::adjacent_find(
        members, [](const auto& a, const auto& b) { return is_misordered(a.first, b.first); });
    if (misplaced != members.end() && misordered_.empty())
      misordered_ = misplaced->first + " comes before " + std::next(misplaced)->first;
    for (const auto& [name, is_test] : members) {
      if (!is_test) {
        read_folder(name, group, keys);
        continue;
      }
      last_keys_ = keys;
      StoredTest test{required(name, ".in"), problem_.interactor() != nullptr
                                                 ? files_.file(path_of(name + ".ans"))
                                                 : required(name, ".ans")};
      add_package_test(problem_,
                       {name, group, std::move(test), settings_.emplace_back(settings_of_test(name, keys)),
                        name.starts_with("sample/")});
    }
  }

  void read_self_tests(const std::string& folder, const Keys& keys) {
    for (const auto& [name, is_test] : members_of(folder)) {
      if (!is_test) {
        read_self_tests(name, keys_of(name, keys));
        continue;
      }
      SelfTest test{.name = name,
                    .input = required(name, ".in"),
                    .valid = name.starts_with("valid"),
                    .settings = settings_of_test(name, keys)};
      if (!name.starts_with("invalid_input")) {
        test.answer = required(name, ".ans");
        test.output = required(name, ".out");
      }
      problem_.self_tests.push_back(std::move(test));
    }
  }

  const Reading& reading_;
  PackageFiles& files_;
  Problem& problem_;
  std::vector<Keys> keys_;                               // by group
  std::vector<std::shared_ptr<TestSettings>> settings_;  // by test
  Keys last_keys_;                                       // of the folder of the last test
  Words orphans_;
  Words strays_;
  std::string misordered_;
  size_t words_ = 0;
};

}  // namespace

void read_tests(const Reading& reading) { TestReader(reading).read(); }

}  // namespace judge::icpc

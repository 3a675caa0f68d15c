// Reads the tests of a problem file: its `examples`, the files in tests/ beside it, and the entries of
// `tests`.

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "judge/core/formats/interaction_text.h"
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/formats/test_names.h"
#include "judge/core/problem/recipe.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// An entry of `tests` generates this many tests unless it has a `count`.
constexpr int64_t kDefaultCount = 10;

// Adds the tests of one problem file to the problem, in the order in which they are run.
class TestReader {
 public:
  TestReader(const Yaml& root, Problem& problem) : problem_(problem), groups_(root.find("tests"), problem) {}

  void read(const Yaml& root) {
    if (const Yaml* examples = root.find("examples")) {
      for (const Yaml& example : examples->items()) {
        example.allow_keys({"input", "output", "interaction", "note"});
        add_written(kExampleGroup, example);
      }
    }
    add_saved();
    const Yaml* entries = root.find("tests");
    if (entries != nullptr) {
      for (const Yaml& entry : entries->items()) add_entry(entry);
    } else if (problem_.input && problem_.can_judge_any_input()) {
      add_generated(kMainGroup, input::default_test_count(problem_.generation), {}, nullptr, root.where);
    }
    if (problem_.tests.empty() && !problem_.incomplete_error) {
      problem_.incomplete_error.emplace(
          (entries != nullptr ? *entries : root).where,
          "the problem has no tests: give it 'examples', or 'input' and 'reference'");
      if (root.find("examples") == nullptr) throw UserError(*problem_.incomplete_error);
    }
    groups_.finish();
  }

 private:
  // Throws UserError if `count` more tests would exceed the maximum.
  void check_test_limit(size_t count, const Location& where) const {
    if (problem_.tests.size() + problem_.unanswered.size() + count > kMaxTests)
      throw UserError(where, fmt::format("there are more than {} tests", kMaxTests));
  }

  // Adds an input that has no answer, and so is in no group. `error` is what the commands that need every
  // answer will throw.
  void add_unanswered(std::string name, decltype(PlannedTest::source) source, const UserError& error) {
    problem_.unanswered.push_back({std::move(name), SIZE_MAX, std::move(source)});
    if (!problem_.incomplete_error) problem_.incomplete_error = error;
  }

  // Adds an example or an entry whose input is written in the problem file.
  void add_written(const std::string& group, const Yaml& node) {
    const Yaml& input = node.at("input");
    const Signature* function = problem_.function();
    const bool is_literal = function != nullptr && !problem_.input;
    std::string text = is_literal ? read_written_arguments(input, *function) : input.text();
    WrittenTest test{.input = with_final_newline(std::move(text)),
                     .input_start = input.is_scalar() ? input.text_start() : input.where,
                     .input_is_block = input.block_indent > 0};
    if (const Yaml* output = node.find("output")) {
      test.output =
          with_final_newline(function != nullptr ? read_written_result(*output, *function) : output->text());
      test.output_start = output->where;
    } else if (!problem_.can_judge_any_input()) {
      return add_unanswered(
          fmt::format("{}/line-{}", group, node.where.line), std::move(test),
          {node.where, "this test has no 'output', and the problem has no 'reference' to compute it"});
    }
    if (const Yaml* note = node.find("note")) test.note = note->text();
    check_test_limit(1, node.where);
    problem_.add_test(group, std::move(test));
    if (const Yaml* interaction = node.find("interaction")) {
      problem_.tests.back().display = std::make_shared<const ExampleDisplay>(
          ExampleDisplay{.interaction = read_interaction(*interaction)});
    }
  }

  // Reads an example's `interaction`. If every line has a space after its '<' or '>', those spaces are only
  // for legibility, and are removed.
  [[nodiscard]] std::string read_interaction(const Yaml& node) const {
    if (!problem_.is_conversation())
      node.fail(
          "an 'interaction' is for a problem with an 'interactor', a 'manager', or a checker with 'passes'");
    std::string text = with_final_newline(node.text());
    if (trim(text).empty())
      node.fail("the 'interaction' is empty; leave it out to show the reference's conversation");
    check_interaction(text, node.text_start(), node.block_indent > 0);
    std::string unpadded;
    for (const std::string_view line : split_lines(text)) {
      const bool has_direction = line.size() > 1 && (line[0] == '<' || line[0] == '>');
      if (has_direction && line[1] != ' ') return text;
      unpadded += has_direction ? fmt::format("{}{}\n", line[0], line.substr(2)) : fmt::format("{}\n", line);
    }
    return unpadded;
  }

  // Adds the files NAME.in and NAME.recipe in tests/ to the group `saved`. NAME.ans, or else NAME.out, is the
  // answer.
  void add_saved() {
    const fs::path folder = problem_.file.parent_path() / "tests";
    if (problem_.package) problem_.package->require_inside(folder);
    std::optional<std::vector<std::string>> names = list_folder(AT_FDCWD, (folder / ".").c_str());
    if (!names && errno != ENOENT && errno != ENOTDIR)
      throw UserError({folder}, with_errno("cannot read it"));
    if (!names) return;
    note_ignored_files(folder);
    std::erase_if(*names, [](const std::string& name) {
      return (!name.ends_with(".in") && !name.ends_with(kRecipeExtension)) || name.starts_with('.');
    });
    std::sort(names->begin(), names->end(),
              [](const auto& a, const auto& b) { return ::strverscmp(a.c_str(), b.c_str()) < 0; });
    check_test_limit(names->size(), {folder});
    for (const std::string& name : *names) {
      if (name.ends_with(kRecipeExtension)) {
        add_recipe(folder / name);
        continue;
      }
      StoredTest test{folder / name};
      for (const char* extension : {".out", ".ans"}) {
        std::error_code ignored;
        if (const fs::path answer = (folder / name).replace_extension(extension); fs::exists(answer, ignored))
          test.answer = answer;
      }
      if (problem_.package) {
        problem_.package->require_inside(test.input);
        problem_.package->require_inside(test.answer.value_or(test.input));
      }
      if (!test.answer && !problem_.can_judge_any_input()) {
        add_unanswered(
            "tests/" + test.input.stem().native(), test,
            {{test.input}, "this input has no .ans file, and the problem has no 'reference' to compute one"});
        continue;
      }
      problem_.add_test(kSavedGroup, std::move(test));
    }
  }

  // Adds a notice about the files in tests/ and its subfolders that look like tests, but that add_saved()
  // does not read.
  void note_ignored_files(const fs::path& folder) {
    Strings files;
    for (const std::string& name : visible_names(folder)) {
      files.push_back(name);
      std::error_code ignored;
      if (fs::is_symlink(folder / name, ignored)) continue;
      for (const std::string& inner : visible_names(folder / name)) files.push_back(fs::path(name) / inner);
    }
    const TestFiles found = pair_test_files(files);
    Strings ignored_files = found.without_answer;
    ignored_files.insert(ignored_files.end(), found.ambiguous.begin(), found.ambiguous.end());
    for (const TestFiles::Pair& pair : found.pairs) {
      const bool is_answer_read = pair.answer == pair.name + ".ans" || pair.answer == pair.name + ".out";
      const bool is_input_read = pair.input == pair.name + ".in" && !contains(pair.input, "/");
      // If both files are read, the input is listed here and is removed again below.
      ignored_files.push_back(is_input_read && !is_answer_read ? pair.answer : pair.input);
    }
    std::erase_if(ignored_files,
                  [](const std::string& name) { return name.ends_with(".in") && !contains(name, "/"); });
    ignored_files.insert(ignored_files.end(), found.without_input.begin(), found.without_input.end());
    if (!ignored_files.empty())
      problem_.notices.push_back(
          "in tests/, only NAME.in with NAME.ans or NAME.out is read, so these files are ignored: " +
          abbreviated_list(ignored_files, 5));
  }

  void add_recipe(const fs::path& file) {
    if (problem_.package) problem_.package->require_inside(file);
    if (!problem_.input || !problem_.can_judge_any_input())
      throw UserError({file}, "a recipe needs the problem's 'input' and 'reference'");
    const input::Recipe recipe = read_recipe(load_yaml(file), *problem_.input);
    problem_.add_test(kSavedGroup,
                      GeneratedTest{std::make_shared<const input::Narrowing>(), recipe.style, recipe.seed});
  }

  // Adds `count` tests that are generated from the description of the input, within the narrowing.
  void add_generated(const std::string& group, size_t count, input::Narrowing narrowing,
                     const std::shared_ptr<const AnswerCondition>& answer, const Location& where) {
    if (count > 0 && (!problem_.input || !problem_.can_judge_any_input())) {
      throw UserError(where, "generated tests need the problem's 'input' and 'reference'");
    }
    check_test_limit(count, where);
    const auto shared = std::make_shared<const input::Narrowing>(std::move(narrowing));
    for (size_t index = 0; index < count; ++index)
      problem_.add_test(group, GeneratedTest{.narrowing = shared,
                                             .style = input::planned_style(index, count, problem_.generation),
                                             .answer = answer,
                                             .later_tests = count - index - 1});
  }

  // Adds the tests of an entry that has a `generator` program.
  void add_scripted(const std::string& group, const Yaml& entry) {
    for (const char* key : {"with", "input", "output", "answer"}) {
      if (const Yaml* other = entry.find(key))
        other->fail(fmt::format("an entry with a 'generator' cannot have '{}'", key));
    }
    if (!problem_.can_judge_any_input()) entry.fail("generated tests need the problem's 'reference'");
    ScriptedTest test{read_program(entry.at("generator"), problem_)};
    if (const Yaml* arguments = entry.find("args")) test.arguments = read_arguments(*arguments);
    const Yaml* count = entry.find("count");
    const auto tests = static_cast<size_t>(count != nullptr ? count->integer(1, kMaxTests) : 1);
    if (tests > 1 && !contains(join(test.arguments, " "), "{seed}"))
      count->fail("these tests would all be the same: put \"{seed}\" among the 'args'");
    check_test_limit(tests, entry.where);
    for (size_t index = 0; index < tests; ++index) problem_.add_test(group, test);
  }

  // Adds the tests of one entry of `tests`. Its keys decide whether they are printed by a program, written by
  // hand or generated.
  void add_entry(const Yaml& entry) {
    // `with` is read before the keys are checked. If YAML has split a range at a comma, that gives a clearer
    // error than an unknown key.
    const Yaml* with = entry.find("with");
    input::Narrowing narrowing =
        with != nullptr ? read_narrowing(*with, problem_.input.get()) : input::Narrowing();
    entry.allow_keys({"group", "points", "scoring", "needs", "count", "with", "input", "output", "note",
                      "generator", "args", "constraints", "includes", "description", "validator", "answer"});
    const size_t index = groups_.read(entry);
    const std::string group = problem_.groups[index].name;
    if (const auto& constraints = problem_.groups[index].constraints)
      narrowing = input::nested(*constraints, narrowing);
    const Yaml* count = entry.find("count");
    if (entry.find("generator") != nullptr || entry.find("args") != nullptr) {
      add_scripted(group, entry);
    } else if (entry.find("input") != nullptr || entry.find("output") != nullptr) {
      if (count != nullptr || with != nullptr)
        entry.fail("an entry has either 'input', or 'count' and 'with'");
      if (const Yaml* answer = entry.find("answer"))
        answer->fail("'answer' asks for generated tests; state the answer of a written test with 'output'");
      add_written(group, entry);
    } else {
      // Such an entry only states settings for its group, and generates no tests unless it has a `count`.
      const bool only_settings = with == nullptr && entry.find("answer") == nullptr &&
                                 (entry.find("validator") != nullptr || group == kExampleGroup ||
                                  group == kSavedGroup || !problem_.input);
      const int64_t default_count = only_settings ? 0 : kDefaultCount;
      const int64_t tests = count != nullptr ? count->integer(0, kMaxTests) : default_count;
      add_generated(group, static_cast<size_t>(tests), std::move(narrowing),
                    read_answer_condition(entry, problem_), entry.where);
    }
  }

  Problem& problem_;
  GroupReader groups_;
};

}  // namespace

std::shared_ptr<const AnswerCondition> read_answer_condition(const Yaml& parent, const Problem& problem) {
  const Yaml* node = parent.find("answer");
  if (node == nullptr) return nullptr;
  if (!problem.reference || problem.is_conversation())
    node->fail("'answer' is a condition on what the 'reference' prints, so it needs one, and no interaction");
  return std::make_shared<const AnswerCondition>(*node);
}

void read_tests(const Yaml& root, Problem& problem) { TestReader(root, problem).read(root); }

}  // namespace judge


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

constexpr int64_t kDefaultCount = 10;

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
    const Yaml* plan = root.find("tests");
    if (plan != nullptr) {
      for (const Yaml& entry : plan->items()) add_entry(entry);
    } else if (problem_.input && problem_.can_judge_any_input()) {
      add_generated(kMainGroup, input::default_test_count(problem_.generation), {}, root.where);
    }
    if (problem_.tests.empty() && !problem_.incomplete) {
      problem_.incomplete.emplace((plan != nullptr ? *plan : root).where,
                                  "the problem has no tests: give it 'examples', or 'input' and 'reference'");
      if (root.find("examples") == nullptr) throw UserError(*problem_.incomplete);
    }
    groups_.finish();
  }

 private:
  void make_room(size_t count, const Location& where) const {
    if (problem_.tests.size() + problem_.unanswered.size() + count > kMaxTests)
      throw UserError(where, fmt::format("there are more than {} tests", kMaxTests));
  }

  void add_unanswered(std::string name, decltype(PlannedTest::source) source, const UserError& error) {
    problem_.unanswered.push_back({std::move(name), SIZE_MAX, std::move(source)});
    if (!problem_.incomplete) problem_.incomplete = error;
  }

  void add_written(const std::string& group, const Yaml& node) {
    const Yaml& input = node.at("input");
    const Signature* function = problem_.function();
    const bool is_literal = function != nullptr && !problem_.input;
    WrittenTest test{with_final_newline(is_literal ? read_written_arguments(input, *function) : input.text()),
                     input.is_scalar() ? input.text_start() : input.where, input.block_indent > 0};
    if (const Yaml* output = node.find("output")) {
      test.output =
          with_final_newline(function != nullptr ? read_written_result(*output, *function) : output->text());
      test.output_start = output->where;

    } else if (!problem_.can_judge_any_input()) {
      return add_unanswered(
          fmt::format("{}/line-{}", group, node.where.line), std::move(test),
          {node.where, "this test has no 'output', and the problem has no 'reference' to work it out"});
    }
    if (const Yaml* note = node.find("note")) test.note = note->text();
    make_room(1, node.where);
    problem_.add_test(group, std::move(test));
    if (const Yaml* interaction = node.find("interaction")) {
      problem_.tests.back().display = std::make_shared<const ExampleDisplay>(
          ExampleDisplay{.interaction = read_interaction(*interaction)});
    }
  }

  // Authors may put a space after each line's mark, which is then no part of the line.
  [[nodiscard]] std::string read_interaction(const Yaml& node) const {
    if (!problem_.is_conversation())
      node.fail(
          "an 'interaction' is for a problem with an 'interactor', a 'manager', or a checker with 'passes'");
    std::string text = with_final_newline(node.text());
    if (trim(text).empty()) node.fail("it is empty; leave it out, and the reference's conversation is shown");
    check_interaction(text, node.text_start(), node.block_indent > 0);
    std::string unpadded;
    for (const std::string_view line : split_lines(text)) {
      const bool is_said = line.size() > 1 && (line[0] == '<' || line[0] == '>');
      if (is_said && line[1] != ' ') return text;
      unpadded += is_said ? fmt::format("{}{}\n", line[0], line.substr(2)) : fmt::format("{}\n", line);
    }
    return unpadded;
  }

  void add_saved() {
    const fs::path folder = problem_.file.parent_path() / "tests";
    if (problem_.package) problem_.package->require_inside(folder);
    std::optional<std::vector<std::string>> names = list_folder(AT_FDCWD, (folder / ".").c_str());
    if (!names && errno != ENOENT && errno != ENOTDIR)
      throw UserError({folder}, with_errno("cannot read it"));
    if (!names) return;
    note_passed_over(folder);
    std::erase_if(*names, [](const std::string& name) {
      return (!name.ends_with(".in") && !name.ends_with(kRecipeExtension)) || name.starts_with('.');
    });
    std::sort(names->begin(), names->end(),
              [](const auto& a, const auto& b) { return ::strverscmp(a.c_str(), b.c_str()) < 0; });
    make_room(names->size(), {folder});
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
        add_unanswered("tests/" + test.input.stem().native(), test,
                       {{test.input},
                        "it has no .ans file beside it, and the problem has no 'reference' to work one out"});
        continue;
      }
      problem_.add_test(kSavedGroup, std::move(test));
    }
  }

  void note_passed_over(const fs::path& folder) {
    Strings files;
    for (const std::string& name : visible_names(folder)) {
      files.push_back(name);
      std::error_code ignored;
      if (fs::is_symlink(folder / name, ignored)) continue;
      for (const std::string& inner : visible_names(folder / name)) files.push_back(fs::path(name) / inner);
    }
    const TestFiles found = pair_test_files(files);
    Strings skipped_identity = found.without_answer;
    skipped_identity.insert(skipped_identity.end(), found.ambiguous.begin(), found.ambiguous.end());
    for (const TestFiles::Pair& pair : found.pairs) {
      const bool is_answer_read = pair.answer == pair.name + ".ans" || pair.answer == pair.name + ".out";
      skipped_identity.push_back(
          pair.input != pair.name + ".in" || contains(pair.input, "/") || is_answer_read ? pair.input
                                                                                         : pair.answer);
    }
    std::erase_if(skipped_identity,
                  [](const std::string& name) { return name.ends_with(".in") && !contains(name, "/"); });
    skipped_identity.insert(skipped_identity.end(), found.without_input.begin(), found.without_input.end());
    if (!skipped_identity.empty())
      problem_.notices.push_back("in tests/, only NAME.in with NAME.ans or NAME.out is read, and so not: " +
                                 abbreviated_list(skipped_identity, 5));
  }

  void add_recipe(const fs::path& file) {
    if (problem_.package) problem_.package->require_inside(file);
    if (!problem_.input || !problem_.can_judge_any_input())
      throw UserError({file}, "a recipe needs the problem's 'input' and 'reference'");
    const input::Recipe recipe = read_recipe(load_yaml(file), *problem_.input);
    problem_.add_test(kSavedGroup,
                      GeneratedTest{std::make_shared<const input::Narrowing>(), recipe.style, recipe.seed});
  }

  void add_generated(const std::string& group, size_t count, input::Narrowing narrowing,
                     const Location& where) {
    if (count > 0 && (!problem_.input || !problem_.can_judge_any_input())) {
      throw UserError(where, "generated tests need the problem's 'input' and 'reference'");
    }
    make_room(count, where);
    const auto shared = std::make_shared<const input::Narrowing>(std::move(narrowing));
    for (size_t index = 0; index < count; ++index)
      problem_.add_test(group,
                        GeneratedTest{shared, input::planned_style(index, count, problem_.generation)});
  }

  void add_scripted(const std::string& group, const Yaml& entry) {
    for (const char* key : {"with", "input", "output"}) {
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
    make_room(tests, entry.where);
    for (size_t index = 0; index < tests; ++index) problem_.add_test(group, test);
  }

  void add_entry(const Yaml& entry) {
    // Read first, because a range that YAML split at a comma would otherwise show up as a stray key.
    const Yaml* with = entry.find("with");
    input::Narrowing narrowing =
        with != nullptr ? read_narrowing(*with, problem_.input.get()) : input::Narrowing();
    entry.allow_keys({"group", "points", "scoring", "needs", "count", "with", "input", "output", "note",
                      "generator", "args", "constraints", "includes", "description", "validator"});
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
      add_written(group, entry);
    } else {
      const bool only_settings =
          with == nullptr && (entry.find("validator") != nullptr || group == kExampleGroup ||
                              group == kSavedGroup || !problem_.input);
      const int64_t tests = count != nullptr ? count->integer(0, kMaxTests)
                            : only_settings  ? 0
                                             : kDefaultCount;
      add_generated(group, static_cast<size_t>(tests), std::move(narrowing), entry.where);
    }
  }

  Problem& problem_;
  GroupReader groups_;
};

}  // namespace

void read_tests(const Yaml& root, Problem& problem) { TestReader(root, problem).read(root); }

}  // namespace judge

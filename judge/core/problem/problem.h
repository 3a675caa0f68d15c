#pragma once

// The one model of a problem, whatever format it came from. It names programs and runs none.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/core/problem/judging_rules.h"
#include "judge/core/problem/jury_programs.h"
#include "judge/core/problem/test_plan.h"

namespace judge {

// What a format says about its tests and their answers.
struct Conventions {
  bool tests_are_final = false;  // they are taken as they are, unchecked by a validator or a reference
  // Whether each answer is a valid output, which a custom checker has to accept.
  bool answers_are_outputs = true;
  // Whether the interactor writes the checker's answer while it talks to the reference.
  bool interactor_writes_answer = false;
  // Whether Python solutions run on PyPy.
  bool python_is_pypy = false;
  // Whether the package's own solutions may include any file of the package.
  bool solutions_include_anything = false;
};

struct StatementSource {
  enum class Markup { markdown, latex };
  std::string text;
  Markup markup = Markup::markdown;
  fs::path folder;  // of its pictures and the files that it reads, from the problem's
};

// What contestants are shown of a problem, besides the examples among its tests.
struct Presentation {
  std::string title;
  StatementSource statement;
  NamedFiles attachments;  // besides those in the format's folder for them
  // Examples that are only shown, by names that sort among those of the tests.
  std::map<std::string, std::shared_ptr<const ExampleDisplay>> unjudged_examples;
};

// Where a problem was read from, and what the reader found wrong with it.
struct ProblemOrigin {
  std::string name;
  fs::path file;  // or a folder, with its final slash
  Format format = Format::judge;
  Conventions conventions;
  std::shared_ptr<const Package> package;  // null for a problem file that is not in an archive
  // What the names of saved tests start with, where one folder has the tests of several problems.
  std::string saved_test_prefix;

  // Messages for the user about what is not supported or was ignored.
  std::vector<std::string> notices;
  std::vector<std::string> skipped_checks;  // the same, where only `validate` is affected
  std::vector<std::string> faults;          // errors that affect only `validate`
  std::string unsupported_reason;           // why no solution can be judged; empty if they can
  std::string unservable_reason;            // a rule of its package that a served contest could not keep
  // A contestant can do without answers, or without any test. For any other use, this is thrown.
  std::optional<UserError> incomplete;

  [[nodiscard]] fs::path folder() const { return real_path(file.parent_path()); }
};

// A whole problem. Its own functions are those that need more than one of its parts.
struct Problem : ProblemOrigin, Presentation, JudgingRules, TestPlan, JuryPrograms {
  // Whether a contestant can hand in an output for some test.
  [[nodiscard]] bool takes_outputs() const;
  // Whether a test can do without a stated answer.
  [[nodiscard]] bool can_judge_any_input() const { return reference || interactor() != nullptr || is_game(); }
  // Whether it has hidden tests that follow from a seed, and its problem file states none.
  [[nodiscard]] bool needs_secret_seed() const;
  // Every program that belongs to the problem.
  [[nodiscard]] std::vector<ProgramFile> programs() const;
  // In place of its checkers and comparisons.
  void compare_by(const Comparison& other);
  // For every test. An empty name changes nothing.
  void use_files(const std::string& input_file, const std::string& output_file);
  void ignore_case();
  // Has every test take a program, also where a contestant has to hand in an output.
  void take_programs_everywhere();

  // Lets its reference and brute force use the user's libraries, unless they come in a package.
  void share_libraries(const std::vector<fs::path>& folders);

 private:
  void change_settings(const std::function<void(TestSettings&)>& change);
};

// Whether contestants may see the input file, or the answer file, that an example is judged with. `display`
// may be null.
bool shows_input_file(const Problem& problem, const ExampleDisplay* display);
bool shows_answer_file(const Problem& problem, const ExampleDisplay* display);

}  // namespace judge

// Reads the keys of a problem file that choose a task type: `grader`, `manager`, `output_only` and `passes`.

#include <fmt/format.h>
#include <algorithm>
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace {

// Reads the key `grader`. Its value is one source, a list of sources and headers, or a mapping from the names
// of languages, and from `headers`, to such values. The first source in each language starts the program.
void read_graders(const Yaml& node, Problem& problem) {
  const LanguageTable languages = LanguageTable::load();
  NamedFiles headers;
  const auto add = [&](const Yaml& file, const std::string& key) {
    const fs::path path = read_program(file, problem).path;
    const Language* language = languages.find_named(key);
    if (language == nullptr && (key == "headers" || is_header(path))) {
      headers[path.filename()] = path;
      return;
    }
    if (language == nullptr) language = languages.find_for_file(path);
    if (language == nullptr)
      file.fail("this file is not a header, and its extension is not that of any language");
    if (!language->matches_extension(path)) file.fail("expected a source in " + language->name);
    if (!language->links_files() && language->id != "pascal" && language->syntax != Syntax::python)
      file.fail(fmt::format("a solution in {} cannot be linked with a grader", language->name));
    IncludedFiles& included = problem.included[language->id];
    if (included.grader.empty()) included.grader = path.filename();
    included.files[path.filename()] = path;
  };
  const auto add_all = [&](const Yaml& files, const std::string& key) {
    if (files.is_scalar()) return add(files, key);
    for (const Yaml& file : files.items()) add(file, key);
  };
  if (!node.is_mapping()) add_all(node, "");
  for (const auto& [key, files] : node.members) {
    Strings keys = languages.ids();
    keys.insert(keys.end(), {"headers", "source", "sources"});
    add_all(files, languages.find_named(key.text()) != nullptr ? key.text() : key.one_of("language", keys));
  }
  if (problem.included.empty()) node.fail("expected a grader's source for at least one language");
  for (auto& [language, included] : problem.included) {
    for (const auto& [name, path] : headers) {
      // A C or C++ header goes to those languages. Any other file goes to the language of its extension.
      const Language& target = languages.named(language);
      const bool belongs = is_header(name) ? target.syntax == Syntax::c : target.matches_extension(name);
      if (belongs) included.files[name] = path;
    }
  }
  problem.needs_grader = true;
  for (std::optional<ProgramFile>* solver : {&problem.reference, &problem.brute}) {
    if (*solver) (*solver)->is_solution = true;
  }
}

// Reads the key `manager`. Both `processes` and `runs` give the number of the solution's processes, but only
// `processes` share one time limit.
task::Communication read_manager(const Yaml& node, const Problem& problem) {
  task::Communication task{read_program(node, problem, {"args", "out_of", "processes", "runs", "io"})};
  task.manager.protocol = Protocol::cms;
  if (node.is_scalar()) return task;
  const Yaml* runs = node.find("runs");
  const Yaml* processes = node.find("processes");
  if (runs != nullptr && processes != nullptr)
    runs->fail("give either 'runs', each with the time limit to itself, or 'processes', which share it");
  task.shares_time_limit = runs == nullptr;
  if (const Yaml* count = runs != nullptr ? runs : processes)
    task.processes = static_cast<size_t>(count->integer(1, task::Communication::kMaxProcesses));
  if (const Yaml* io = node.find("io"); io != nullptr && io->one_of("io", {"streams", "fifos"}) == "fifos")
    task.channels = task::Communication::Channels::files;
  return task;
}

// Throws UserError at `key` if the problem file also has any of the `others`.
void reject_combination(const Yaml& root, const char* key, const Strings& others) {
  for (const std::string& other : others) {
    if (root.find(other) != nullptr)
      root.at(key).fail(fmt::format("'{}' cannot be used with '{}'", key, other));
  }
}

// Reads the key `passes` of the checker or the interactor, which is the maximum number of runs on one test.
void read_passes(const Yaml& root, Problem& problem) {
  for (const char* key : {"checker", "interactor"}) {
    const Yaml* program = root.find(key);
    const Yaml* passes = program != nullptr && program->is_mapping() ? program->find("passes") : nullptr;
    if (passes == nullptr) continue;
    reject_combination(
        root, key,
        {"function", "output_only", key == std::string_view("checker") ? "interactor" : "checker"});
    auto* interactive = std::get_if<task::Interactive>(&problem.type);
    const ProgramFile& judge_program =
        interactive != nullptr ? interactive->interactor : problem.checkers.at(0);
    if (judge_program.protocol != Protocol::icpc)
      passes->fail("only a program with 'protocol: icpc' can ask for another pass");
    constexpr int64_t kMaxPasses = 10'000;
    const auto max_passes = static_cast<size_t>(passes->integer(2, kMaxPasses));
    if (interactive != nullptr) {
      interactive->max_passes = max_passes;
    } else {
      problem.type = task::MultiPass{max_passes};
    }
  }
}

}  // namespace

void read_task_type(const Yaml& root, Problem& problem) {
  if (const Yaml* grader = root.find("grader")) {
    reject_combination(root, "grader", {"function"});
    read_graders(*grader, problem);
  }
  if (const Yaml* manager = root.find("manager")) {
    reject_combination(root, "manager", {"function", "checker", "interactor", "referee", "files"});
    problem.type = read_manager(*manager, problem);
  }
  if (const Yaml* output_only = root.find("output_only"); output_only != nullptr && output_only->boolean()) {
    reject_combination(root, "output_only",
                       {"function", "grader", "manager", "interactor", "referee", "files"});
    problem.type = task::OutputOnly();
  }
  read_passes(root, problem);
}

void name_outputs(Problem& problem) {
  const bool has_hidden_tests = !problem.tests.empty() && !problem.tests.back().is_example;
  for (PlannedTest& test : problem.tests) {
    TestSettings settings = test.settings ? *test.settings : TestSettings();
    const bool earns_points =
        std::ranges::any_of(test.groups(), [&](size_t group) { return problem.groups[group].points > 0; });
    // An example needs no output from contestants, unless it earns points or the task has only examples.
    if (!test.is_example || earns_points || !has_hidden_tests)
      settings.output_name = replace_all(test.name, "/", "-") + ".out";
    test.settings = std::make_shared<const TestSettings>(std::move(settings));
  }
}

}  // namespace judge

#include <fmt/format.h>
#include <algorithm>
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace {

// A source, a list of sources and headers, or those under the names of their languages and `headers`.
void read_graders(const Yaml& node, Problem& problem) {
  const LanguageTable languages = LanguageTable::load();
  NamedFiles headers;
  const auto add = [&](const Yaml& file, const std::string& key) {
    const fs::path path = read_program(file, problem).path;
    const Language* language = languages.find_named(key);
    if (language == nullptr && (key == "headers" || is_header(path)))
      return void(headers[path.filename()] = path);
    if (language == nullptr) language = languages.find_for_file(path);
    if (language == nullptr) file.fail("its extension does not tell its language, and it is no header");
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
      if (is_header(name) ? languages.named(language).syntax == Syntax::c
                          : languages.named(language).matches_extension(name))
        included.files[name] = path;
    }
  }
  problem.needs_grader = true;
  for (std::optional<ProgramFile>* solver : {&problem.reference, &problem.brute}) {
    if (*solver) (*solver)->is_solution = true;
  }
}

task::Communication read_manager(const Yaml& node, const Problem& problem) {
  task::Communication task{read_program(node, problem, {"args", "out_of", "processes", "runs", "io"})};
  task.manager.protocol = Protocol::cms;
  if (node.is_scalar()) return task;
  const Yaml* runs = node.find("runs");
  const Yaml* processes = node.find("processes");
  if (runs != nullptr && processes != nullptr)
    runs->fail("give either 'runs', each with the time limit to itself, or 'processes', which share it");
  task.adds_times = runs == nullptr;
  if (const Yaml* count = runs != nullptr ? runs : processes)
    task.processes = static_cast<size_t>(count->integer(1, task::Communication::kMaxProcesses));
  if (const Yaml* io = node.find("io"); io != nullptr && io->one_of("io", {"streams", "fifos"}) == "fifos")
    task.channels = task::Communication::Channels::files;
  return task;
}

void refuse_with(const Yaml& root, const char* key, const Strings& others) {
  for (const std::string& other : others) {
    if (root.find(other) != nullptr) root.at(key).fail(fmt::format("'{}' does not go with '{}'", key, other));
  }
}

void read_passes(const Yaml& root, Problem& problem) {
  for (const char* key : {"checker", "interactor"}) {
    const Yaml* program = root.find(key);
    const Yaml* passes = program != nullptr && program->is_mapping() ? program->find("passes") : nullptr;
    if (passes == nullptr) continue;
    refuse_with(root, key,
                {"function", "output_only", key == std::string_view("checker") ? "interactor" : "checker"});
    auto* interactive = std::get_if<task::Interactive>(&problem.type);
    if ((interactive != nullptr ? interactive->interactor : problem.checkers.at(0)).protocol !=
        Protocol::icpc)
      passes->fail("only a program with 'protocol: icpc' can ask for another pass");
    (interactive != nullptr ? interactive->max_passes : problem.type.emplace<task::MultiPass>().max_passes) =
        static_cast<size_t>(passes->integer(2, 10'000));
  }
}

}  // namespace

void read_task_type(const Yaml& root, Problem& problem) {
  if (const Yaml* grader = root.find("grader")) {
    refuse_with(root, "grader", {"function"});
    read_graders(*grader, problem);
  }
  if (const Yaml* manager = root.find("manager")) {
    refuse_with(root, "manager", {"function", "checker", "interactor", "referee", "files"});
    problem.type = read_manager(*manager, problem);
  }
  if (const Yaml* output_only = root.find("output_only"); output_only != nullptr && output_only->boolean()) {
    refuse_with(root, "output_only", {"function", "grader", "manager", "interactor", "referee", "files"});
    problem.type = task::OutputOnly();
  }
  read_passes(root, problem);
}

void name_outputs(Problem& problem) {
  const bool has_others = !problem.tests.empty() && !problem.tests.back().is_example;
  for (PlannedTest& test : problem.tests) {
    TestSettings settings = test.settings ? *test.settings : TestSettings();
    const bool scores =
        std::ranges::any_of(test.groups(), [&](size_t group) { return problem.groups[group].points > 0; });
    if (!test.is_example || scores || !has_others)
      settings.output_name = replace_all(test.name, "/", "-") + ".out";
    test.settings = std::make_shared<const TestSettings>(std::move(settings));
  }
}

}  // namespace judge

#include "judge/exchange/icpc_export.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/evaluator/schedule.h"
#include "judge/exchange/exported_programs.h"
#include "judge/exchange/exported_tests.h"
#include "judge/exchange/latex.h"
#include "judge/input/describe.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/support/yaml_writer.h"

namespace judge {
namespace {

uint64_t whole_mib(Size size) { return (size + Size{mib(1).bytes - 1}).mib(); }

std::string problem_yaml(const Problem& problem, const Validation& validation) {
  // The same for every export of a problem, as the format asks.
  const std::string id = hash_of({"uuid", problem.name, problem.title});
  std::string text = fmt::format("problem_format_version: legacy\nname: {}\nuuid: {}-{}-8{}-8{}-{}\n",
                                 yaml_scalar(printable_line(problem.title)), id.substr(0, 8), id.substr(8, 4),
                                 id.substr(12, 3), id.substr(15, 3), id.substr(18, 12));
  const bool scoring = has_points(problem.groups);
  if (scoring) text += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
  if (validation.custom)
    text += fmt::format("validation: custom{}{}\n", problem.interactor ? " interactive" : "",
                        scoring && validation.adapted ? " score" : "");
  if (!validation.flags.empty()) text += "validator_flags: " + validation.flags + "\n";
  return text +
         fmt::format("limits:\n  memory: {}\n  output: {}\n  time_multiplier: {}\n  time_safety_margin: {}\n",
                     whole_mib(problem.limits.memory), whole_mib(problem.limits.output),
                     problem.margins.above_accepted, problem.margins.below_too_slow);
}

std::string statement_latex(const Problem& problem) {
  std::string markdown = with_final_newline(problem.statement);
  if (problem.comparison.tolerance && problem.checkers.empty())
    markdown += fmt::format("\nA number is right if its absolute or relative error is at most {}.\n",
                            *problem.comparison.tolerance);
  if (problem.input)
    markdown += (problem.interactor ? "\n## The interactor's input\n\n" : "\n## Input\n\n") +
                describe(*problem.input);
  std::string scoring;
  std::string notes;
  for (const Group& group : problem.groups) {
    if (group.points > 0)
      scoring += fmt::format("- `{}`: {:g} points, {}\n", group.name, group.points,
                             group.each ? "shared among its tests" : "if all its tests pass");
  }
  for (size_t number = 1; number <= problem.tests.size() && problem.tests[number - 1].is_example; ++number) {
    const auto* example = std::get_if<WrittenTest>(&problem.tests[number - 1].source);
    if (example != nullptr && !example->note.empty())
      notes += fmt::format("\nSample {}: {}\n", number, example->note);
  }
  if (!scoring.empty()) markdown += "\n## Scoring\n\n" + scoring;
  if (!notes.empty()) markdown += "\n## Notes\n" + notes;
  return fmt::format("\\problemname{{{}}}\n\n{}", latex_text(problem.title), latex_from_markdown(markdown));
}

// What the package format has no place for, so that the judge has it when it reads the package.
std::string supplement_yaml(const Problem& problem) {
  const Yaml root = load_yaml(problem.file);
  std::string text = "format: 1\n";
  for (const char* key : {"input", "function"}) {
    if (const Yaml* value = root.find(key)) text += yaml_entry(key, *value);
  }
  return text;
}

class SolutionWriter {
 public:
  SolutionWriter(const Kit& kit, const std::vector<Test>& tests, PackageWriter& package, Exported& exported)
      : kit_(kit),
        tests_(tests),
        package_(package),
        exported_(exported),
        reader_(kit.engine.languages, kit.problem) {}

  void write() {
    for (const KnownSolution& known : kit_.problem.solutions) {
      try {
        if (!known.obstacle.empty()) throw UserError(known.obstacle);
        add(known.name, reader_.solution(known.file));
      } catch (const UserError& error) {
        exported_.notices.push_back(
            fmt::format("{} is left out: {}", known.name, without_path(error, known.file)));
      }
    }
    if (kit_.reference) add_reference();
    if (!classes_.empty()) {
      exported_.notices.push_back("other judges cannot run a class, so these are in judge/solutions: " +
                                  first_few(classes_, 5));
    }
    if (!has_accepted_)
      exported_.notices.emplace_back("the package has no accepted solution, which Kattis requires");
  }

 private:
  // Empty if it cannot be run here.
  [[nodiscard]] Verdicts verdicts_of(const Sources& sources) const {
    Verdicts verdicts;
    try {
      const Build build = kit_.engine.builder.build(sources);
      if (!build.program) return {};
      const Trial trial{kit_, {build.program, solution_limits(kit_.problem.limits)}};
      for (size_t first = 0; first < tests_.size() && !verdicts.contains(Verdict::time_limit);
           first += kit_.engine.jobs()) {
        const auto from = tests_.begin() + static_cast<ptrdiff_t>(first);
        const std::vector<Test> some(
            from, from + static_cast<ptrdiff_t>(std::min(kit_.engine.jobs(), tests_.size() - first)));
        for (const TestResult& result : Schedule(trial, some, true, "running " + sources.shown_name).finish())
          verdicts.insert(result.verdict);
      }
    } catch (const MissingToolchain&) {
      return {};
    }
    return verdicts;
  }

  // The format's `wrong_answer` allows no other failure on any test, while the judge's goes by the first.
  [[nodiscard]] std::string folder_for(const std::string& folder, const Sources& sources) const {
    if (folder == "memory_limit_exceeded") return "run_time_error";
    if (folder != "wrong_answer") return folder;
    Verdicts verdicts = verdicts_of(sources);
    const bool only_partial_credit = verdicts == Verdicts{Verdict::accepted};
    if (only_partial_credit && has_points(kit_.problem.groups)) return "partially_accepted";
    std::erase_if(verdicts, [](Verdict verdict) {
      return verdict == Verdict::accepted || verdict == Verdict::wrong_answer;
    });
    return verdicts.empty() ? folder : "rejected";
  }

  void add(const fs::path& name, const Sources& sources) {
    const Build build = sources.signature && sources.fallback ? kit_.engine.builder.build(sources) : Build();
    const bool is_class =
        build.program ? build.program->signature().has_value() : sources.signature.has_value();
    const std::string folder =
        is_class ? name.parent_path().native() : folder_for(name.parent_path(), sources);
    fs::path path = fs::path(is_class ? "judge/solutions" : "submissions") / folder / name.filename();
    while (!taken_.insert(path.parent_path() / path.stem() / sources.language->id).second)
      path.replace_filename(path.stem().native() + "_" + path.extension().native());
    std::string main;
    FileSet files = portable_files(sources, main);
    files.insert(sources.data.begin(), sources.data.end());
    if (files.size() > 1 && is_class)
      throw UserError("a class with headers of its own has no place in a package");
    // A Java file has to be named after its class.
    if (files.size() == 1 &&
        (is_class || sources.language->syntax != Syntax::java || main == path.filename())) {
      package_.add(path, files.begin()->second);
    } else {
      package_.add(path.parent_path() / (path.stem().native() + "-" + sources.language->id), files);
    }
    ++exported_.solutions;
    has_accepted_ |= folder == "accepted" && !is_class;
    if (is_class) classes_.push_back(name);
  }

  void add_reference() {
    const Sources& sources = kit_.reference->sources();
    if (verdicts_of(sources) != Verdicts{Verdict::accepted})
      return void(exported_.notices.emplace_back(
          "the reference is left out: it does not keep to the limits of a solution"));
    try {
      add("accepted/reference" + kit_.reference->file().path.extension().native(), sources);
    } catch (const UserError& error) {
      exported_.notices.push_back(fmt::format("the reference is left out: {}", error.what()));
    }
  }

  const Kit& kit_;
  const std::vector<Test>& tests_;
  PackageWriter& package_;
  Exported& exported_;
  ProblemSources reader_;
  std::set<fs::path> taken_;
  Words classes_;
  bool has_accepted_ = false;
};

}  // namespace

Exported export_icpc(Engine& engine, const Problem& problem, const fs::path& out) {
  if (problem.format != Format::judge)
    throw UserError({problem.file}, "only the judge's own problem files can be exported");
  if (problem.has_only_referee())
    throw UserError({problem.file}, "this problem has only a referee, and a package has no matches");
  PackageWriter package(out);
  Kit kit(engine, problem);
  TestSet set(kit, {});
  kit.build(Kit::Purpose::grading);
  Exported exported{out};
  if (!export_input_validators(kit, package))
    exported.notices.emplace_back(
        "the package has no input validator, which Kattis requires: the problem has neither 'input' nor "
        "'validator'");
  if (problem.referee) exported.notices.emplace_back("the referee is left out: a package has no matches");
  for (const Size limit : {problem.limits.memory, problem.limits.output}) {
    if (mib(whole_mib(limit)) != limit)
      exported.notices.push_back(fmt::format("the limit of {} becomes {} MiB: a package has only whole ones",
                                             to_text(limit), whole_mib(limit)));
  }
  const Validation validation = export_output_validator(kit, package);
  set.add_inputs();
  set.add_answers();

  package.add("problem.yaml", problem_yaml(problem, validation));
  package.add("domjudge-problem.ini",
              fmt::format("timelimit = {}\n", std::chrono::duration<double>(problem.limits.time).count()));
  package.add("problem_statement/problem.en.tex", statement_latex(problem));
  if (problem.input || problem.function) package.add("judge/description.yaml", supplement_yaml(problem));
  exported.tests = export_tests(problem, set.tests(), validation.adapted, package);
  SolutionWriter(kit, set.tests(), package, exported).write();
  package.finish();
  return exported;
}

}  // namespace judge

#include "judge/exchange/icpc_export.h"

#include <fmt/core.h>

#include <yaml-cpp/emitter.h>

#include "judge/exchange/exported_parts.h"
#include "judge/input/describe.h"
#include "judge/prepare/prepare.h"
#include "judge/prepare/problem_sources.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/support/yaml.h"

namespace judge {
namespace {

uint64_t whole_mib(Size size) { return (size + Size{mib(1).bytes - 1}).mib(); }

std::string problem_yaml(const Problem& problem, const OutputValidation& validation) {
  // The same for every export of a problem, as the format asks.
  const std::string id = hash_of({"uuid", problem.name, problem.title});
  const bool scoring = has_points(problem.groups);
  YAML::Emitter out;
  // In quotes, a title such as 2048 or No is text to every reader.
  out << YAML::BeginMap << "problem_format_version"
      << "legacy"
      << "name" << YAML::DoubleQuoted << printable_line(problem.title);
  out << "uuid"
      << fmt::format("{}-{}-8{}-8{}-{}", id.substr(0, 8), id.substr(8, 4), id.substr(12, 3), id.substr(15, 3),
                     id.substr(18, 12));
  if (scoring)
    out << "type"
        << "scoring"
        << "grading" << YAML::BeginMap << "show_test_data_groups" << true << YAML::EndMap;
  if (validation.custom) {
    out << "validation"
        << fmt::format("custom{}{}", problem.interactor() != nullptr ? " interactive" : "",
                       scoring && validation.adapted ? " score" : "");
  }
  if (!validation.flags.empty()) out << "validator_flags" << validation.flags;
  out << "limits" << YAML::BeginMap << "memory" << whole_mib(problem.limits.memory) << "output"
      << whole_mib(problem.limits.output);
  out << "time_multiplier" << problem.margins.above_accepted << "time_safety_margin"
      << problem.margins.below_too_slow;
  out << YAML::EndMap << YAML::EndMap;
  return with_final_newline(out.c_str());
}

std::string statement_latex(const Problem& problem) {
  std::string markdown = with_final_newline(problem.statement.text);
  if (problem.comparison.tolerance && problem.checkers.empty())
    markdown += fmt::format("\nA number is right if its absolute or relative error is at most {}.\n",
                            *problem.comparison.tolerance);
  if (problem.input)
    markdown += (problem.interactor() != nullptr ? "\n## The interactor's input\n\n" : "\n## Input\n\n") +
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

void emit(const Yaml& value, YAML::Emitter& out) {
  if (value.is_scalar()) return void(out << value.scalar);
  out << (value.is_list() ? YAML::BeginSeq : YAML::BeginMap);
  for (const Yaml& item : value.children) emit(item, out);
  for (const YamlEntry& entry : value.members) emit(entry.value, out << entry.key.scalar);
  out << (value.is_list() ? YAML::EndSeq : YAML::EndMap);
}

// What the package format has no place for, so that the judge has it when it reads the package.
std::string supplement_yaml(const Problem& problem) {
  const Yaml root = load_yaml(problem.file);
  YAML::Emitter out;
  out << YAML::BeginMap << "format" << 1;
  for (const char* key : {"input", "function"}) {
    if (const Yaml* value = root.find(key)) emit(*value, out << key);
  }
  out << YAML::EndMap;
  return with_final_newline(out.c_str());
}

class SolutionWriter {
 public:
  SolutionWriter(Evaluator& evaluator, const PreparedProblem& prepared, PackageWriter& package,
                 Exported& exported)
      : evaluator_(evaluator),
        prepared_(prepared),
        package_(package),
        exported_(exported),
        reader_(evaluator.languages, *prepared.source) {}

  void write() {
    for (const KnownSolution& known : prepared_.source->solutions) {
      try {
        if (!known.obstacle.empty()) throw UserError(known.obstacle);
        add(known.name, reader_.solution(known.file));
      } catch (const UserError& error) {
        exported_.notices.push_back(
            fmt::format("{} is left out: {}", known.name, without_path(error, known.file)));
      }
    }
    if (prepared_.programs.reference) add_reference();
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
      const auto is_too_slow = [](const TestResult& result) { return result.verdict == Verdict::time_limit; };
      const Policy policy{.stops_after = is_too_slow, .activity = "running " + sources.shown_name};
      for (const TestResult& result : evaluator_.judge(prepared_, {.sources = sources}, policy).tests)
        verdicts.insert(result.verdict);
      verdicts.erase(Verdict::skipped);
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
    if (only_partial_credit && has_points(prepared_.source->groups)) return "partially_accepted";
    std::erase_if(verdicts, [](Verdict verdict) {
      return verdict == Verdict::accepted || verdict == Verdict::wrong_answer;
    });
    return verdicts.empty() ? folder : "rejected";
  }

  void add(const fs::path& name, const Sources& sources) {
    const Build build = sources.signature && sources.fallback ? evaluator_.build(sources) : Build();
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
    const Sources& sources = prepared_.programs.reference->sources();
    if (verdicts_of(sources) != Verdicts{Verdict::accepted})
      return void(exported_.notices.emplace_back(
          "the reference is left out: it does not keep to the limits of a solution"));
    try {
      add("accepted/reference" + prepared_.programs.reference->file().path.extension().native(), sources);
    } catch (const UserError& error) {
      exported_.notices.push_back(fmt::format("the reference is left out: {}", error.what()));
    }
  }

  Evaluator& evaluator_;
  const PreparedProblem& prepared_;
  PackageWriter& package_;
  Exported& exported_;
  ProblemSources reader_;
  std::set<fs::path> taken_;
  Words classes_;
  bool has_accepted_ = false;
};

}  // namespace

Exported export_icpc(Evaluator& evaluator, const Problem& problem, const fs::path& out) {
  if (problem.format != Format::judge)
    throw UserError({problem.file}, "only the judge's own problem files can be exported");
  if (problem.settings)
    throw UserError({problem.file}, "an ICPC package has no way to name input and output 'files'");
  if (problem.is_game())
    throw UserError({problem.file}, "this problem has only a referee, and a package has no matches");
  PackageWriter package(out);
  const PreparedProblem prepared = prepare(evaluator, problem, {.purpose = Purpose::writing});
  Exported exported{out};
  if (!export_input_validators(prepared, package))
    exported.notices.emplace_back(
        "the package has no input validator, which Kattis requires: the problem has neither 'input' nor "
        "'validator'");
  if (problem.match) exported.notices.emplace_back("the referee is left out: a package has no matches");
  for (const Size limit : {problem.limits.memory, problem.limits.output}) {
    if (mib(whole_mib(limit)) != limit)
      exported.notices.push_back(fmt::format("the limit of {} becomes {} MiB: a package has only whole ones",
                                             to_text(limit), whole_mib(limit)));
  }
  const OutputValidation validation = export_output_validator(prepared, package);

  package.add("problem.yaml", problem_yaml(problem, validation));
  package.add("domjudge-problem.ini",
              fmt::format("timelimit = {}\n", std::chrono::duration<double>(problem.limits.time).count()));
  package.add("problem_statement/problem.en.tex", statement_latex(problem));
  if (problem.input || problem.function() != nullptr)
    package.add("judge/description.yaml", supplement_yaml(problem));
  exported.tests = export_tests(problem, prepared.tests, validation.adapted, package);
  SolutionWriter(evaluator, prepared, package, exported).write();
  package.finish();
  return exported;
}

}  // namespace judge

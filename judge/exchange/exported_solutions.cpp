#include <fmt/format.h>
#include <yaml-cpp/yaml.h>
#include <algorithm>
#include <cmath>
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/text.h"
#include "judge/exchange/exported_parts.h"
#include "judge/service/local_service.h"

namespace judge {

namespace {

// With those for memory and output as the run-time errors that they are to the format.
Verdict in_package(Verdict verdict) {
  return verdict == Verdict::memory_limit || verdict == Verdict::output_limit ? Verdict::runtime_error
                                                                              : verdict;
}

std::string folder_of(Verdict verdict) {
  return verdict == Verdict::wrong_answer ? "wrong_answer"
         : verdict == Verdict::time_limit ? "time_limit_exceeded"
                                          : "run_time_error";
}

class SolutionWriter {
 public:
  explicit SolutionWriter(const Export& job) : job_(job), reader_(job.evaluator.languages, job.problem) {}

  void write() {
    scores_ << YAML::BeginMap;
    for (const KnownSolution& known : job_.problem.solutions) {
      try {
        if (!known.unsupported_reason.empty()) throw UserError(known.unsupported_reason);
        add(known.name, reader_.solution(known.file), known.passes_every_test());
      } catch (const UserError& error) {
        job_.warn(fmt::format("{} is left out: {}", known.name, without_path(error, known.file)));
      }
    }
    if (job_.prepared.programs.reference) add_reference();
    scores_ << YAML::EndMap;
    if (has_scores_) job_.package.add("submissions/submissions.yaml", with_final_newline(scores_.c_str()));
    if (!classes_.empty())
      job_.warn("other judges cannot run a class, so these are in judge/solutions: " +
                abbreviated_list(classes_, 5));
    if (!has_accepted_) job_.warn("the package has no accepted solution, which Kattis requires");
  }

 private:
  [[nodiscard]] Judgement judged(const Sources& sources, const TestPolicy& policy) const {
    return LocalService(job_.evaluator)
        .judge({borrowed(job_.prepared), [&] { return Solution{.sources = sources}; }, policy});
  }

  // Empty if it cannot be run here. Where nothing is scored, it goes on only up to a time-out.
  [[nodiscard]] std::optional<Judgement> result_of(const Sources& sources) const try {
    const TestPolicy policy{.all = job_.is_scoring || !job_.is_legacy,
                            .stops_at = {Verdict::time_limit},
                            .activity = "running " + sources.shown_name};
    return judged(sources, policy);
  } catch (const MissingToolchain&) {
    return std::nullopt;
  }

  // To the legacy format, a solution is accepted if any secret group is.
  [[nodiscard]] std::string scoring_folder(const Judgement& result, const Verdicts& failures) const {
    const auto is_secret = [&](const GroupScore& group) {
      return group.name != kExampleGroup || group.max_score > 0 || result.groups.size() == 1;
    };
    if (result.score >= result.max_score)
      throw UserError("it fails a test and still gets all points, which the format has no folder for");
    if (result.score > 0 || std::ranges::any_of(result.groups, [&](const GroupScore& group) {
          return is_secret(group) && group.max_score == 0 && group.passed == group.tests;
        }))
      return "partially_accepted";
    return failures.size() > 1 ? "rejected"
                               : folder_of(failures.empty() ? Verdict::wrong_answer : *failures.begin());
  }

  // The format's folders allow only their own failure on any test, while the judge's go by the first.
  [[nodiscard]] std::string folder_for(const Judgement& result) const {
    if (result.verdict == Verdict::compile_error || result.verdict == Verdict::judge_error)
      throw UserError(fmt::format("it gets {}", code_of(result.verdict)));
    Verdicts failures;
    for (const TestResult& test : result.tests) {
      if (is_failure(test.verdict)) failures.insert(in_package(test.verdict));
    }
    const bool is_partial = std::ranges::any_of(result.tests, [](const TestResult& test) {
      return test.verdict == Verdict::accepted && test.credit < 1;
    });
    if (failures.empty() && !is_partial) return "accepted";
    if (job_.is_scoring && job_.is_legacy) return scoring_folder(result, failures);
    if (is_partial && !job_.is_scoring) failures.insert(Verdict::wrong_answer);
    if (failures.empty()) return "partially_accepted";
    const Verdict first = in_package(result.verdict);
    const bool allows_others =
        job_.is_legacy && (first == Verdict::runtime_error ||
                           (first == Verdict::time_limit && !failures.contains(Verdict::runtime_error)));
    return failures.size() == 1 ? folder_of(*failures.begin())
           : allows_others      ? folder_of(first)
                                : "rejected";
  }

  void add(const fs::path& name, const Sources& sources, bool is_accepted) {
    if (sources.language->id == kOutputs) throw UserError("it is outputs, and no program");
    const Build build = sources.signature && sources.fallback ? job_.evaluator.build(sources) : Build();
    const bool is_class =
        build.program ? build.program->signature().has_value() : sources.signature.has_value();
    const std::optional<Judgement> result =
        is_class || (is_accepted && !job_.problem.settings) ? std::nullopt : result_of(sources);
    std::string folder = result        ? folder_for(*result)
                         : is_accepted ? "accepted"
                                       : name.parent_path().native();
    if (folder == "memory_limit_exceeded" && !is_class) folder = "run_time_error";
    if (folder.empty() || contains(folder, "/") || folder.starts_with('.')) folder = "rejected";
    if (folder == "accepted" && !is_accepted)
      job_.warn(name.native() + " passes every test, so it goes among the accepted");
    if (folder != "accepted" && is_accepted) throw UserError("it fails on the standard streams");

    fs::path path = fs::path(is_class ? "judge/solutions" : "submissions") / folder / name.filename();
    while (!taken_.insert(path.parent_path() / path.stem() / sources.language->id).second)
      path.replace_filename(path.stem().native() + "_" + path.extension().native());
    std::string main;
    FileSet files = portable_files(sources, main);
    files.insert(sources.data.begin(), sources.data.end());
    if (files.size() > 1 && is_class)
      throw UserError("a class with headers of its own has no place in a package");
    // A Java file has to be named after its class, and a Python module as its grader imports it.
    const Syntax syntax = sources.language->syntax;
    const bool keeps_name =
        !is_class && (syntax == Syntax::java || (syntax == Syntax::python && job_.problem.needs_grader));
    if (files.size() == 1 && (!keeps_name || files.begin()->first == path.filename())) {
      job_.package.add(path, files.begin()->second);
    } else {
      job_.package.add(path.replace_filename(path.stem().native() + "-" + sources.language->id), files);
    }
    if (result && result->score && job_.is_scoring && !job_.is_legacy && !job_.has_other_points)
      add_score(path.lexically_relative("submissions"), *result->score);
    ++job_.result.solutions;
    has_accepted_ |= folder == "accepted" && !is_class;
    if (is_class) classes_.push_back(name);
  }

  // A share of points is rounded differently by others.
  void add_score(const fs::path& solution, double score) {
    constexpr double kRounding = 1e-3;
    scores_ << solution.native() << YAML::BeginMap << "score";
    score == std::round(score) ? void(scores_ << score)
                               : void(scores_ << YAML::Flow
                                              << std::vector{fmt::format("{:.3f}", score - kRounding),
                                                             fmt::format("{:.3f}", score + kRounding)});
    scores_ << YAML::EndMap;
    has_scores_ = true;
  }

  void add_reference() try {
    const ProblemProgram& reference = *job_.prepared.programs.reference;
    if (judged(reference.sources(), {}).verdict != Verdict::accepted)
      throw UserError(job_.problem.settings ? "it fails on the standard streams"
                                            : "it does not keep to the limits of a solution");
    add("reference" + reference.file().path.extension().native(), reference.sources(), true);
  } catch (const UserError& error) {
    job_.warn(fmt::format("the reference is left out: {}", error.what()));
  }

  const Export& job_;
  ProblemSources reader_;
  std::set<fs::path> taken_;
  Strings classes_;
  YAML::Emitter scores_;
  bool has_scores_ = false;
  bool has_accepted_ = false;
};

}  // namespace

void export_solutions(const Export& job) { SolutionWriter(job).write(); }

}  // namespace judge

// Writes a problem's solutions into an ICPC package. The format's folders have stricter rules than the
// judge's, and a package whose solutions break those rules fails verification. So a solution that is not
// simply accepted is run first, and its results decide its folder.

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

// Returns the verdict as the ICPC format sees it, in which MLE and OLE are run-time errors.
Verdict icpc_verdict(Verdict verdict) {
  return verdict == Verdict::memory_limit || verdict == Verdict::output_limit ? Verdict::runtime_error
                                                                              : verdict;
}

// Returns the ICPC format's folder for solutions that fail with only this verdict.
std::string folder_of(Verdict verdict) {
  if (verdict == Verdict::wrong_answer) return "wrong_answer";
  if (verdict == Verdict::time_limit) return "time_limit_exceeded";
  return "run_time_error";
}

// Writes each solution to its folder, and collects the expected scores for submissions.yaml.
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
  [[nodiscard]] Judgement judge_sources(const Sources& sources, const TestPolicy& policy) const {
    return LocalService(job_.evaluator)
        .judge({borrowed(job_.prepared), [&] { return Solution{.sources = sources}; }, policy});
  }

  // Judges a solution, or returns nullopt if its toolchain is missing. Judging goes on after a failure, to
  // find every kind of failure. In a legacy package without points, it stops at the first TLE.
  [[nodiscard]] std::optional<Judgement> result_of(const Sources& sources) const try {
    const TestPolicy policy{.all = job_.is_scoring || !job_.is_legacy,
                            .stops_at = {Verdict::time_limit},
                            .activity = "running " + sources.shown_name};
    return judge_sources(sources, policy);
  } catch (const MissingToolchain&) {
    return std::nullopt;
  }

  // Returns the folder for a solution that is not fully accepted, in a legacy package with points. Such a
  // package accepts a solution if any secret group passes, even one without points, and that makes it
  // partially accepted.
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
    if (failures.size() > 1) return "rejected";
    return folder_of(failures.empty() ? Verdict::wrong_answer : *failures.begin());
  }

  // Returns the folder for a solution with these results. The judge's folders go by the first failure, but
  // the ICPC format's folders restrict the verdict on every test.
  [[nodiscard]] std::string folder_for(const Judgement& result) const {
    if (result.verdict == Verdict::compile_error || result.verdict == Verdict::judge_error)
      throw UserError(fmt::format("it gets {}", code_of(result.verdict)));
    Verdicts failures;
    for (const TestResult& test : result.tests) {
      if (is_failure(test.verdict)) failures.insert(icpc_verdict(test.verdict));
    }
    const bool is_partial = std::ranges::any_of(result.tests, [](const TestResult& test) {
      return test.verdict == Verdict::accepted && test.credit < 1;
    });
    if (failures.empty() && !is_partial) return "accepted";
    if (job_.is_scoring && job_.is_legacy) return scoring_folder(result, failures);
    if (is_partial && !job_.is_scoring) failures.insert(Verdict::wrong_answer);
    if (failures.empty()) return "partially_accepted";
    if (failures.size() == 1) return folder_of(*failures.begin());
    // The legacy format allows any other failure in run_time_error/, and WA in time_limit_exceeded/.
    const Verdict first = icpc_verdict(result.verdict);
    const bool allows_others =
        job_.is_legacy && (first == Verdict::runtime_error ||
                           (first == Verdict::time_limit && !failures.contains(Verdict::runtime_error)));
    return allows_others ? folder_of(first) : "rejected";
  }

  // Writes one solution. `is_accepted` says that it is expected to pass every test. Throws UserError with the
  // reason if the solution has to be left out.
  void add(const fs::path& name, const Sources& sources, bool is_accepted) {
    if (sources.language->id == kOutputs) throw UserError("it is a set of outputs, not a program");
    // If the source could be either a class or an ordinary program, only building it tells which it is.
    const Build build = sources.signature && sources.fallback ? job_.evaluator.build(sources) : Build();
    const bool is_class =
        build.program ? build.program->signature().has_value() : sources.signature.has_value();
    // An accepted solution is run only if the problem names `files`, because the package replaces those with
    // the standard streams. A problem file has `settings` only in that case.
    const std::optional<Judgement> result =
        is_class || (is_accepted && !job_.problem.settings) ? std::nullopt : result_of(sources);
    std::string folder = is_accepted ? "accepted" : name.parent_path().native();
    if (result) folder = folder_for(*result);
    if (folder == "memory_limit_exceeded" && !is_class) folder = "run_time_error";
    if (folder.empty() || contains(folder, "/") || folder.starts_with('.')) folder = "rejected";
    if (folder == "accepted" && !is_accepted)
      job_.warn(name.native() + " passes every test, so it goes into the folder accepted");
    if (folder != "accepted" && is_accepted) throw UserError("it fails on the standard streams");

    fs::path path = fs::path(is_class ? "judge/solutions" : "submissions") / folder / name.filename();
    while (!taken_.insert(path.parent_path() / path.stem() / sources.language->id).second)
      path.replace_filename(path.stem().native() + "_" + path.extension().native());
    std::string main;
    FileSet files = portable_files(sources, main);
    files.insert(sources.data.begin(), sources.data.end());
    if (files.size() > 1 && is_class)
      throw UserError("a class solution that includes its own headers cannot be exported");
    // A Java file has to be named after its class, and a Python module has to keep the name that its grader
    // imports. If the solution's name differs from that, the solution becomes a folder.
    const Syntax syntax = sources.language->syntax;
    const bool keeps_name =
        !is_class && (syntax == Syntax::java || (syntax == Syntax::python && job_.problem.needs_grader));
    if (files.size() == 1 && (!keeps_name || files.begin()->first == path.filename())) {
      job_.package.add(path, files.begin()->second);
    } else {
      job_.package.add(path.replace_filename(path.stem().native() + "-" + sources.language->id), files);
    }
    if (result && result->score && job_.is_scoring && !job_.is_legacy && !job_.has_rounded_points)
      add_score(path.lexically_relative("submissions"), *result->score);
    ++job_.result.solutions;
    if (folder == "accepted" && !is_class) has_accepted_ = true;
    if (is_class) classes_.push_back(name);
  }

  // States the solution's score in submissions.yaml. A fractional score becomes a small range, because other
  // judges round it differently.
  void add_score(const fs::path& solution, double score) {
    constexpr double kRounding = 1e-3;
    scores_ << solution.native() << YAML::BeginMap << "score";
    if (score == std::round(score)) {
      scores_ << score;
    } else {
      scores_ << YAML::Flow
              << std::vector{fmt::format("{:.3f}", score - kRounding),
                             fmt::format("{:.3f}", score + kRounding)};
    }
    scores_ << YAML::EndMap;
    has_scores_ = true;
  }

  // Adds the reference as an accepted solution, if it passes under the limits for solutions.
  void add_reference() try {
    const ProblemProgram& reference = *job_.prepared.programs.reference;
    if (judge_sources(reference.sources(), {}).verdict != Verdict::accepted)
      throw UserError(job_.problem.settings ? "it fails on the standard streams"
                                            : "it exceeds the limits for solutions");
    add("reference" + reference.file().path.extension().native(), reference.sources(), true);
  } catch (const UserError& error) {
    job_.warn(fmt::format("the reference is left out: {}", error.what()));
  }

  const Export& job_;
  ProblemSources reader_;
  // The solutions written so far, each as FOLDER/STEM/LANGUAGE. A solution that would clash with one of them
  // is renamed.
  std::set<fs::path> taken_;
  // The names of the class solutions, which go to judge/solutions because other judges cannot run them.
  Strings classes_;
  // The contents of submissions.yaml.
  YAML::Emitter scores_;
  bool has_scores_ = false;
  bool has_accepted_ = false;
};

}  // namespace

void export_solutions(const Export& job) { SolutionWriter(job).write(); }

}  // namespace judge

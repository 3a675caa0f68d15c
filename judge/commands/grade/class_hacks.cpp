#include "judge/commands/grade/class_hacks.h"

#include <fmt/core.h>

#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/infer/problem_evidence.h"
#include "judge/search/hack/exposer.h"

namespace judge {
namespace {

// A program that passes every test, and everyone who handed it in.
struct PassingProgram {
  Sources sources;
  Strings students;
  // How many of the finds it has been tried on.
  size_t finds_tried = 0;
};

std::vector<PassingProgram> passing_programs(const Gradebook& gradebook, size_t problem) {
  const Assignment& assignment = gradebook.assignments()[problem];
  std::vector<PassingProgram> programs;
  std::map<std::string, size_t> index_by_key;
  for (const GradebookRow& row : gradebook.rows()) {
    const GradeCell& cell = row.cells[problem];
    if (!cell.submission || cell.raw_score < assignment.max_score() ||
        gradebook.results.grade(*cell.submission).verdict != Verdict::accepted)
      continue;
    Solution solution = assignment.read(gradebook.intake().submissions[*cell.submission]);
    const auto [known, is_new] = index_by_key.try_emplace(solution.key, programs.size());
    if (is_new) programs.push_back({std::move(solution.sources)});
    programs[known->second].students.push_back(row.contestant.name);
  }
  return programs;
}

// Writes a find and its answer, and returns its entry for the reports.
ClassHack saved_hack(const Counterexample& find, const fs::path& folder) {
  constexpr size_t kMaxShownLength = 60;
  constexpr size_t kHashDigits = 8;
  const std::string stem = folder / ((find.is_unverified ? "unverified-" : "hack-") +
                                     hash_of({find.input}).substr(0, kHashDigits));
  make_folders(folder, 0700);
  write_file(stem + ".in", find.input, 0600);
  write_file(stem + ".ans", find.expected, 0600);
  return {.file = stem + ".in",
          .summary = find.input.size() <= kMaxShownLength ? replace_all(trim(find.input), "\n", " / ")
                                                          : to_text(Size{find.input.size()}),
          .is_unverified = find.is_unverified};
}

// Hacks the programs for one problem, and appends the finds to `hacks`.
class ProblemHacker {
 public:
  ProblemHacker(Evaluator& evaluator, const Assignment& assignment, fs::path folder,
                std::vector<ClassHack>& hacks)
      : evaluator_(evaluator),
        // Grading builds neither a package's validators nor a solution to stand in for its reference.
        prepared_(prepare(evaluator, assignment.problem(),
                          {.purpose = Purpose::stress,
                           .time_limit = assignment.limits().time,
                           .memory_limit = assignment.limits().memory})),
        folder_(std::move(folder)),
        hacks_(hacks) {
    const Problem& problem = *prepared_.source;
    if (prepared_.fault) throw JudgeError(*prepared_.fault);
    if (!problem.can_judge_any_input() || problem.is_output_only())
      throw UserError("the search needs a problem that has a reference and is solved by a program");
    if (problem.reference_is_accepted_solution && !problem.is_conversation())
      oracle_.stand_ins = &stand_ins_.emplace(evaluator, prepared_, fs::path());
    std::shared_ptr<const AssumedInput> assumed;
    if (!problem.input) {
      const infer::Inference inference = infer::infer_input(evaluator, assignment.problem(), prepared_, {});
      inference.require_searchable();
      assumed = std::make_shared<AssumedInput>(
          AssumedInput{inference.description(), inference.tests(), assignment.problem().tests});
    }
    exposer_.emplace(evaluator, prepared_, oracle_, assumed);
  }

  void run(std::vector<PassingProgram>& programs, Duration budget) {
    constexpr Duration kMinShare = std::chrono::milliseconds(200);
    const Stopwatch watch;
    for (size_t index = 0; index < programs.size(); ++index) {
      evaluator_.progress("hacking the submissions", index, programs.size());
      PassingProgram& program = programs[index];
      const Invocation invocation = built(program);
      // A program that an earlier find breaks needs no find of its own.
      if (try_finds(program, invocation)) continue;
      const Duration share = (budget - watch.elapsed()) / static_cast<int64_t>(programs.size() - index);
      std::optional<Counterexample> find =
          exposer_->search({program.sources, invocation}, std::max(share, kMinShare), index);
      if (!find) continue;
      hacks_.push_back(saved_hack(*find, folder_));
      finds_.push_back(std::move(*find));
      record(program, program.finds_tried++, finds_.back().result.verdict);
    }
    for (PassingProgram& program : programs) {
      if (program.finds_tried < finds_.size()) try_finds(program, built(program));
    }
  }

 private:
  Invocation built(const PassingProgram& program) {
    const Build build = evaluator_.build(program.sources, Caching::if_slow);
    if (!build.program) throw JudgeError("a submission does not compile on this machine");
    return {build.program, solution_limits(prepared_.limits)};
  }

  // Tries the finds that the program has not met yet, and returns whether any breaks it.
  bool try_finds(PassingProgram& program, const Invocation& invocation) {
    bool is_broken = false;
    for (; program.finds_tried < finds_.size(); ++program.finds_tried) {
      const std::optional<Counterexample> failure = exposer_->retry(invocation, finds_[program.finds_tried]);
      if (failure) record(program, program.finds_tried, failure->result.verdict);
      is_broken |= failure.has_value();
    }
    return is_broken;
  }

  void record(const PassingProgram& program, size_t find, Verdict verdict) {
    for (const std::string& student : program.students)
      hacks_[first_hack_ + find].broken.emplace_back(student, verdict);
  }

  Evaluator& evaluator_;
  const PreparedProblem prepared_;
  fs::path folder_;
  std::vector<ClassHack>& hacks_;
  // The index in `hacks_` of the entry for the first of `finds_`.
  size_t first_hack_ = hacks_.size();
  Oracle oracle_{prepared_, Oracle::Solvers::reference};
  std::optional<StandIns> stand_ins_;
  std::optional<Exposer> exposer_;
  std::vector<Counterexample> finds_;
};

}  // namespace

ClassHacks hack_class(Evaluator& evaluator, const Gradebook& gradebook, std::optional<Duration> budget,
                      const fs::path& folder) {
  constexpr Duration kDefaultShare = std::chrono::seconds(5);
  ClassHacks result;
  std::vector<std::vector<PassingProgram>> by_problem;
  int64_t total = 0;
  while (by_problem.size() < gradebook.assignments().size())
    total += std::ssize(by_problem.emplace_back(passing_programs(gradebook, by_problem.size())));
  for (size_t problem = 0; problem < by_problem.size(); ++problem) {
    std::vector<PassingProgram>& programs = by_problem[problem];
    if (programs.empty()) continue;
    const Assignment& assignment = gradebook.assignments()[problem];
    const size_t first_hack = result.hacks.size();
    try {
      ProblemHacker(evaluator, assignment, folder / assignment.problem().name, result.hacks)
          .run(programs, (budget ? *budget / total : kDefaultShare) * std::ssize(programs));
      result.programs += programs.size();
    } catch (const std::runtime_error& error) {
      evaluator.notify(fmt::format("{}: the search for inputs that break submissions failed: {}",
                                   assignment.problem().name, error.what()));
    }
    for (ClassHack& hack : std::span(result.hacks).subspan(first_hack)) {
      hack.problem = problem;
      std::ranges::sort(hack.broken);
    }
  }
  return result;
}

std::string broken_students(const ClassHack& hack, size_t max_named) {
  Strings students;
  for (const auto& [name, verdict] : hack.broken)
    students.push_back(fmt::format("{} ({})", name, code_of(verdict)));
  return abbreviated_list(students, max_named);
}

}  // namespace judge

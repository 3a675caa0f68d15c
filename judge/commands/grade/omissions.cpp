#include "judge/commands/grade/omissions.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr size_t kMaxNamedOmissions = 10;

// Returns those of the options in `names` that only the last run had, each with its value as it would be
// typed in a shell.
Strings omitted_options(const Store::Options& last, const Store::Options& current, const Strings& names) {
  Strings typed;
  for (const std::string& name : names) {
    if (!last.contains(name) || current.contains(name)) continue;
    for (const std::string& value : last.at(name)) typed.push_back(name + " " + shell_quote(value));
  }
  return typed;
}

// The hand-ins of the last run, followed by the hand-ins that are new in the current run. A hand-in is
// "dropped" if only the last run had it. Matching this combined list to students shows whose dropped work has
// no replacement.
class CombinedClass {
 public:
  CombinedClass(const Intake& current, const Store& store, const ProblemNames& problems,
                const Evaluator& evaluator)
      : current_(current) {
    std::map<std::string, size_t> unseen;
    for (size_t index = 0; index < current.hand_ins.size(); ++index)
      unseen[current.hand_ins[index].key] = index;
    const std::vector<Store::GradingRun> runs = store.runs();
    Download dropped;
    const fs::path folder =
        dropped.unpacked
            .emplace_back(evaluator.workspace.new_folder("dropped", Workspace::Access::judge_only))
            ->path();
    for (const std::string& key : runs.empty() ? Strings() : runs.front().hand_ins) {
      throw_if_interrupted();
      if (const auto found = unseen.find(key); found != unseen.end()) {
        add(current.hand_ins[found->second], {&current_, found->second});
        unseen.erase(found);
        continue;
      }
      HandIn& hand_in = dropped.hand_ins.emplace_back(store.hand_in(key));
      store.restore(hand_in, folder / std::to_string(hand_ins.size()));
      add(hand_in, {&dropped_, dropped.hand_ins.size() - 1});
    }
    for (size_t index = 0; index < current.hand_ins.size(); ++index) {
      if (unseen.contains(current.hand_ins[index].key)) add(current.hand_ins[index], {&current_, index});
    }
    dropped_ = build_intake(std::move(dropped), problems, evaluator.languages);
  }

  [[nodiscard]] bool drops_any() const { return !dropped_.hand_ins.empty(); }

  // Returns whether the contestant's grade on a problem depends on a dropped hand-in.
  [[nodiscard]] bool loses_work(const Contestant& contestant, size_t problem,
                                const GradingPolicy& policy) const {
    const std::vector<size_t>& indices = contestant.hand_ins;
    const bool all_are_dropped =
        std::ranges::all_of(indices, [&](size_t hand_in) { return is_dropped(hand_in); });
    for (size_t position = 0; position < indices.size(); ++position) {
      if (!is_dropped(indices[position])) continue;
      // A student whose work was unclear must not vanish from the class either.
      if (all_are_dropped && likelihood_of_skipped_solution(indices[position], problem)) return true;
      if (submission_in(indices[position], problem) != nullptr &&
          !is_replaced(contestant, position, problem, policy))
        return true;
    }
    return false;
  }

  std::vector<HandIn> hand_ins;

 private:
  // Where a hand-in of the combined list comes from: the current or the dropped intake, and its index there.
  struct Origin {
    const Intake* intake = nullptr;
    size_t hand_in = 0;
  };

  void add(const HandIn& hand_in, Origin origin) {
    hand_ins.push_back(hand_in);
    origins_.push_back(origin);
  }

  [[nodiscard]] bool is_dropped(size_t hand_in) const { return origins_[hand_in].intake == &dropped_; }

  [[nodiscard]] std::optional<SolutionLikelihood> likelihood_of_skipped_solution(size_t hand_in,
                                                                                 size_t problem) const {
    return origins_[hand_in].intake->likelihood_of_skipped_solution(origins_[hand_in].hand_in, problem);
  }

  // Returns a hand-in's submission to a problem, or null if it has none.
  [[nodiscard]] const ClassSubmission* submission_in(size_t hand_in, size_t problem) const {
    const Intake& intake = *origins_[hand_in].intake;
    for (auto [index, end] = intake.submissions_of(origins_[hand_in].hand_in); index < end; ++index) {
      if (intake.submissions[index].problem == problem) return &intake.submissions[index];
    }
    return nullptr;
  }

  // Returns whether a hand-in would get a penalty for lateness. A new hand-in has not been given its time
  // yet, so the roster's time is used for it.
  [[nodiscard]] bool is_late(size_t index, const Contestant& contestant, size_t problem,
                             const GradingPolicy& policy) const {
    HandIn hand_in{.late = hand_ins[index].late, .time = hand_ins[index].time};
    if (!hand_in.time && !is_dropped(index) && contestant.roster_entry != nullptr)
      hand_in.time = contestant.roster_entry->hand_in_time;
    return policy.late && lateness_of(hand_in, contestant, problem, policy).is_late;
  }

  // Returns whether the dropped attempt at `position` among the contestant's hand-ins can go without changing
  // the grade. That is so if the current run has the same files without a new penalty for lateness, or has a
  // later attempt that counts instead.
  [[nodiscard]] bool is_replaced(const Contestant& contestant, size_t position, size_t problem,
                                 const GradingPolicy& policy) const {
    const std::vector<size_t>& indices = contestant.hand_ins;
    const ClassSubmission& dropped = *submission_in(indices[position], problem);
    for (size_t other = 0; other < indices.size(); ++other) {
      if (is_dropped(indices[other])) continue;
      const ClassSubmission* kept = submission_in(indices[other], problem);
      if (kept != nullptr && is_same_work(dropped, *kept)) {
        if (!is_late(indices[other], contestant, problem, policy) ||
            is_late(indices[position], contestant, problem, policy))
          return true;
      } else if (other > position && !policy.best_attempt_counts) {
        const bool is_attempt = kept != nullptr ? !kept->is_named_unlike(dropped)
                                                : likelihood_of_skipped_solution(indices[other], problem) ==
                                                      SolutionLikelihood::likely;
        if (is_attempt) return true;
      }
    }
    return false;
  }

  const Intake& current_;
  Intake dropped_;
  // The origin of each entry of `hand_ins`.
  std::vector<Origin> origins_;
};

}  // namespace

Strings omitted_inputs(const Store::Options& last, const Store::Options& current) {
  Strings clauses;
  for (const std::string& option : omitted_options(last, current, {"--roster", "--policy"}))
    clauses.push_back(fmt::format("the last run had {}, and this one does not: give it again", option));
  Strings problems = last.contains(kProblemsOption) ? last.at(kProblemsOption) : Strings();
  std::erase_if(problems,
                [&](const std::string& name) { return has_item(current.at(kProblemsOption), name); });
  if (!problems.empty())
    clauses.push_back(fmt::format(
        "the last run graded {}, and this one does not: name every problem, or choose another --out",
        abbreviated_list(problems, kMaxNamedOmissions)));
  return clauses;
}

Strings dropped_work(const Intake& intake, const Store& store, const ProblemNames& problems,
                     const Evaluator& evaluator, const Roster* roster, const GradingPolicy& policy) {
  const CombinedClass combined(intake, store, problems, evaluator);
  if (!combined.drops_any()) return {};
  constexpr size_t kMaxNamedProblems = 3;
  Strings names;
  for (const Contestant& contestant : match_contestants(combined.hand_ins, roster, policy).all) {
    Strings lost;
    for (size_t problem = 0; problem < problems.size(); ++problem) {
      if (combined.loses_work(contestant, problem, policy)) lost.push_back(problems.problem(problem).name);
    }
    if (lost.empty()) continue;
    names.push_back(problems.size() > 1
                        ? fmt::format("{} ({})", contestant.name, abbreviated_list(lost, kMaxNamedProblems))
                        : contestant.name);
  }
  if (names.empty()) return {};
  return {fmt::format("the last run had work from {}, and this one would drop it: give --add to keep it",
                      abbreviated_list(names, kMaxNamedOmissions))};
}

Strings omissions_that_lower_grades(const Store::Options& last, const Store::Options& current,
                                    const Gradebook& gradebook) {
  const Strings options = omitted_options(
      last, current,
      {"--alias", "--language", "--time-limit", "--memory-limit", "--recursion", "--tolerance"});
  Strings names;
  for (const GradeChange& change : gradebook.changes()) {
    if (change.after.score.value_or(0) < change.before.score.value_or(0) &&
        !has_item(names, change.key.first))
      names.push_back(change.key.first);
  }
  if (options.empty() || names.empty()) return {};
  return {fmt::format("the last run had {}, and without that the grades of {} would fall: give it again",
                      join(options, " "), abbreviated_list(names, kMaxNamedOmissions))};
}

}  // namespace judge

#include "judge/commands/grade/omissions.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr size_t kMaxNamedOmissions = 10;

// Those of the options that only the last run had, as they were typed.
Strings omitted(const Store::Options& last, const Store::Options& given, const Strings& names) {
  Strings typed;
  for (const std::string& name : names) {
    if (!last.contains(name) || given.contains(name)) continue;
    for (const std::string& value : last.at(name)) typed.push_back(name + " " + shell_quote(value));
  }
  return typed;
}

// The class that was last graded, followed by the hand-ins that are new.
class BothClasses {
 public:
  BothClasses(const Intake& given, const Store& store, const ProblemNames& problems,
              const Evaluator& evaluator)
      : given_(given) {
    std::map<std::string, size_t> unseen;
    for (size_t index = 0; index < given.hand_ins.size(); ++index) unseen[given.hand_ins[index].key] = index;
    const std::vector<Store::GradingRun> runs = store.runs();
    Download dropped;
    const fs::path folder =
        dropped.unpacked
            .emplace_back(evaluator.workspace.new_folder("dropped", Workspace::Access::judge_only))
            ->path();
    for (const std::string& key : runs.empty() ? Strings() : runs.front().hand_ins) {
      throw_if_interrupted();
      if (const auto found = unseen.find(key); found != unseen.end()) {
        add(given.hand_ins[found->second], {&given_, found->second});
        unseen.erase(found);
        continue;
      }
      HandIn& hand_in = dropped.hand_ins.emplace_back(store.hand_in(key));
      store.restore(hand_in, folder / std::to_string(hand_ins.size()));
      add(hand_in, {&dropped_, dropped.hand_ins.size() - 1});
    }
    for (size_t index = 0; index < given.hand_ins.size(); ++index) {
      if (unseen.contains(given.hand_ins[index].key)) add(given.hand_ins[index], {&given_, index});
    }
    dropped_ = build_intake(std::move(dropped), problems, evaluator.languages);
  }

  [[nodiscard]] bool drops_any() const { return !dropped_.hand_ins.empty(); }

  [[nodiscard]] bool loses_work(const Contestant& contestant, size_t problem,
                                const GradingPolicy& policy) const {
    const std::vector<size_t>& own = contestant.hand_ins;
    const bool is_gone = std::ranges::all_of(own, [&](size_t hand_in) { return is_dropped(hand_in); });
    for (size_t place = 0; place < own.size(); ++place) {
      if (!is_dropped(own[place])) continue;
      if (is_gone && doubt_about(own[place], problem)) return true;
      if (submission_in(own[place], problem) != nullptr && !is_replaced(contestant, place, problem, policy))
        return true;
    }
    return false;
  }

  std::vector<HandIn> hand_ins;

 private:
  struct Origin {
    const Intake* intake = nullptr;
    size_t hand_in = 0;
  };

  void add(const HandIn& hand_in, Origin origin) {
    hand_ins.push_back(hand_in);
    origins_.push_back(origin);
  }

  [[nodiscard]] bool is_dropped(size_t hand_in) const { return origins_[hand_in].intake == &dropped_; }

  [[nodiscard]] std::optional<SolutionLikelihood> doubt_about(size_t hand_in, size_t problem) const {
    return origins_[hand_in].intake->likelihood_of_skipped_solution(origins_[hand_in].hand_in, problem);
  }

  [[nodiscard]] const ClassSubmission* submission_in(size_t hand_in, size_t problem) const {
    const Intake& intake = *origins_[hand_in].intake;
    for (auto [index, end] = intake.submissions_of(origins_[hand_in].hand_in); index < end; ++index) {
      if (intake.submissions[index].problem == problem) return &intake.submissions[index];
    }
    return nullptr;
  }

  // A hand-in that is new has not got the roster's time yet.
  [[nodiscard]] bool is_late(size_t index, const Contestant& contestant, size_t problem,
                             const GradingPolicy& policy) const {
    HandIn hand_in{.late = hand_ins[index].late, .time = hand_ins[index].time};
    if (!hand_in.time && !is_dropped(index) && contestant.roster_entry != nullptr)
      hand_in.time = contestant.roster_entry->handed_in;
    return policy.late && lateness_of(hand_in, contestant, problem, policy).is_late;
  }

  // Whether the contestant's grade does not depend on the dropped attempt at this place among their hand-ins.
  [[nodiscard]] bool is_replaced(const Contestant& contestant, size_t place, size_t problem,
                                 const GradingPolicy& policy) const {
    const std::vector<size_t>& own = contestant.hand_ins;
    const ClassSubmission& dropped = *submission_in(own[place], problem);
    for (size_t other = 0; other < own.size(); ++other) {
      if (is_dropped(own[other])) continue;
      const ClassSubmission* kept = submission_in(own[other], problem);
      if (kept != nullptr && is_same_work(dropped, *kept)) {
        if (!is_late(own[other], contestant, problem, policy) ||
            is_late(own[place], contestant, problem, policy))
          return true;
      } else if (other > place && !policy.takes_best) {
        const bool is_attempt = kept != nullptr
                                    ? !kept->is_named_unlike(dropped)
                                    : doubt_about(own[other], problem) == SolutionLikelihood::likely;
        if (is_attempt) return true;
      }
    }
    return false;
  }

  const Intake& given_;
  Intake dropped_;
  std::vector<Origin> origins_;  // by hand-in
};

}  // namespace

Strings omitted_inputs(const Store::Options& last, const Store::Options& given) {
  Strings clauses;
  for (const std::string& option : omitted(last, given, {"--roster", "--policy"}))
    clauses.push_back(fmt::format("the last run had {}, and this one does not: give it again", option));
  Strings problems = last.contains(kProblemsOption) ? last.at(kProblemsOption) : Strings();
  std::erase_if(problems, [&](const std::string& name) { return has_item(given.at(kProblemsOption), name); });
  if (!problems.empty())
    clauses.push_back(fmt::format(
        "the last run graded {}, and this one does not: name every problem, or choose another --out",
        abbreviated_list(problems, kMaxNamedOmissions)));
  return clauses;
}

Strings dropped_work(const Intake& intake, const Store& store, const ProblemNames& problems,
                     const Evaluator& evaluator, const Roster* roster, const GradingPolicy& policy) {
  const BothClasses both(intake, store, problems, evaluator);
  if (!both.drops_any()) return {};
  Strings names;
  for (const Contestant& contestant : match_contestants(both.hand_ins, roster, policy).all) {
    Strings lost;
    for (size_t problem = 0; problem < problems.size(); ++problem) {
      if (both.loses_work(contestant, problem, policy)) lost.push_back(problems.problem(problem).name);
    }
    if (lost.empty()) continue;
    names.push_back(problems.size() > 1 ? fmt::format("{} ({})", contestant.name, abbreviated_list(lost, 3))
                                        : contestant.name);
  }
  if (names.empty()) return {};
  return {fmt::format("the last run had work from {}, and this one would drop it: give --add to keep it",
                      abbreviated_list(names, kMaxNamedOmissions))};
}

Strings omissions_that_lower_grades(const Store::Options& last, const Store::Options& given,
                                    const Gradebook& gradebook) {
  const Strings options = omitted(
      last, given, {"--alias", "--language", "--time-limit", "--memory-limit", "--recursion", "--tolerance"});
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

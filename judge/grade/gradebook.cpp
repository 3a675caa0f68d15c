#include "judge/grade/gradebook.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "judge/support/unicode.h"

namespace judge {
namespace {

constexpr const char* kMissing = "missing";
constexpr const char* kUnclear = "unclear";

template <typename Tests>
auto by_key(Tests& tests) {
  std::unordered_map<std::string_view, decltype(tests.data())> found;
  for (auto& test : tests) found[test.key] = &test;
  return found;
}

}  // namespace

Gradebook::Gradebook(const std::deque<Assignment>& assignments, Intake intake, Store& store, bool afresh)
    : assignments_(assignments),
      intake_(std::move(intake)),
      store_(store),
      reported_(store.reported()),
      afresh_(afresh) {}

const Assignment& Gradebook::assignment_of(size_t submission) const {
  return assignments_[intake_.submissions[submission].problem];
}

Store::Key Gradebook::key_of(size_t submission) const {
  return {intake_.contestants[intake_.submissions[submission].contestant].name,
          assignment_of(submission).problem().name};
}

std::vector<size_t> Gradebook::plan(Evaluator& evaluator, ToolchainKeys toolchains) {
  toolchains_ = std::move(toolchains);
  std::vector<Submission>& submissions = intake_.submissions;
  grades_.resize(submissions.size());
  Words refusals(submissions.size());
  evaluator.for_each("reading submissions", submissions.size(), [&](size_t index) {
    const Assignment& assignment = assignment_of(index);
    std::optional<Judgement> stored = store_.find(key_of(index));
    JudgeTask wanted;
    try {
      wanted = assignment.read(submissions[index]);
    } catch (const UserError& error) {
      refusals[index] = error.what();
      return;
    }
    if (const auto& fault = assignment.prepared().fault) return give_up(index, *fault);
    if (stale_tests(index, wanted.judgement, stored).empty()) grade(index, std::move(*stored), true);
  });

  std::vector<size_t> left;
  size_t kept = 0;
  for (size_t index = 0; index < submissions.size(); ++index) {
    if (!refusals[index].empty()) {
      intake_.refuse(submissions[index], refusals[index]);
      continue;
    }
    if (!grades_[index].reused && !assignment_of(index).prepared().fault) left.push_back(kept);
    std::swap(submissions[kept], submissions[index]);
    std::swap(grades_[kept++], grades_[index]);
  }
  submissions.resize(kept);
  grades_.resize(kept);
  std::ranges::stable_sort(
      left, [&](size_t a, size_t b) { return submissions[a].problem < submissions[b].problem; });
  return left;
}

std::vector<size_t> Gradebook::stale_tests(size_t submission, const Judgement& wanted,
                                           const std::optional<Judgement>& stored) const {
  const Assignment& assignment = assignment_of(submission);
  std::vector<size_t> stale;
  const auto keys = toolchains_.find(intake_.submissions[submission].language->id);
  if (afresh_ || !stored || stored->compiler_was_stopped || stored->sources_key != wanted.sources_key ||
      (keys != toolchains_.end() && !keys->second.contains(stored->toolchain_key))) {
    stale.resize(assignment.tests().size());
    std::iota(stale.begin(), stale.end(), 0);
    return stale;
  }
  if (stored->verdict == Verdict::compile_error) return stale;
  const auto known = by_key(stored->tests);
  Scorer scorer(assignment.prepared());
  for (size_t index = 0; index < assignment.tests().size(); ++index) {
    const auto found = known.find(assignment.keys()[index]);
    const TestResult* result = found != known.end() ? found->second : nullptr;
    // A result near the limit that did not count before may count now.
    if (result == nullptr || result->verdict == Verdict::judge_error ||
        (!result->rerun && result->is_near(assignment.limits().time) && scorer.matters(index))) {
      stale.push_back(index);
    } else {
      scorer.record(index, *result);
    }
  }
  return stale;
}

std::optional<JudgeTask> Gradebook::task(size_t submission) {
  const Assignment& assignment = assignment_of(submission);
  const std::optional<Judgement> stored = store_.find(key_of(submission));
  JudgeTask task;
  try {
    task = assignment.read(intake_.submissions[submission]);
  } catch (const std::runtime_error& error) {
    give_up(submission, std::string("it can no longer be read: ") + error.what());
    return std::nullopt;
  }
  task.tests = stale_tests(submission, task.judgement, stored);
  for (const size_t index : task.tests) task.judgement.tests.push_back({.key = assignment.keys()[index]});
  return task;
}

void Gradebook::accept(size_t submission, Judgement fresh) {
  const Assignment& assignment = assignment_of(submission);
  std::optional<Judgement> stored = store_.find(key_of(submission));
  if (stored && stored->sources_key != fresh.sources_key) stored.reset();
  // What the judge or the machine spoils does not replace a result that still holds.
  const bool still_holds = stored && stored->toolchain_key == fresh.toolchain_key;
  if (still_holds && fresh.compiler_was_stopped && stored->verdict != Verdict::compile_error)
    return give_up(submission, "it has compiled before, but now " + fresh.message);
  if (fresh.verdict != Verdict::compile_error) {
    std::vector<TestResult> tests = std::exchange(fresh.tests, {});
    auto known = by_key(tests);
    if (still_holds) {
      const auto earlier = by_key(stored->tests);
      std::erase_if(known, [&](const auto& entry) {
        const auto found = earlier.find(entry.first);
        return entry.second->verdict == Verdict::judge_error && found != earlier.end() &&
               found->second->verdict != Verdict::judge_error;
      });
    }
    if (stored) known.merge(by_key(stored->tests));
    for (const std::string& key : assignment.keys()) {
      const auto found = known.find(key);
      if (found == known.end()) return give_up(submission, "its result lacks some of the tests");
      fresh.tests.push_back(*found->second);
    }
  }
  store_.put(key_of(submission), fresh);
  grade(submission, std::move(fresh), false);
}

void Gradebook::give_up(size_t submission, std::string reason) {
  grades_[submission] = {.message = std::move(reason), .has_judge_error = true};
}

void Gradebook::grade(size_t submission, Judgement stored, bool reused) {
  constexpr size_t kLongestMessage = 1000;
  const Judgement result = summarized(submission, std::move(stored));
  const auto is_judge_error = [](const auto& each) { return each.verdict == Verdict::judge_error; };
  grades_[submission] = {result.verdict,
                         result.score,
                         shortened(result.message, kLongestMessage),
                         result.worker,
                         reused,
                         is_judge_error(result) || std::ranges::any_of(result.tests, is_judge_error),
                         true};
}

size_t Gradebook::reused() const {
  return static_cast<size_t>(std::ranges::count_if(grades_, &Grade::reused));
}

// With the problem's tests, in their order.
Judgement Gradebook::summarized(size_t submission, Judgement stored) const {
  const Assignment& assignment = assignment_of(submission);
  stored.solution = intake_.submissions[submission].files.front().shown;
  if (stored.verdict != Verdict::compile_error) {
    stored.verdict = Verdict::accepted;
    stored.message.clear();
  }
  const std::vector<TestResult> results = std::exchange(stored.tests, {});
  const auto known = by_key(results);
  for (size_t index = 0; index < assignment.tests().size(); ++index) {
    stored.tests.push_back(stored.verdict == Verdict::accepted ? *known.at(assignment.keys()[index])
                                                               : TestResult());
    stored.tests.back().name = assignment.tests()[index].name;
  }
  summarize(assignment.prepared(), stored);
  return stored;
}

Judgement Gradebook::judgement(size_t submission) const {
  const Grade& grade = grades_[submission];
  if (grade.is_stored) return summarized(submission, store_.find(key_of(submission)).value());
  const Assignment& assignment = assignment_of(submission);
  const Submission& handed_in = intake_.submissions[submission];
  Judgement judgement =
      blank_judgement(assignment.prepared(), handed_in.files.front().shown, handed_in.language->id);
  judgement.max_score = assignment.max_score();
  judgement.message = grade.message;
  try {
    judgement.listing = assignment.read(handed_in).judgement.listing;
  } catch (const std::runtime_error&) {
    // The message says so.
  }
  return judgement;
}

std::vector<Cell> Gradebook::row(size_t contestant) const {
  std::vector<Cell> cells;
  cells.reserve(assignments_.size());
  for (size_t problem = 0; problem < assignments_.size(); ++problem)
    cells.push_back({.grade = {intake_.unclear.contains({contestant, problem}) ? kUnclear : kMissing}});
  const std::vector<Submission>& all = intake_.submissions;
  const auto first = std::ranges::partition_point(
      all, [&](const Submission& other) { return other.contestant < contestant; });
  for (auto index = static_cast<size_t>(first - all.begin());
       index < all.size() && all[index].contestant == contestant; ++index)
    cells[all[index].problem] = {index, {std::string(code_of(grades_[index].verdict)), grades_[index].score}};
  return cells;
}

std::optional<double> Gradebook::total(size_t contestant) const {
  constexpr double kPrecision = 1e6;
  double sum = 0;
  for (const Cell& cell : row(contestant)) {
    if (!cell.grade.score && cell.grade.verdict != kMissing) return std::nullopt;
    sum += cell.grade.score.value_or(0);
  }
  return std::round(sum * kPrecision) / kPrecision;
}

// Whoever is gone from the download is missing.
std::map<Store::Key, Store::ReportedGrade> Gradebook::to_report() const {
  std::map<Store::Key, Store::ReportedGrade> all;
  for (const auto& entry : reported_) {
    const auto is_it = [&](const Assignment& assignment) {
      return assignment.problem().name == entry.first.second;
    };
    if (std::ranges::any_of(assignments_, is_it)) all[entry.first] = {kMissing};
  }
  for (size_t contestant = 0; contestant < intake_.contestants.size(); ++contestant) {
    for (size_t problem = 0; Cell & cell : row(contestant))
      all[{intake_.contestants[contestant].name, assignments_[problem++].problem().name}] =
          std::move(cell.grade);
  }
  return all;
}

std::vector<Change> Gradebook::changes() const {
  std::vector<Change> changes;
  for (const auto& [key, now] : to_report()) {
    const auto before = reported_.find(key);
    if (before != reported_.end() && before->second != now) changes.push_back({key, before->second, now});
  }
  return changes;
}

void Gradebook::mark_reported() {
  std::map<Store::Key, Store::ReportedGrade> news = to_report();
  std::erase_if(news, [&](const auto& entry) {
    const auto before = reported_.find(entry.first);
    return before != reported_.end() && before->second == entry.second;
  });
  store_.set_reported(news);
}

}  // namespace judge

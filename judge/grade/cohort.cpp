#include "judge/grade/cohort.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "judge/evaluator/grade.h"
#include "judge/support/parallel.h"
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

Cohort::Cohort(const std::deque<Exam>& exams, Intake intake, Store& store, bool afresh)
    : exams_(exams),
      intake_(std::move(intake)),
      store_(store),
      reported_(store.reported()),
      afresh_(afresh) {}

const Exam& Cohort::exam_of(size_t submission) const {
  return exams_[intake_.submissions[submission].problem];
}

Store::Key Cohort::key_of(size_t submission) const {
  return {intake_.contestants[intake_.submissions[submission].contestant].name,
          exam_of(submission).problem().name};
}

std::vector<size_t> Cohort::plan(ToolchainCheck is_current, size_t threads) {
  is_current_ = std::move(is_current);
  std::vector<Submission>& submissions = intake_.submissions;
  grades_.resize(submissions.size());
  Words refusals(submissions.size());
  parallel_for(threads, submissions.size(), [&](size_t /*worker*/, size_t index) {
    const Exam& exam = exam_of(index);
    std::optional<Record> stored = store_.find(key_of(index));
    Task wanted;
    try {
      wanted = exam.read(submissions[index]);
    } catch (const UserError& error) {
      refusals[index] = error.what();
      return;
    }
    if (exam.fault()) return give_up(index, *exam.fault());
    if (stale_tests(index, wanted.record, stored).empty()) grade(index, std::move(*stored), true);
  });

  std::vector<size_t> left;
  size_t kept = 0;
  for (size_t index = 0; index < submissions.size(); ++index) {
    if (!refusals[index].empty()) {
      intake_.refuse(submissions[index], refusals[index]);
      continue;
    }
    if (!grades_[index].reused && !exam_of(index).fault()) left.push_back(kept);
    std::swap(submissions[kept], submissions[index]);
    std::swap(grades_[kept++], grades_[index]);
  }
  submissions.resize(kept);
  grades_.resize(kept);
  std::stable_sort(left.begin(), left.end(),
                   [&](size_t a, size_t b) { return submissions[a].problem < submissions[b].problem; });
  return left;
}

std::vector<size_t> Cohort::stale_tests(size_t submission, const Record& wanted,
                                        const std::optional<Record>& stored) const {
  const Exam& exam = exam_of(submission);
  std::vector<size_t> stale;
  if (afresh_ || !stored || stored->compiler_was_stopped || stored->sources_key != wanted.sources_key ||
      !is_current_(*intake_.submissions[submission].language, stored->toolchain_key)) {
    stale.resize(exam.tests().size());
    std::iota(stale.begin(), stale.end(), 0);
    return stale;
  }
  if (stored->compile_error) return stale;
  const auto known = by_key(stored->tests);
  const std::unique_ptr<Scorer> standing = fresh_standing(exam.problem(), exam.tests());
  for (size_t index = 0; index < exam.tests().size(); ++index) {
    const auto found = known.find(exam.keys()[index]);
    const TestResult* result = found != known.end() ? &found->second->result : nullptr;
    // A result near the limit that did not count before may count now.
    if (result == nullptr || result->verdict == Verdict::judge_error ||
        (!result->rerun && result->is_near(exam.limits().time) && standing->matters(index))) {
      stale.push_back(index);
    } else {
      standing->record(index, mark_of(*result));
    }
  }
  return stale;
}

std::optional<Task> Cohort::task(size_t submission) {
  const Exam& exam = exam_of(submission);
  const std::optional<Record> stored = store_.find(key_of(submission));
  Task task;
  try {
    task = exam.read(intake_.submissions[submission]);
  } catch (const std::runtime_error& error) {
    give_up(submission, std::string("it can no longer be read: ") + error.what());
    return std::nullopt;
  }
  task.tests = stale_tests(submission, task.record, stored);
  for (const size_t index : task.tests) task.record.tests.push_back({exam.keys()[index]});
  return task;
}

void Cohort::accept(size_t submission, Record fresh) {
  const Exam& exam = exam_of(submission);
  if (!fresh.compile_error) {
    std::vector<RecordedTest> tests = std::exchange(fresh.tests, {});
    std::optional<Record> stored =
        tests.size() < exam.tests().size() ? store_.find(key_of(submission)) : std::nullopt;
    auto known = by_key(tests);
    if (stored && stored->sources_key == fresh.sources_key) known.merge(by_key(stored->tests));
    for (const std::string& key : exam.keys()) {
      const auto found = known.find(key);
      if (found == known.end()) return give_up(submission, "its result lacks some of the tests");
      fresh.tests.push_back(*found->second);
    }
  }
  store_.put(key_of(submission), fresh);
  grade(submission, std::move(fresh), false);
}

void Cohort::give_up(size_t submission, std::string reason) {
  grades_[submission] = {.message = std::move(reason), .has_judge_error = true};
}

void Cohort::grade(size_t submission, Record record, bool reused) {
  constexpr size_t kLongestMessage = 1000;
  std::string worker = record.worker;
  const SolutionResult result = detail_of(submission, std::move(record)).result;
  const auto is_judge_error = [](const auto& each) { return each.verdict == Verdict::judge_error; };
  grades_[submission] = {
      result.verdict,
      result.score,
      shortened(result.message, kLongestMessage),
      std::move(worker),
      reused,
      is_judge_error(result) || std::any_of(result.tests.begin(), result.tests.end(), is_judge_error),
      true};
}

size_t Cohort::reused() const {
  return static_cast<size_t>(std::count_if(grades_.begin(), grades_.end(), std::mem_fn(&Grade::reused)));
}

Detail Cohort::detail_of(size_t submission, Record record) const {
  const Exam& exam = exam_of(submission);
  Detail detail{{intake_.submissions[submission].files.front().shown, record.language, record.as_class,
                 record.compile_error ? Verdict::compile_error : Verdict::accepted},
                std::move(record.listing)};
  SolutionResult& result = detail.result;
  result.message = record.compile_error.value_or("");
  const auto known = by_key(record.tests);
  for (size_t index = 0; index < exam.tests().size(); ++index) {
    RecordedTest* test = record.compile_error ? nullptr : known.at(exam.keys()[index]);
    result.tests.push_back(test != nullptr ? std::move(test->result) : TestResult());
    result.tests.back().name = exam.tests()[index].plan->name;
    detail.workers.push_back(test != nullptr ? test->worker : "");
  }
  summarize(exam.problem(), exam.tests(), result);
  if (calls_for_notes(result, record.looks_like_class)) result.notes = std::move(record.notes);
  return detail;
}

Detail Cohort::detail(size_t submission) const {
  const Grade& grade = grades_[submission];
  if (grade.is_stored) return detail_of(submission, store_.find(key_of(submission)).value());
  const Exam& exam = exam_of(submission);
  const Submission& handed_in = intake_.submissions[submission];
  Detail detail{{.solution = handed_in.files.front().shown,
                 .language = handed_in.language->id,
                 .max_score = exam.max_score(),
                 .message = grade.message}};
  for (const Test& test : exam.tests()) detail.result.tests.push_back({test.plan->name});
  detail.workers.resize(exam.tests().size());
  try {
    detail.listing = exam.read(handed_in).record.listing;
  } catch (const std::runtime_error&) {
    // The message says so.
  }
  return detail;
}

std::vector<Cell> Cohort::row(size_t contestant) const {
  std::vector<Cell> cells;
  cells.reserve(exams_.size());
  for (size_t problem = 0; problem < exams_.size(); ++problem)
    cells.push_back({.mention = {intake_.unclear.contains({contestant, problem}) ? kUnclear : kMissing}});
  const std::vector<Submission>& all = intake_.submissions;
  const auto first = std::partition_point(
      all.begin(), all.end(), [&](const Submission& other) { return other.contestant < contestant; });
  for (auto index = static_cast<size_t>(first - all.begin());
       index < all.size() && all[index].contestant == contestant; ++index)
    cells[all[index].problem] = {index, {std::string(code_of(grades_[index].verdict)), grades_[index].score}};
  return cells;
}

std::optional<double> Cohort::total(size_t contestant) const {
  constexpr double kPrecision = 1e6;
  double sum = 0;
  for (const Cell& cell : row(contestant)) {
    if (!cell.mention.score && cell.mention.verdict != kMissing) return std::nullopt;
    sum += cell.mention.score.value_or(0);
  }
  return std::round(sum * kPrecision) / kPrecision;
}

// Whoever is gone from the download is missing.
std::map<Store::Key, Store::Mention> Cohort::mentions() const {
  std::map<Store::Key, Store::Mention> all;
  for (const auto& entry : reported_) {
    const auto is_it = [&](const Exam& exam) { return exam.problem().name == entry.first.second; };
    if (std::any_of(exams_.begin(), exams_.end(), is_it)) all[entry.first] = {kMissing};
  }
  for (size_t contestant = 0; contestant < intake_.contestants.size(); ++contestant) {
    for (size_t problem = 0; Cell & cell : row(contestant))
      all[{intake_.contestants[contestant].name, exams_[problem++].problem().name}] = std::move(cell.mention);
  }
  return all;
}

std::vector<Change> Cohort::changes() const {
  std::vector<Change> changes;
  for (const auto& [key, now] : mentions()) {
    const auto before = reported_.find(key);
    if (before != reported_.end() && before->second != now) changes.push_back({key, before->second, now});
  }
  return changes;
}

void Cohort::mark_reported() {
  std::map<Store::Key, Store::Mention> news = mentions();
  std::erase_if(news, [&](const auto& entry) {
    const auto before = reported_.find(entry.first);
    return before != reported_.end() && before->second == entry.second;
  });
  store_.set_reported(news);
}

}  // namespace judge

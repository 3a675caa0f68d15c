#include "judge/commands/grade/class_results.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "judge/core/support/unicode.h"

namespace judge {
namespace {

template <typename Tests>
auto by_key(Tests& tests) {
  std::unordered_map<std::string_view, decltype(tests.data())> found;
  for (auto& test : tests) found[test.key] = &test;
  return found;
}

}  // namespace

const Assignment& ClassResults::assignment_of(size_t submission) const {
  return assignments_[intake_.submissions[submission].problem];
}

Store::Key ClassResults::key_of(size_t submission) const {
  return {intake_.hand_ins[intake_.submissions[submission].hand_in].name,
          assignment_of(submission).problem().name};
}

std::vector<size_t> ClassResults::plan(Evaluator& evaluator, ToolchainKeys toolchains) {
  toolchains_ = std::move(toolchains);
  std::vector<ClassSubmission>& submissions = intake_.submissions;
  grades_.resize(submissions.size());
  sources_keys_.resize(submissions.size());
  Strings refusals(submissions.size());
  evaluator.for_each("reading submissions", submissions.size(), [&](size_t index) {
    const Assignment& assignment = assignment_of(index);
    std::string& key = sources_keys_[index] = intake_.hand_ins[submissions[index].hand_in].sources_key;
    try {
      // A hand-in from a store of version 1 has its key, and its result holds even if its files are
      // incomplete.
      const std::string read = assignment.read(submissions[index]).key;
      key = key.empty() ? read : store_.current_key(key);
    } catch (const UserError& error) {
      if (key.empty()) refusals[index] = error.what();
      if (key.empty()) return;
    }
    if (const auto& fault = assignment.prepared().fault) return give_up(index, *fault);
    if (std::optional<Stored> stored = recall(index, intake_.hand_ins[submissions[index].hand_in].judgement);
        stale_tests(index, stored).empty())
      settle(index, std::move(*stored), true);
  });

  // Only now, so that a damaged store is not written to.
  store_.start_run(command_, intake_.hand_ins);
  std::vector<size_t> left;
  std::map<std::pair<Store::Key, std::string>, size_t> firsts;
  size_t kept = 0;
  for (size_t index = 0; index < submissions.size(); ++index) {
    if (!refusals[index].empty()) {
      intake_.refuse(submissions[index], refusals[index]);
      continue;
    }
    const std::string work = sources_keys_[index] + intake_.hand_ins[submissions[index].hand_in].judgement;
    first_like_.push_back(firsts.try_emplace({key_of(index), work}, kept).first->second);
    if (first_like_.back() == kept && !grades_[index].reused && !assignment_of(index).prepared().fault)
      left.push_back(kept);
    std::swap(submissions[kept], submissions[index]);
    std::swap(sources_keys_[kept], sources_keys_[index]);
    std::swap(grades_[kept++], grades_[index]);
  }
  submissions.resize(kept);
  std::ranges::stable_sort(
      left, [&](size_t a, size_t b) { return submissions[a].problem < submissions[b].problem; });
  return left;
}

bool ClassResults::is_current(size_t submission, const Judgement& judgement) const {
  const auto keys = toolchains_.find(intake_.submissions[submission].language->id);
  return keys == toolchains_.end() || keys->second.contains(judgement.toolchain_key);
}

// The judgement with this id, or else the latest by a current toolchain. Earlier ones fill in the tests that
// it lacks, so going back to earlier limits or tests runs nothing.
std::optional<ClassResults::Stored> ClassResults::recall(size_t submission, const std::string& id) const {
  const Strings& wanted = assignment_of(submission).fingerprint().tests;
  std::optional<Stored> found;
  for (const std::string& other : store_.find(key_of(submission), sources_keys_[submission])) {
    if (!found && !id.empty() && other != id) continue;
    Judgement earlier = store_.judgement(other);
    if (!found && id.empty() && !is_current(submission, earlier)) continue;
    if (!found) {
      found = {other, std::move(earlier)};
    } else if (earlier.toolchain_key == found->judgement.toolchain_key) {
      // Of those with one key, the last counts.
      std::vector<TestResult>& tests = found->judgement.tests;
      tests.insert(tests.begin(), earlier.tests.begin(), earlier.tests.end());
    }
    const auto known = by_key(found->judgement.tests);
    if (found->judgement.verdict == Verdict::compile_error ||
        std::ranges::all_of(wanted, [&](const std::string& key) { return known.contains(key); }))
      break;
  }
  return found;
}

std::vector<size_t> ClassResults::stale_tests(size_t submission, const std::optional<Stored>& stored) const {
  const Assignment& assignment = assignment_of(submission);
  std::vector<size_t> stale;
  if (afresh_.contains(intake_.submissions[submission].hand_in) || !stored ||
      stored->judgement.compiler_was_stopped) {
    stale.resize(assignment.tests().size());
    std::iota(stale.begin(), stale.end(), 0);
    return stale;
  }
  if (stored->judgement.verdict == Verdict::compile_error) return stale;
  const auto known = by_key(stored->judgement.tests);
  Scorer scorer(assignment.prepared());
  for (size_t index = 0; index < assignment.tests().size(); ++index) {
    const auto found = known.find(assignment.fingerprint().tests[index]);
    const TestResult* result = found != known.end() ? found->second : nullptr;
    // A result near the limit that did not count before may count now.
    if (result == nullptr || result->verdict == Verdict::judge_error || result->verdict == Verdict::skipped ||
        (!result->rerun && result->is_near(assignment.limits().time) && scorer.matters(index))) {
      stale.push_back(index);
    } else {
      scorer.record(index, *result);
    }
  }
  return stale;
}

Job ClassResults::job(size_t submission) const {
  Job job = assignment_of(submission).job_for(intake_.submissions[submission]);
  job.solution = [read = std::move(job.solution), key = sources_keys_[submission]] {
    Solution solution;
    try {
      solution = read();
    } catch (const UserError& error) {
      throw JudgeError(std::string("it can no longer be read: ") + error.what());
    }
    if (solution.key != key)
      throw JudgeError("its files are no longer as they were handed in; give its download again");
    return solution;
  };
  job.policy.tests = stale_tests(submission, recall(submission));
  job.name = key_of(submission).first + "/" + key_of(submission).second;
  return job;
}

void ClassResults::accept(size_t submission, Judgement fresh) {
  const Assignment& assignment = assignment_of(submission);
  fresh = assignment.with_keys(std::move(fresh));
  std::erase_if(fresh.tests, [](const TestResult& test) { return test.verdict == Verdict::skipped; });
  std::optional<Stored> recalled = recall(submission);
  Judgement* stored = recalled ? &recalled->judgement : nullptr;
  // What the judge or the machine spoils does not replace a result that still holds.
  const bool still_holds = recalled && stored->toolchain_key == fresh.toolchain_key;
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
    if (recalled) known.merge(by_key(stored->tests));
    for (const std::string& key : assignment.fingerprint().tests) {
      const auto found = known.find(key);
      if (found == known.end()) return give_up(submission, "its result lacks some of the tests");
      fresh.tests.push_back(*found->second);
    }
  }
  const std::string id = store_.put(key_of(submission), fresh);
  settle(submission, {id, std::move(fresh)}, false);
}

void ClassResults::give_up(size_t submission, std::string reason) {
  grades_[submission] = {.message = std::move(reason), .has_judge_error = true};
}

void ClassResults::settle(size_t submission, Stored stored, bool reused) {
  constexpr size_t kMaxMessageLength = 1000;
  const Judgement result = summarized(submission, std::move(stored.judgement));
  const auto is_judge_error = [](const auto& each) { return each.verdict == Verdict::judge_error; };
  grades_[submission] = {result.verdict,
                         result.score,
                         truncated(result.message, kMaxMessageLength),
                         result.worker,
                         reused,
                         is_judge_error(result) || std::ranges::any_of(result.tests, is_judge_error),
                         stored.id};
}

size_t ClassResults::count(const std::function<bool(const Grade&)>& holds) const {
  return static_cast<size_t>(
      std::ranges::count_if(first_like_, [&](size_t first) { return holds(grades_[first]); }));
}

Judgement ClassResults::summarized(size_t submission, Judgement stored) const {
  stored.solution = intake_.submissions[submission].files.front().shown;
  return assignment_of(submission).summarized(std::move(stored)).value();
}

Judgement ClassResults::judgement(size_t submission) const {
  if (const std::string& id = grade(submission).stored; !id.empty())
    return summarized(submission, recall(submission, id).value().judgement);
  const Assignment& assignment = assignment_of(submission);
  const ClassSubmission& handed_in = intake_.submissions[submission];
  Judgement judgement =
      blank_judgement(assignment.prepared(), handed_in.files.front().shown, handed_in.language->id);
  judgement.max_score = assignment.max_score();
  judgement.message = grade(submission).message;
  try {
    judgement.listing = assignment.read(handed_in).listing;
  } catch (const std::runtime_error&) {
    // The message says so.
  }
  return judgement;
}

}  // namespace judge

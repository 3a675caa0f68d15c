#include "judge/core/prepare/test_maker.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "judge/core/evaluator/test_run.h"
#include "judge/core/generate/generate.h"
#include "judge/core/problem/literals.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

std::set<const PlannedTest*> choose(const Problem& problem, const std::vector<std::string>& patterns) {
  std::set<const PlannedTest*> chosen;
  for (const std::string& pattern : patterns.empty() ? std::vector<std::string>{"*"} : patterns) {
    const std::vector<const PlannedTest*> named = problem.tests_named(pattern);
    chosen.insert(named.begin(), named.end());
    if (!named.empty() || patterns.empty()) continue;
    std::vector<std::string> groups;
    groups.reserve(problem.groups.size());
    for (const Group& group : problem.groups) groups.push_back(group.name);
    std::erase(groups, "");
    throw UserError(fmt::format("no test matches {}; tests are named like {}, in the groups: {}",
                                quote(pattern), problem.tests.back().name, join(groups, ", ")));
  }
  return chosen;
}

// Returns a pointer that identifies the entry of the problem file that a generated test belongs to, or null
// for any other test. The tests of one entry should differ from each other.
const input::Narrowing* entry_of(const PlannedTest& test) {
  const auto* generated = std::get_if<GeneratedTest>(&test.source);
  return generated != nullptr ? generated->narrowing.get() : nullptr;
}

bool is_example(const Problem& problem, const PlannedTest& test) {
  return test.is_example && !problem.conventions.tests_are_final;
}

// Returns whether a test's answer is needed even if the test is not judged. An example checks the reference,
// and the answers of an entry decide its later tests.
bool needs_answer_unless_chosen(const Problem& problem, const PlannedTest& test) {
  return is_example(problem, test) || AnswerSpreader::applies_to(problem, test);
}

// Returns whether a stated answer such as [1,2] or "a" may be a literal for a value, rather than the exact
// text to print.
bool may_be_literal(const Problem& problem) {
  const Signature* function = problem.function();
  if (function == nullptr) return false;
  const MethodType type = function->return_type;
  if (type.is_textual()) return type.levels() > 1 || (function->is_leetcode_style() && !problem.input);
  return type.levels() > 0 || type.base == MethodType::Base::boolean;
}

// Returns the text in UTF-8 with plain newlines. Most files need no conversion, and are returned without a
// copy.
Blob decoded(const Blob& bytes) {
  bool plain = bytes.size() == 0 || static_cast<unsigned char>(bytes.view().front()) < 0x80;
  bytes.for_each_chunk([&](std::string_view chunk) { plain = plain && !contains(chunk, "\r"); });
  return plain ? bytes : Blob(decode_unless_binary(bytes.text()));
}

TestData read_answer(TestStore& store, const fs::path& file) {
  const Blob bytes = map_file(file, gib(1));
  refuse_lfs_pointer(file, bytes);
  if (bytes.size() < kMinWorthCaching) return store.keep(decoded(bytes));
  const std::string key = hash_of({"stated answer", program_identity(), checksum_of("", bytes)});
  const std::optional<TestData> known = store.find(Cache::Section::answers, key);
  return known ? *known : store.remember(Cache::Section::answers, key, decoded(bytes));
}

// Returns whether the reference handles the test within a second. A brute force that is used as the reference
// may run for ever on a large example, or overflow its arrays.
bool answers_quickly(const ProblemProgram& reference, const TestCase& test) {
  Invocation invocation = reference.invocation();
  invocation.limits.cpu = std::chrono::seconds(1);
  return solve(invocation, test.load()).verdict == Verdict::accepted;
}

// Returns a test's answer from the cache, or else calls `make` and caches the result. `programs` is the key
// of the programs that produce the answer.
TestData remembered_answer(TestStore& store, const std::string& programs, const TestCase& test,
                           const std::function<Blob()>& make) {
  const std::string key = hash_of(
      {"answer", programs, test.input.digest().hash, test.arguments.digest().hash, key_of_extras(test)});
  const std::optional<TestData> known = store.find(Cache::Section::answers, key);
  return known ? *known : store.remember(Cache::Section::answers, key, make());
}

}  // namespace

TestData reference_output(TestStore& store, const ProblemProgram& reference, const TestCase& test) {
  return remembered_answer(store, reference.key(), test,
                           [&] { return reference.output(test.load(), test.name); });
}

TestMaker::TestMaker(Evaluator& evaluator, PreparedProblem& prepared, const Strings& patterns, uint64_t seed)
    : evaluator_(evaluator),
      prepared_(prepared),
      problem_(*prepared.source),
      store_(evaluator.cache, evaluator.workspace),
      inputs_(evaluator, prepared, store_, seed),
      tests_(prepared.tests),
      first_tests_end_(problem_.tests.data()) {
  const std::set<const PlannedTest*> chosen = choose(problem_, patterns);
  std::set<const input::Narrowing*> entries;
  // The loop runs backwards, so that `entries` holds the entries that have a later test among the chosen.
  for (size_t index = problem_.tests.size(); index-- > 0;) {
    const PlannedTest& plan = problem_.tests[index];
    TestCase test{plan.name, plan.group, plan.is_example, plan.settings, &plan};
    test.also_in = plan.also_in;
    if (chosen.contains(&plan)) {
      tests_.push_back(std::move(test));
      if (entry_of(plan) == nullptr || !entries.insert(entry_of(plan)).second) continue;
      if (std::get<GeneratedTest>(plan.source).style.sizes == input::Style::Sizes::largest)
        check_fits(*problem_.input, *entry_of(plan));
    } else if (is_example(problem_, plan) || entries.contains(entry_of(plan))) {
      supporting_tests_.push_back(std::move(test));
    }
  }
  std::ranges::reverse(tests_);
  std::ranges::reverse(supporting_tests_);
}

void TestMaker::for_each_test(std::vector<TestCase*> tests, const char* activity, Strings* faults,
                              const std::function<void(TestCase&)>& work) {
  std::erase_if(tests, [&](const TestCase* test) { return test->plan < first_tests_end_; });
  Strings causes(tests.size());
  evaluator_.for_each(activity, tests.size(), [&](size_t index) {
    try {
      work(*tests[index]);
    } catch (const std::runtime_error& error) {
      if (faults == nullptr) throw;
      causes[index] = error.what();
      tests[index]->plan = nullptr;
    }
  });
  if (faults == nullptr) return;
  std::erase(causes, "");
  *faults = std::move(causes);
  for (std::vector<TestCase>* list : {&tests_, &supporting_tests_})
    std::erase_if(*list, [](const TestCase& test) { return test.plan == nullptr; });
}

std::vector<TestCase*> TestMaker::in_order() {
  std::vector<TestCase*> tests;
  for (std::vector<TestCase>* list : {&tests_, &supporting_tests_}) {
    for (TestCase& test : *list) tests.push_back(&test);
  }
  std::ranges::sort(tests, [](const TestCase* a, const TestCase* b) { return a->plan < b->plan; });
  return tests;
}

size_t TestMaker::make_first() {
  size_t count = 1;
  while (count < tests_.size() && tests_[count].is_example && tests_[count - 1].is_example) ++count;
  const PlannedTest* end = tests_.at(count - 1).plan + 1;
  std::vector<TestCase*> first = in_order();
  std::erase_if(first, [&](const TestCase* test) { return test->plan >= end; });
  for_each_test(first, "making inputs", nullptr, [&](TestCase& test) { inputs_.make(test, 0); });
  regenerate_duplicates(first);
  std::erase_if(first, [&](const TestCase* test) {
    return test->plan < tests_.front().plan && !needs_answer_unless_chosen(problem_, *test->plan);
  });
  get_answers(first, nullptr);
  spread_answers(first);
  first_tests_end_ = end;
  return count;
}

void TestMaker::add_inputs(Strings* faults) {
  for_each_test(in_order(), "making inputs", faults, [&](TestCase& test) { inputs_.make(test, 0); });
  regenerate_duplicates(in_order());
}

void TestMaker::make_different(TestCase& test, InputsByEntry& earlier) {
  constexpr uint64_t kAttempts = 4;
  for (uint64_t attempt = 1;
       !earlier.emplace(entry_of(*test.plan), test.input.digest().hash).second && attempt <= kAttempts;
       ++attempt)
    inputs_.make(test, attempt);
}

void TestMaker::regenerate_duplicates(const std::vector<TestCase*>& tests) {
  evaluator_.cores.run_once([&] {
    for (TestCase* test : tests) {
      if (entry_of(*test->plan) != nullptr && test->plan >= first_tests_end_)
        make_different(*test, first_inputs_);
    }
  });
}

void TestMaker::add_answers(Strings* faults) {
  std::erase_if(supporting_tests_,
                [&](const TestCase& test) { return !needs_answer_unless_chosen(problem_, *test.plan); });
  get_answers(in_order(), faults);
  spread_answers(in_order());
}

void TestMaker::get_answers(const std::vector<TestCase*>& tests, Strings* faults) {
  for_each_test(tests, "getting answers", faults, [&](TestCase& test) {
    add_answer(test);
    check_promise(test);
  });
}

void TestMaker::spread_answers(const std::vector<TestCase*>& tests) {
  evaluator_.cores.run_once([&] {
    for (TestCase* test : tests) {
      if (test->plan < first_tests_end_ || !AnswerSpreader::applies_to(problem_, *test->plan)) continue;
      AnswerSpreader& spreader =
          spreaders_.try_emplace(entry_of(*test->plan), prepared_, inputs_, store_).first->second;
      const std::string planned_input = test->input.digest().hash;
      if (std::optional<TestData> other = spreader.replacement(*test))
        inputs_.set_input(*test, std::move(*other));
      make_different(*test, final_inputs_);
      if (test->input.digest().hash != planned_input) add_answer(*test);
      spreader.record(*test);
    }
  });
}

// Throws UserError if the test's answer breaks what the problem promises about every answer.
void TestMaker::check_promise(const TestCase& test) const {
  if (problem_.promise && !problem_.promise->holds(test.answer.blob()))
    throw UserError(problem_.promise->where(), fmt::format("{} is not a valid test, as its answer breaks {}",
                                                           test.name, problem_.promise->quoted()));
}

// Sets a test's answer, from what the problem states or from a run of the reference. If there are both, the
// reference has to agree with the stated answer.
void TestMaker::add_answer(TestCase& test) {
  const bool stated = test.plan->states_answer();
  Location where;
  if (const auto* written = std::get_if<WrittenTest>(&test.plan->source)) {
    test.answer = store_.keep(written->output.value_or(""));
    where = stated ? written->output_start : written->input_start;
  } else if (const auto* scripted = std::get_if<ScriptedTest>(&test.plan->source)) {
    if (scripted->answer) test.answer = store_.keep(decoded(*scripted->answer));
    if (test.has_generated_answer) return;
    if (scripted->bapctools && scripted->bapctools->must_write_answer) {
      throw JudgeError(
          fmt::format("{} has no answer: its generator wrote no {}.ans, and no 'solution' gives one",
                      test.name, kBapctoolsTestName));
    }
  } else if (stated) {
    where = {std::get<StoredTest>(test.plan->source).answer.value()};
    test.answer = read_answer(store_, where.file);
  }
  if (stated && may_be_literal(problem_)) {
    if (const auto text = literal_to_output(*problem_.function(), test.answer.blob()))
      test.answer = store_.keep(*text);
  }
  const ProblemPrograms& programs = prepared_.programs;
  const bool is_final = problem_.conventions.tests_are_final;
  if (test.plan->solver) {
    test.answer = reference_output(store_, programs.solvers.at(test.plan->solver->path).value(), test);
    return;
  }
  if (!programs.reference || (is_final && (stated || problem_.reference_is_accepted_solution))) return;
  const ProblemProgram& reference = *programs.reference;
  const auto require_full_credit = [&](const auto& result) {
    if (result.credit < 1)
      throw JudgeError(fmt::format("{} contradicts {} ({}): {}", reference.title(), test.name, where.text(),
                                   result.message));
  };
  if (!problem_.is_conversation()) {
    if (stated && problem_.reference_may_be_slow && !answers_quickly(reference, test)) return;
    // The reference's output becomes the answer, because a stated answer may be rounded.
    const TestData stated_answer = std::exchange(test.answer, reference_output(store_, reference, test));
    if (stated) require_full_credit(prepared_.check(test.load(), stated_answer.blob(), test.answer.blob()));
  } else if (is_final && programs.interactor) {
    test.answer = remembered_answer(store_, reference.key() + programs.interactor->key(), test,
                                    [&] { return conversation_answer(prepared_, test.load(), test.name); });
  } else if (!is_final && test.is_example) {
    require_full_credit(run_test(prepared_, reference.invocation(), test.load(), test.answer.blob()));
  }
}

}  // namespace judge

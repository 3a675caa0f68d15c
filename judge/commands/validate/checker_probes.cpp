// The check `checker`. It verifies that the checker accepts the right answers, and that it rejects
// deliberately broken outputs, called probes, without crashing. For an interactive problem, a stand-in
// solution sends each probe to the interactor or manager. To add a probe, add an entry to kProbes.

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/validate/checks.h"
#include "judge/core/evaluator/excerpt.h"
#include "judge/core/evaluator/test_run.h"
#include "judge/core/prepare/test_maker.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr size_t kProbeLines = 6;

// One way of turning a right output into a broken one.
struct Probe {
  enum class Kind {
    // The output is junk, and deserves not even partial credit.
    worthless,
    // The output is a prefix of the right output, which some problems allow.
    prefix,
    // The output is the right one with a change, and should not get full credit.
    altered,
  };

  const char* name;
  std::string (*make)(const std::string& answer);
  Kind kind = Kind::altered;
  // How serious it is if the checker accepts the output. It is empty if the output might be right, and then
  // the probe tests only that the checker does not crash.
  std::optional<Severity> if_accepted = Severity::error;
};

std::string cut_before_word(std::string_view text, size_t at) {
  while (at > 0 && !is_space(text[at - 1])) --at;
  return std::string(text.substr(0, at));
}

// Replaces every number in the answer, except a first word, with `number`. If that changes nothing, the
// result is just `number`.
std::string with_numbers(const std::string& answer, std::string_view number) {
  std::string text;
  for (size_t at = 0; at < answer.size();) {
    size_t end = at;
    while (end < answer.size() && !is_space(answer[end])) ++end;
    const std::string_view word = std::string_view(answer).substr(at, end - at);
    // The first word is kept. It is often a count or a total, and a wrong one would stop the checker before
    // it reads the other numbers.
    text.append(at > 0 && parse_decimal(word) ? number : word).append(answer, end, 1);
    at = end + 1;
  }
  return text == answer ? std::string(number) + "\n" : text;
}

using Answer = const std::string&;
const std::vector<Probe> kProbes{
    {"an empty output", [](Answer) { return std::string(); }, Probe::Kind::worthless},
    {"the first half of the answer",
     [](Answer answer) { return cut_before_word(trim(answer), trim(answer).size() / 2); },
     Probe::Kind::prefix},
    {"the answer without its last word",
     [](Answer answer) { return cut_before_word(trim(answer), trim(answer).size()); }, Probe::Kind::prefix},
    {"junk text", [](Answer) { return std::string("%s ?junk {[( -- \"\n\n#1.2.3 0x\n"); },
     Probe::Kind::worthless},
    {"binary junk", [](Answer) { return std::string("\xff\xfe\0\x01\x80\x1b[0m\xc3(\n", 12); },
     Probe::Kind::worthless},
    {"one endless word", [](Answer) { return std::string(size_t{1} << 20U, '?'); }, Probe::Kind::worthless},
    {"the answer with junk after it", [](Answer answer) { return answer + "\n?junk\n"; },
     Probe::Kind::altered, Severity::warning},
    {"'nan' for the answer's numbers", [](Answer answer) { return with_numbers(answer, "nan"); }},
    {"numbers far out of range", [](Answer answer) { return with_numbers(answer, "-2000000011"); },
     Probe::Kind::altered, std::nullopt},
    {"numbers beyond 64 bits", [](Answer answer) { return with_numbers(answer, std::string(30, '9')); },
     Probe::Kind::altered, std::nullopt}};

// Picks a few tests spread over all sizes, leaving out those that are too large to probe quickly.
std::vector<const TestCase*> sample_of(const Validation& validation) {
  constexpr size_t kSampleSize = 8;
  std::vector<const TestCase*> tests;
  for (const size_t test : by_size(validation.tests)) tests.push_back(&validation.tests[test]);
  while (tests.size() > 1 && tests.back()->input.size() + tests.back()->answer.size() > mib(1).bytes)
    tests.pop_back();
  if (tests.size() <= kSampleSize) return tests;
  std::vector<const TestCase*> sample;
  sample.reserve(kSampleSize);
  for (size_t i = 0; i < kSampleSize; ++i)
    sample.push_back(tests[i * (tests.size() - 1) / (kSampleSize - 1)]);
  return sample;
}

std::shared_ptr<const Evidence> evidence_of(const TestCase& test, std::string_view output) {
  return std::make_shared<Evidence>(Evidence{excerpt_of_start(test.input.text(), kProbeLines),
                                             excerpt_of_start(test.answer.text(), kProbeLines),
                                             excerpt_of_start(output, kProbeLines)});
}

Finding crash_finding(const Probe& probe, const TestCase& test, const JudgeError& error) {
  return {Severity::error, fmt::format("given {} on {}, {}", probe.name, test.name, error.what()),
          "Check every value that is read from a solution: a crash makes its wrong answer a judge error."};
}

// Returns a right output for the test. In a package with a custom checker, the answer file may hold any data
// that the checker needs, so the reference's output is used instead.
std::string right_output(const Validation& validation, const TestCase& test) {
  const ProblemPrograms& programs = validation.programs;
  if (!validation.problem.reference_is_accepted_solution || programs.checkers.empty())
    return test.answer.text();
  try {
    TestStore store(validation.evaluator.cache, validation.evaluator.workspace);
    return reference_output(store, *programs.reference, test).text();
  } catch (const JudgeError&) {
    return test.answer.text();
  }
}

// Gives the probe's output to the checker on a sample of the tests. Returns a finding if the checker accepts
// it or crashes.
std::optional<Finding> probe_checker(const Validation& validation, const Probe& probe) {
  const bool is_prefix = probe.kind == Probe::Kind::prefix;
  for (const TestCase* test : sample_of(validation)) {
    const std::string answer = test->answer.text();
    const std::string right = right_output(validation, *test);
    const std::string output = probe.make(right);
    if (lower_case(trim(output)) == lower_case(trim(right)) || (is_prefix && output.empty())) continue;
    try {
      const CheckerResult checked = validation.prepared.check(test->load(), answer, output);
      const bool passes =
          probe.kind == Probe::Kind::worthless ? checked.accepted && checked.credit > 0 : checked.credit == 1;
      const auto accepts_prefixes = [](const ProgramFile& checker) { return checker.accepts_prefixes; };
      const std::vector<ProgramFile>& checkers = validation.problem.checkers;
      if (!passes || !probe.if_accepted || (is_prefix && std::ranges::any_of(checkers, accepts_prefixes)))
        continue;
      // A package has no way to declare that a prefix of a right output can be right, so this is only a
      // warning there.
      const bool may_be_right = is_prefix && validation.problem.conventions.tests_are_final;
      std::string message = fmt::format("the checker accepts {} on {}", probe.name, test->name);
      if (checked.credit < 1) message += fmt::format(", with {:.4g}% of the credit", 100 * checked.credit);
      const char* advice =
          is_prefix && !may_be_right
              ? "Have it read the whole output. If the start of a right output can be right too, give the "
                "checker 'prefixes: true'."
              : "Have it read the whole output, and reject whatever is missing, malformed or left over.";
      return Finding{may_be_right ? Severity::warning : *probe.if_accepted, message, advice, std::nullopt,
                     evidence_of(*test, output)};
    } catch (const JudgeError& error) {
      Finding finding = crash_finding(probe, *test, error);
      finding.evidence = evidence_of(*test, output);
      return finding;
    }
  }
  return std::nullopt;
}

std::string_view interactor_noun(const Validation& validation) {
  return validation.problem.communication() != nullptr ? "manager" : "interactor";
}

// Has the stand-in solution send the probe's output on a sample of the tests. On some tests a solution may
// need to write nothing at all, so it is a finding only if every test accepts the output.
std::optional<Finding> probe_interactor(const Validation& validation, const Probe& probe, Invocation parrot) {
  parrot.files["speech"] = probe.make("");
  bool always_accepted = true;
  for (const TestCase* test : sample_of(validation)) {
    try {
      always_accepted &= run_test(validation.prepared, parrot, test->load(), test->answer.blob()).credit == 1;
    } catch (const JudgeError& error) {
      return crash_finding(probe, *test, error);
    }
  }
  if (!always_accepted || !probe.if_accepted) return std::nullopt;
  return Finding{
      *probe.if_accepted,
      fmt::format("the {} accepts {} on every test tried", interactor_noun(validation), probe.name),
      "Have it reject whatever is missing or malformed."};
}

// Builds data/parrot.cpp, the stand-in solution that writes out the contents of its file "speech".
Invocation build_parrot(Validation& validation) {
  const std::string source = read_file(share_folder() / "data/parrot.cpp", kMaxSourceSize);
  const Build build =
      validation.evaluator.build(sources_from_text(source, validation.evaluator.languages.named("cpp")));
  if (!build.program) throw JudgeError("the judge's own test program does not compile:\n" + build.message);
  return {build.program, solution_limits({})};
}

// Returns a finding for the first test whose own answer the checker rejects. For an interactive problem, it
// looks for the first test on which the interactor rejects the reference.
std::optional<Finding> first_rejected_answer(const Validation& validation) {
  const ProblemPrograms& programs = validation.programs;
  // If the answer files are not valid outputs, they cannot be tried here. The check `solutions` then shows
  // what the checker accepts.
  if (!validation.problem.conventions.answers_are_outputs &&
      (programs.interactor || !programs.checkers.empty()))
    return std::nullopt;
  if (programs.interactor && !programs.reference) return std::nullopt;
  std::vector<std::optional<Finding>> rejections(validation.tests.size());
  validation.evaluator.for_each("checking the answers", rejections.size(), [&](size_t index) {
    const TestCase& test = validation.tests[index];
    const std::string answer = test.answer.text();
    const char* advice = "One of the two is wrong: work this test out by hand.";
    if (programs.interactor) {
      const TestResult result =
          run_test(validation.prepared, programs.reference->invocation(), test.load(), answer);
      if (result.credit == 1) return;
      rejections[index] = {Severity::error,
                           fmt::format("the reference fails with the {} on {}: {}",
                                       interactor_noun(validation), test.name, result.message),
                           advice, std::nullopt, result.evidence};
    } else if (const CheckerResult checked = validation.prepared.check(test.load(), answer, answer);
               checked.credit < 1) {
      rejections[index] = {
          Severity::error,
          fmt::format("the checker does not accept the answer of {}: {}", test.name, checked.message), advice,
          std::nullopt, evidence_of(test, answer)};
    }
  });
  const auto found =
      std::ranges::find_if(rejections, [](const auto& rejection) { return rejection.has_value(); });
  return found == rejections.end() ? std::nullopt : *found;
}

// Says what the check has established, if it found nothing wrong.
std::string checker_summary(const Validation& validation) {
  const ProblemPrograms& programs = validation.programs;
  const bool answers_are_outputs = validation.problem.conventions.answers_are_outputs;
  if (!validation.problem.is_conversation()) {
    const bool tried_answers = answers_are_outputs || programs.checkers.empty();
    return fmt::format("{}rejects empty, truncated and junk output",
                       tried_answers ? "accepts every answer; " : "");
  }
  if (!programs.interactor) return "rejects empty and junk output";
  if (programs.reference && answers_are_outputs)
    return fmt::format("the {} accepts the reference; rejects silence and junk", interactor_noun(validation));
  return fmt::format("the {} rejects silence and junk", interactor_noun(validation));
}

}  // namespace

void check_checker(Validation& validation, Check& check) {
  const bool interactive = validation.problem.is_conversation();
  if (std::optional<Finding> rejection = first_rejected_answer(validation))
    check.findings.push_back(std::move(*rejection));
  std::vector<const Probe*> probes;
  // An interactive problem has no answer to start from, so several probes make the same output. Each output
  // is tried once.
  std::set<std::string> distinct_outputs;
  for (const Probe& probe : kProbes) {
    if (!interactive || distinct_outputs.insert(probe.make("")).second) probes.push_back(&probe);
  }
  const Invocation parrot = interactive ? build_parrot(validation) : Invocation();
  std::vector<std::optional<Finding>> findings(probes.size());
  validation.evaluator.for_each("probing the checker", probes.size(), [&](size_t index) {
    findings[index] = interactive ? probe_interactor(validation, *probes[index], parrot)
                                  : probe_checker(validation, *probes[index]);
  });
  for (std::optional<Finding>& finding : findings) {
    if (finding) check.findings.push_back(std::move(*finding));
  }
  if (check.findings.empty()) check.summary = checker_summary(validation);
}

}  // namespace judge

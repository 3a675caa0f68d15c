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

// An output that is made from the right one.
struct Probe {
  const char* name;
  std::string (*make)(const std::string& answer);
  // What it is to accept it; nothing, if it might be right.
  std::optional<Severity> if_accepted = Severity::error;
  bool is_prefix = false;     // of the right one
  bool is_worthless = false;  // so that it deserves no partial credit either
};

std::string cut_before_word(std::string_view text, size_t at) {
  while (at > 0 && !is_space(text[at - 1])) --at;
  return std::string(text.substr(0, at));
}

std::string with_numbers(const std::string& answer, std::string_view number) {
  std::string text;
  for (size_t at = 0; at < answer.size();) {
    size_t end = at;
    while (end < answer.size() && !is_space(answer[end])) ++end;
    const std::string_view word = std::string_view(answer).substr(at, end - at);
    // The first is often a count or a total, which would keep the checker from reading the others.
    text.append(at > 0 && parse_decimal(word) ? number : word).append(answer, end, 1);
    at = end + 1;
  }
  return text == answer ? std::string(number) + "\n" : text;
}

using Answer = const std::string&;
const std::vector<Probe> kProbes{
    {"an empty output", [](Answer) { return std::string(); }, Severity::error, false, true},
    {"the first half of the answer",
     [](Answer answer) { return cut_before_word(trim(answer), trim(answer).size() / 2); }, Severity::error,
     true},
    {"the answer without its last word",
     [](Answer answer) { return cut_before_word(trim(answer), trim(answer).size()); }, Severity::error, true},
    {"junk text", [](Answer) { return std::string("%s ?junk {[( -- \"\n\n#1.2.3 0x\n"); }, Severity::error,
     false, true},
    {"binary junk", [](Answer) { return std::string("\xff\xfe\0\x01\x80\x1b[0m\xc3(\n", 12); },
     Severity::error, false, true},
    {"one endless word", [](Answer) { return std::string(size_t{1} << 20U, '?'); }, Severity::error, false,
     true},
    {"the answer with junk after it", [](Answer answer) { return answer + "\n?junk\n"; }, Severity::warning},
    {"'nan' for the answer's numbers", [](Answer answer) { return with_numbers(answer, "nan"); }},
    {"numbers far out of range", [](Answer answer) { return with_numbers(answer, "-2000000011"); },
     std::nullopt},
    {"numbers beyond 64 bits", [](Answer answer) { return with_numbers(answer, std::string(30, '9')); },
     std::nullopt}};

// Tests of all sizes, which are not so large that probing takes long.
std::vector<const TestCase*> sample_of(const Validation& validation) {
  constexpr size_t kSample = 8;
  std::vector<const TestCase*> tests;
  for (const size_t test : by_size(validation.tests)) tests.push_back(&validation.tests[test]);
  while (tests.size() > 1 && tests.back()->input.size() + tests.back()->answer.size() > mib(1).bytes)
    tests.pop_back();
  if (tests.size() <= kSample) return tests;
  std::vector<const TestCase*> sample;
  sample.reserve(kSample);
  for (size_t i = 0; i < kSample; ++i) sample.push_back(tests[i * (tests.size() - 1) / (kSample - 1)]);
  return sample;
}

std::shared_ptr<const Evidence> evidence_of(const TestCase& test, std::string_view output) {
  return std::make_shared<Evidence>(Evidence{excerpt_of_start(test.input.text(), kProbeLines),
                                             excerpt_of_start(test.answer.text(), kProbeLines),
                                             excerpt_of_start(output, kProbeLines)});
}

Finding crash(const Probe& probe, const TestCase& test, const JudgeError& error) {
  return {Severity::error, fmt::format("given {} on {}, {}", probe.name, test.name, error.what()),
          "Check every value that is read from a solution: a crash makes its wrong answer a judge error."};
}

// A package's answer file need only be what its checker wants, so there the reference is asked.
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

std::optional<Finding> probe_checker(const Validation& validation, const Probe& probe) {
  for (const TestCase* test : sample_of(validation)) {
    const std::string answer = test->answer.text();
    const std::string right = right_output(validation, *test);
    const std::string output = probe.make(right);
    if (lower_case(trim(output)) == lower_case(trim(right)) || (probe.is_prefix && output.empty())) continue;
    try {
      const CheckerResult checked = validation.prepared.check(test->load(), answer, output);
      const bool passes = probe.is_worthless ? checked.accepted && checked.credit > 0 : checked.credit == 1;
      const auto accepts_prefixes = [](const ProgramFile& checker) { return checker.accepts_prefixes; };
      const std::vector<ProgramFile>& checkers = validation.problem.checkers;
      if (!passes || !probe.if_accepted ||
          (probe.is_prefix && std::ranges::any_of(checkers, accepts_prefixes)))
        continue;
      // A package has no way to say that such an output can be right.
      const bool may_be_right = probe.is_prefix && validation.problem.conventions.tests_are_final;
      return Finding{
          may_be_right ? Severity::warning : *probe.if_accepted,
          fmt::format(
              "the checker accepts {} on {}{}", probe.name, test->name,
              checked.credit < 1 ? fmt::format(", with {:.4g}% of the credit", 100 * checked.credit) : ""),
          probe.is_prefix && !may_be_right
              ? "Have it read the whole output. If the start of a right output can be right too, give the "
                "checker 'prefixes: true'."
              : "Have it read the whole output, and reject whatever is missing, malformed or left over.",
          std::nullopt, evidence_of(*test, output)};
    } catch (const JudgeError& error) {
      Finding finding = crash(probe, *test, error);
      finding.evidence = evidence_of(*test, output);
      return finding;
    }
  }
  return std::nullopt;
}

std::string_view partner_of(const Validation& validation) {
  return validation.problem.communication() != nullptr ? "manager" : "interactor";
}

// On a single test a solution may need to say nothing at all, so only accepting it on all of them is a fault.
std::optional<Finding> probe_interactor(const Validation& validation, const Probe& probe, Invocation parrot) {
  parrot.files["speech"] = probe.make("");
  bool always_accepted = true;
  for (const TestCase* test : sample_of(validation)) {
    try {
      always_accepted &= run_test(validation.prepared, parrot, test->load(), test->answer.blob()).credit == 1;
    } catch (const JudgeError& error) {
      return crash(probe, *test, error);
    }
  }
  if (!always_accepted || !probe.if_accepted) return std::nullopt;
  return Finding{*probe.if_accepted,
                 fmt::format("the {} accepts {} on every test tried", partner_of(validation), probe.name),
                 "Have it reject whatever is missing or malformed."};
}

Invocation parrot_call(Validation& validation) {
  const std::string source = read_file(share_folder() / "data/parrot.cpp", kMaxSourceSize);
  const Build build =
      validation.evaluator.build(sources_from_text(source, validation.evaluator.languages.named("cpp")));
  if (!build.program) throw JudgeError("the judge's own test program does not compile:\n" + build.message);
  return {build.program, solution_limits({})};
}

// The answers, or for an interactive problem the reference's conversations.
std::optional<Finding> first_refusal(const Validation& validation) {
  const ProblemPrograms& programs = validation.programs;
  // For these, the check of the solutions shows what the checker accepts.
  if (!validation.problem.conventions.answers_are_outputs &&
      (programs.interactor || !programs.checkers.empty()))
    return std::nullopt;
  if (programs.interactor && !programs.reference) return std::nullopt;
  std::vector<std::optional<Finding>> refusals(validation.tests.size());
  validation.evaluator.for_each("checking the answers", refusals.size(), [&](size_t index) {
    const TestCase& test = validation.tests[index];
    const std::string answer = test.answer.text();
    const char* advice = "One of the two is wrong: work this test out by hand.";
    if (programs.interactor) {
      const TestResult result =
          run_test(validation.prepared, programs.reference->invocation(), test.load(), answer);
      if (result.credit == 1) return;
      refusals[index] = {Severity::error,
                         fmt::format("the reference fails with the {} on {}: {}", partner_of(validation),
                                     test.name, result.message),
                         advice, std::nullopt, result.evidence};
    } else if (const CheckerResult checked = validation.prepared.check(test.load(), answer, answer);
               checked.credit < 1) {
      refusals[index] = {
          Severity::error,
          fmt::format("the checker does not accept the answer of {}: {}", test.name, checked.message), advice,
          std::nullopt, evidence_of(test, answer)};
    }
  });
  const auto found = std::ranges::find_if(refusals, [](const auto& refusal) { return refusal.has_value(); });
  return found == refusals.end() ? std::nullopt : *found;
}

}  // namespace

void check_checker(Validation& validation, Check& check) {
  const bool interactive = validation.problem.is_conversation();
  if (std::optional<Finding> refusal = first_refusal(validation))
    check.findings.push_back(std::move(*refusal));
  std::vector<const Probe*> probes;
  std::set<std::string> speeches;
  for (const Probe& probe : kProbes) {
    if (!interactive || speeches.insert(probe.make("")).second) probes.push_back(&probe);
  }
  const Invocation parrot = interactive ? parrot_call(validation) : Invocation();
  std::vector<std::optional<Finding>> findings(probes.size());
  validation.evaluator.for_each("probing the checker", probes.size(), [&](size_t index) {
    findings[index] = interactive ? probe_interactor(validation, *probes[index], parrot)
                                  : probe_checker(validation, *probes[index]);
  });
  for (std::optional<Finding>& finding : findings) {
    if (finding) check.findings.push_back(std::move(*finding));
  }
  if (!check.findings.empty()) return;
  const bool tried = validation.problem.conventions.answers_are_outputs ||
                     (!interactive && validation.programs.checkers.empty());
  check.summary =
      !interactive
          ? fmt::format("{}rejects empty, truncated and junk output", tried ? "accepts every answer; " : "")
      : !validation.programs.interactor ? "rejects empty and junk output"
      : validation.programs.reference && tried
          ? fmt::format("the {} accepts the reference; rejects silence and junk", partner_of(validation))
          : fmt::format("the {} rejects silence and junk", partner_of(validation));
}

}  // namespace judge

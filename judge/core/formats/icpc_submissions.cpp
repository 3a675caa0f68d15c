// Reads the solutions in an ICPC package's submissions/, and the results that they should get.
//
// Each standard folder, such as accepted/ or wrong_answer/, has a rule that says which verdicts are permitted
// on every test and which are required on at least one. submissions.yaml can change those rules and add
// others, for the solutions that match a pattern. Outside the four classic folders, DOMjudge's
// @EXPECTED_RESULTS@ tags count too.

#include <fmt/core.h>

#include "judge/core/formats/expected_results.h"
#include "judge/core/formats/glob.h"
#include "judge/core/formats/icpc.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/sources.h"

namespace judge::icpc {
namespace {

using Pace = Timing::Pace;

// Returns the verdicts for a space-separated list of the format's codes AC, WA, TLE and RTE.
Verdicts verdicts_of(std::string_view codes) {
  Verdicts verdicts;
  for (const std::string& code : words_of(codes)) {
    if (code == "AC") {
      verdicts.insert(Verdict::accepted);
    } else if (code == "WA") {
      verdicts.insert(Verdict::wrong_answer);
    } else if (code == "RTE") {
      verdicts.insert(kCrashes.begin(), kCrashes.end());
    } else {
      verdicts.insert(Verdict::time_limit);
    }
  }
  return verdicts;
}

Verdicts read_verdicts(const Yaml& list) {
  Strings codes;
  for (const std::string& code : list.texts())
    codes.push_back(Yaml{.where = list.where, .scalar = code}.one_of("verdict", {"AC", "WA", "TLE", "RTE"}));
  if (codes.empty()) list.fail("expected at least one verdict");
  return verdicts_of(join(codes, " "));
}

// A requirement on a solution's results, from its folder or from submissions.yaml.
struct SubmissionRule {
  Expectation expected;
  // Whether the solution's time is used to check or derive the time limit.
  bool affects_time_limit = true;
};

// Returns the format's rule for a folder of submissions/, or nullopt if the folder is not a standard one. The
// legacy format permits more verdicts than 2025-09, and uses fewer folders for the time limit.
std::optional<SubmissionRule> rule_of_folder(const std::string& folder, bool modern) {
  const auto rule = [](std::string_view permitted, std::string_view required,
                       bool affects_time_limit = true) {
    return SubmissionRule{{.permitted = verdicts_of(permitted), .required = verdicts_of(required)},
                          affects_time_limit};
  };
  if (folder == "accepted") return rule("AC", "");
  if (folder == "wrong_answer") return rule("AC WA", "WA", modern);
  if (folder == "time_limit_exceeded") {
    SubmissionRule slow = rule(modern ? "AC TLE" : "AC WA TLE", "TLE");
    // A judge of the legacy format stops at the first TLE, so later tests do not count.
    slow.expected.ends_at_required = !modern;
    return slow;
  }
  if (folder == "run_time_error") return rule(modern ? "AC RTE" : "", "RTE", modern);
  if (folder == "rejected") return rule("", "WA TLE RTE");
  if (folder == "brute_force") return rule("AC TLE RTE", "TLE RTE");
  if (folder == "partially_accepted") return SubmissionRule{{.partial = true}};
  return std::nullopt;
}

// Returns the verdicts that best describe an expectation.
const Verdicts& main_verdicts(const Expectation& expected) {
  if (!expected.overall.empty()) return expected.overall;
  return expected.required.empty() ? expected.permitted : expected.required;
}

// Summarises a solution's expectations for reports, by the last one that is about all tests.
std::string summarize_expectations(const std::vector<Expectation>& expectations) {
  std::string summary = "mixed";
  for (const Expectation& expected : expectations) {
    Verdicts verdicts = main_verdicts(expected);
    // To the format, RTE includes MLE and OLE, so the summary does not list them separately.
    if (verdicts != kRejections && verdicts.contains(Verdict::runtime_error))
      std::erase_if(verdicts, [](Verdict verdict) {
        return verdict != Verdict::runtime_error && kCrashes.contains(verdict);
      });
    if (!verdicts.empty() && !expected.scope.names) summary = to_text(verdicts);
    if (expected.partial) summary = "partial";
  }
  return summary;
}

// One top-level entry of submissions.yaml: a pattern for solutions, and the rules for the solutions that
// match.
struct SubmissionsEntry {
  Yaml pattern;
  Glob glob;
  const Yaml* keys;
  // The rule that applies to all tests.
  std::optional<SubmissionRule> general_rule;
  // The rules that apply only to the tests that match another pattern.
  std::vector<SubmissionRule> scoped_rules;
  // Whether any solution has matched the pattern.
  bool used = false;
};

// Adds the programs in submissions/ to the problem, each with the rules that apply to it.
class SubmissionReader {
 public:
  explicit SubmissionReader(const IcpcContext& context)
      : context_(context), files_(context.files), problem_(context.problem) {}

  void read() {
    if (const Yaml* table = files_.yaml("submissions/submissions.yaml")) {
      for (const YamlEntry& entry : table->entries()) add_entry(entry.key, *table->find(entry.key.scalar));
    }
    entry_points_ = files_.yaml("submissions.json");
    for (const std::string& folder : files_.names("submissions")) {
      // A file directly in submissions/ is a solution too.
      if (!files_.folder(fs::path("submissions") / folder) && folder != "submissions.yaml" &&
          !folder.ends_with(".md") && !is_header(folder))
        add_solution("", folder);
      for (const std::string& name : files_.names(fs::path("submissions") / folder)) {
        if (!is_header(name)) add_solution(folder, fmt::format("{}/{}", folder, name));
      }
    }
    for (const SubmissionsEntry& entry : entries_) {
      if (!entry.used && !changed_folders_.contains(entry.pattern.scalar))
        problem_.skipped_checks.push_back(fmt::format(
            "{}: no solution matches {}", entry.pattern.where.text(), quote(entry.pattern.scalar)));
    }
  }

 private:
  // Counts attempts to match a pattern, so that a hostile submissions.yaml cannot keep the judge busy for
  // long.
  void count_matches(size_t matches, const Location& where) {
    constexpr size_t kMaxMatches = 20'000'000;
    matches_ += matches;
    if (matches_ > kMaxMatches)
      throw UserError(where, "there are too many patterns to try on every test and solution");
  }

  // Applies the keys of a mapping in submissions.yaml to the rule. Returns whether the rule then requires
  // anything.
  bool read_rule(const Yaml& keys, SubmissionRule& rule) const {
    Expectation& expected = rule.expected;
    if (const Yaml* permitted = value_of(&keys, "permitted")) expected.permitted = read_verdicts(*permitted);
    if (const Yaml* required = value_of(&keys, "required")) expected.required = read_verdicts(*required);
    if (const Yaml* message = value_of(&keys, "message")) expected.message = message->text();
    if (const Yaml* score = value_of(&keys, "score")) {
      if (!context_.scoring) score->fail("only a scoring problem has scores");
      if (!score->is_scalar() && score->items().size() != 2)
        score->fail("expected a score, or a list of the minimum and the maximum");
      const auto end = [&](size_t index) {
        return read_number(score->is_scalar() ? *score : score->children[index], -1e15, 1e15);
      };
      expected.score = {end(0), end(1)};
    }
    if (const Yaml* use = value_of(&keys, "use_for_time_limit")) {
      const std::string use_mode = Yaml{.where = use->where, .scalar = lower_case(use->text())}.one_of(
          "value", {"true", "false", "lower", "upper"});
      rule.affects_time_limit = use_mode != "false";
      // With `lower`, the solution's time is a lower bound for the time limit, so it must not get TLE. With
      // `upper`, its time is an upper bound, so it must get TLE.
      if (use_mode == "lower" && expected.permitted.empty()) expected.permitted = verdicts_of("AC WA RTE");
      if (use_mode == "lower") expected.permitted.erase(Verdict::time_limit);
      if (use_mode == "upper") expected.required = {Verdict::time_limit};
    }
    return !expected.permitted.empty() || !expected.required.empty() || !expected.message.empty() ||
           expected.score || expected.partial;
  }

  // Reads a rule that applies only to the tests and groups that match a pattern.
  SubmissionRule read_scoped_rule(const Yaml& pattern, const Yaml& keys) {
    const Glob glob(pattern);
    count_matches(glob.size() * problem_.tests.size(), pattern.where);
    std::set<std::string> names;
    for (const PlannedTest& test : problem_.tests) {
      if (glob.matches_it_or_a_parent(test.name)) names.insert(test.name);
    }
    if (names.empty())
      problem_.skipped_checks.push_back(
          fmt::format("{}: no test matches {}", pattern.where.text(), quote(pattern.scalar)));
    SubmissionRule rule{
        {.scope = {std::make_shared<const std::set<std::string>>(std::move(names)), pattern.scalar}}};
    for (const Group& group : problem_.groups) {
      if (!group.name.empty() && glob.matches(group.name)) rule.expected.groups.insert(group.name);
    }
    read_rule(keys, rule);
    if (rule.expected.score && rule.expected.groups.empty())
      pattern.fail("a 'score' applies to a group, but this pattern matches no group");
    return rule;
  }

  // Reads one top-level entry. Any unknown key whose value is a mapping is a pattern for tests.
  void add_entry(const Yaml& pattern, const Yaml& keys) {
    const Strings known_keys = words_of(
        "language entrypoint authors model_solution permitted required score message use_for_time_limit");
    SubmissionsEntry& entry = entries_.emplace_back(SubmissionsEntry{pattern, Glob(pattern), &keys});
    // A pattern that is exactly a standard folder's name changes that folder's rule. Any other pattern adds a
    // rule.
    const std::optional<SubmissionRule> folder_rule = rule_of_folder(pattern.scalar, context_.modern);
    if (folder_rule) changed_folders_.insert(pattern.scalar);
    if (SubmissionRule rule = folder_rule.value_or(SubmissionRule()); read_rule(keys, rule))
      entry.general_rule = std::move(rule);
    for (const auto& [key, value] : keys.entries()) {
      if (has_item(known_keys, key.scalar)) continue;
      if (value.is_mapping()) {
        entry.scoped_rules.push_back(read_scoped_rule(key, value));
      } else {
        problem_.skipped_checks.push_back(fmt::format("{}: the unknown key {} is ignored; {}",
                                                      key.where.text(), quote(key.scalar),
                                                      suggestion(key.scalar, known_keys)));
      }
    }
  }

  // Adds the rule's expectation to the solution, with what the rule implies about the time limit.
  static void apply(const SubmissionRule& rule, KnownSolution& known) {
    const Expectation& expected = known.expectations.emplace_back(rule.expected);
    const bool may_be_slow = expected.permitted.empty() || expected.permitted.contains(Verdict::time_limit);
    if (rule.affects_time_limit && !may_be_slow) known.timings.push_back({Pace::fast_enough, expected.scope});
    if (rule.affects_time_limit && expected.required == Verdicts{Verdict::time_limit})
      known.timings.push_back({Pace::too_slow, expected.scope});
    // A rule about every test, a score or a message can be checked only if all tests are run.
    known.runs_every_test |= (!expected.permitted.empty() && !expected.ends_at_required) || expected.score ||
                             !expected.message.empty();
  }

  void apply_entries(KnownSolution& known) {
    for (SubmissionsEntry& entry : entries_) {
      constexpr size_t kCostOfScopedRule = 100;
      count_matches(entry.glob.size() + entry.scoped_rules.size() * kCostOfScopedRule, entry.keys->where);
      if (!entry.glob.matches_it_or_a_parent(known.name)) continue;
      entry.used = true;
      if (const Yaml* language = value_of(entry.keys, "language")) known.file.language = language->text();
      if (const Yaml* start = value_of(entry.keys, "entrypoint")) known.file.entry = start->text();
      if (const Yaml* model = value_of(entry.keys, "model_solution")) known.is_model = model->boolean();
      if (entry.general_rule) apply(*entry.general_rule, known);
      for (const SubmissionRule& rule : entry.scoped_rules) apply(rule, known);
    }
  }

  // Adds one solution. `name` is its path from submissions/, and `folder` is the first part of that path, or
  // empty for a file directly in submissions/.
  void add_solution(const std::string& folder, const std::string& name) {
    constexpr size_t kMaxSolutions = 10'000;
    if (problem_.solutions.size() == kMaxSolutions)
      throw UserError({problem_.file}, fmt::format("there are more than {} solutions", kMaxSolutions));
    if (!files_.package->contains(files_.top / "submissions" / name))
      return problem_.skipped_checks.push_back(name + " is skipped: it leads out of the package");
    KnownSolution& known =
        problem_.solutions.emplace_back(KnownSolution{files_.program("submissions/" + name), name});
    mark_python_2(context_, known.file);
    for (const char* slash : {"", "/"}) {
      if (const Yaml* start =
              value_of(value_of(entry_points_, fmt::format("submissions/{}{}", name, slash)), "entry_point"))
        known.file.entry = start->text();
    }
    const std::optional<SubmissionRule> folder_rule = rule_of_folder(folder, context_.modern);
    if (folder_rule && !changed_folders_.contains(folder)) apply(*folder_rule, known);
    apply_entries(known);

    const bool is_classic_folder = folder == "accepted" || folder == "wrong_answer" ||
                                   folder == "time_limit_exceeded" || folder == "run_time_error";
    const std::optional<ResultsTag> tag =
        is_classic_folder ? std::nullopt : find_results_tag(files_, known.file.path);
    if (tag) {
      known.unsupported_reason = tag->unsupported_reason;
      if (!tag->verdicts.empty()) known.expectations.push_back({.overall = tag->verdicts});
    } else if (known.expectations.empty() && !verdicts_named(folder).empty()) {
      known.expectations.push_back({.overall = verdicts_named(folder)});
    } else if (known.expectations.empty()) {
      known.unsupported_reason = "nothing says which verdict it should get";
    }
    if (!known.expectations.empty()) known.expected = summarize_expectations(known.expectations);
  }

  const IcpcContext& context_;
  PackageFiles& files_;
  Problem& problem_;
  std::vector<SubmissionsEntry> entries_;
  // The standard folders whose rule submissions.yaml replaces.
  std::set<std::string> changed_folders_;
  // The contents of submissions.json, which DOMjudge uses for the entry points of solutions, or null.
  const Yaml* entry_points_ = nullptr;
  size_t matches_ = 0;
};

}  // namespace

void read_submissions(const IcpcContext& context) { SubmissionReader(context).read(); }

}  // namespace judge::icpc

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

Verdicts verdicts_of(std::string_view codes) {
  Verdicts verdicts;
  for (const std::string& code : words_of(codes))
    verdicts.merge(code == "RTE" ? Verdicts(kCrashes)
                                 : Verdicts{code == "AC"   ? Verdict::accepted
                                            : code == "WA" ? Verdict::wrong_answer
                                                           : Verdict::time_limit});
  return verdicts;
}

Verdicts read_verdicts(const Yaml& list) {
  Strings codes;
  for (const std::string& code : list.texts())
    codes.push_back(Yaml{.where = list.where, .scalar = code}.one_of("verdict", {"AC", "WA", "TLE", "RTE"}));
  if (codes.empty()) list.fail("expected at least one verdict");
  return verdicts_of(join(codes, " "));
}

struct SubmissionRule {
  Expectation expected;
  bool timed = true;  // it may bound the time limit
};

std::optional<SubmissionRule> rule_of_folder(const std::string& folder, bool modern) {
  const auto rule = [](std::string_view permitted, std::string_view required, bool timed = true) {
    return SubmissionRule{{.permitted = verdicts_of(permitted), .required = verdicts_of(required)}, timed};
  };
  if (folder == "accepted") return rule("AC", "");
  if (folder == "wrong_answer") return rule("AC WA", "WA", modern);
  if (folder == "time_limit_exceeded") {
    SubmissionRule slow = rule(modern ? "AC TLE" : "AC WA TLE", "TLE");
    // Judges of the legacy format stop there.
    slow.expected.ends_at_required = !modern;
    return slow;
  }
  if (folder == "run_time_error") return rule(modern ? "AC RTE" : "", "RTE", modern);
  if (folder == "rejected") return rule("", "WA TLE RTE");
  if (folder == "brute_force") return rule("AC TLE RTE", "TLE RTE");
  if (folder == "partially_accepted") return SubmissionRule{{.partial = true}};
  return std::nullopt;
}

std::string in_a_word(const std::vector<Expectation>& expectations) {
  std::string word = "mixed";
  for (const Expectation& expected : expectations) {
    Verdicts verdicts = !expected.overall.empty()    ? expected.overall
                        : !expected.required.empty() ? expected.required
                                                     : expected.permitted;
    if (verdicts != kRejections && verdicts.contains(Verdict::runtime_error))
      std::erase_if(verdicts, [](Verdict verdict) {
        return verdict != Verdict::runtime_error && kCrashes.contains(verdict);
      });
    if (!verdicts.empty() && !expected.scope.names) word = to_text(verdicts);
    if (expected.partial) word = "partial";
  }
  return word;
}

// One key of submissions.yaml.
struct Entry {
  Yaml pattern;
  Glob glob;
  const Yaml* keys;
  std::optional<SubmissionRule> own;  // on all tests
  std::vector<SubmissionRule> narrower;
  bool used = false;
};

class SubmissionReader {
 public:
  explicit SubmissionReader(const IcpcContext& reading)
      : reading_(reading), files_(reading.files), problem_(reading.problem) {}

  void read() {
    if (const Yaml* table = files_.yaml("submissions/submissions.yaml")) {
      for (const YamlEntry& entry : table->entries()) add_entry(entry.key, *table->find(entry.key.scalar));
    }
    entry_points_ = files_.yaml("submissions.json");
    for (const std::string& folder : files_.names("submissions")) {
      if (!files_.folder(fs::path("submissions") / folder) && folder != "submissions.yaml" &&
          !folder.ends_with(".md") && !is_header(folder))
        add_solution("", folder);
      for (const std::string& name : files_.names(fs::path("submissions") / folder)) {
        if (!is_header(name)) add_solution(folder, fmt::format("{}/{}", folder, name));
      }
    }
    for (const Entry& entry : entries_) {
      if (!entry.used && !changed_folders_.contains(entry.pattern.scalar))
        problem_.skipped_checks.push_back(fmt::format(
            "{}: no solution matches {}", entry.pattern.where.text(), quote(entry.pattern.scalar)));
    }
  }

 private:
  void charge(size_t matches, const Location& where) {
    constexpr size_t kMaxMatches = 20'000'000;
    if ((matches_ += matches) > kMaxMatches)
      throw UserError(where, "its patterns are too many to try on every test and solution");
  }

  // False if none of the keys is about results.
  bool read_rule(const Yaml& keys, SubmissionRule& rule) const {
    Expectation& expected = rule.expected;
    if (const Yaml* permitted = value_of(&keys, "permitted")) expected.permitted = read_verdicts(*permitted);
    if (const Yaml* required = value_of(&keys, "required")) expected.required = read_verdicts(*required);
    if (const Yaml* message = value_of(&keys, "message")) expected.message = message->text();
    if (const Yaml* score = value_of(&keys, "score")) {
      if (!reading_.scoring) score->fail("only a scoring problem has scores");
      if (!score->is_scalar() && score->items().size() != 2)
        score->fail("expected a score, or a list of the least and the most");
      const auto end = [&](size_t index) {
        return number_in(score->is_scalar() ? *score : score->children[index], -1e15, 1e15);
      };
      expected.score = {end(0), end(1)};
    }
    if (const Yaml* use = value_of(&keys, "use_for_time_limit")) {
      const std::string how = Yaml{.where = use->where, .scalar = lower_case(use->text())}.one_of(
          "value", {"true", "false", "lower", "upper"});
      rule.timed = how != "false";
      if (how == "lower" && expected.permitted.empty()) expected.permitted = verdicts_of("AC WA RTE");
      if (how == "lower") expected.permitted.erase(Verdict::time_limit);
      if (how == "upper") expected.required = {Verdict::time_limit};
    }
    return !expected.permitted.empty() || !expected.required.empty() || !expected.message.empty() ||
           expected.score || expected.partial;
  }

  SubmissionRule narrower_rule(const Yaml& pattern, const Yaml& keys) {
    const Glob glob(pattern);
    charge(glob.size() * problem_.tests.size(), pattern.where);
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
      pattern.fail("a 'score' is that of a group, and this matches none");
    return rule;
  }

  void add_entry(const Yaml& pattern, const Yaml& keys) {
    const Strings plain = words_of(
        "language entrypoint authors model_solution permitted required score message use_for_time_limit");
    Entry& entry = entries_.emplace_back(Entry{pattern, Glob(pattern), &keys});
    // A folder's bare name changes its rule; anything else adds one.
    const std::optional<SubmissionRule> usual = rule_of_folder(pattern.scalar, reading_.modern);
    if (usual) changed_folders_.insert(pattern.scalar);
    if (SubmissionRule rule = usual.value_or(SubmissionRule()); read_rule(keys, rule))
      entry.own = std::move(rule);
    for (const auto& [key, value] : keys.entries()) {
      if (has_item(plain, key.scalar)) continue;
      if (value.is_mapping()) {
        entry.narrower.push_back(narrower_rule(key, value));
      } else {
        problem_.skipped_checks.push_back(fmt::format("{}: the unknown key {} is ignored; {}",
                                                      key.where.text(), quote(key.scalar),
                                                      suggestion(key.scalar, plain)));
      }
    }
  }

  static void apply(const SubmissionRule& rule, KnownSolution& known) {
    const Expectation& expected = known.expectations.emplace_back(rule.expected);
    const bool may_be_slow = expected.permitted.empty() || expected.permitted.contains(Verdict::time_limit);
    if (rule.timed && !may_be_slow) known.timings.push_back({Pace::fast_enough, expected.scope});
    if (rule.timed && expected.required == Verdicts{Verdict::time_limit})
      known.timings.push_back({Pace::too_slow, expected.scope});
    known.every_test |= (!expected.permitted.empty() && !expected.ends_at_required) || expected.score ||
                        !expected.message.empty();
  }

  void apply_entries(KnownSolution& known) {
    for (Entry& entry : entries_) {
      charge(entry.glob.size() + entry.narrower.size() * 100, entry.keys->where);
      if (!entry.glob.matches_it_or_a_parent(known.name)) continue;
      entry.used = true;
      if (const Yaml* language = value_of(entry.keys, "language")) known.file.language = language->text();
      if (const Yaml* start = value_of(entry.keys, "entrypoint")) known.file.entry = start->text();
      if (const Yaml* model = value_of(entry.keys, "model_solution")) known.is_model = model->boolean();
      if (entry.own) apply(*entry.own, known);
      for (const SubmissionRule& rule : entry.narrower) apply(rule, known);
    }
  }

  void add_solution(const std::string& folder, const std::string& name) {
    constexpr size_t kMaxSolutions = 10'000;
    if (problem_.solutions.size() == kMaxSolutions)
      throw UserError({problem_.file}, fmt::format("there are more than {} solutions", kMaxSolutions));
    if (!files_.package->contains(files_.top / "submissions" / name))
      return problem_.skipped_checks.push_back(name + " is skipped: it leads out of the package");
    KnownSolution& known =
        problem_.solutions.emplace_back(KnownSolution{files_.program("submissions/" + name), name});
    mark_python_2(reading_, known.file);
    for (const char* slash : {"", "/"}) {
      if (const Yaml* start =
              value_of(value_of(entry_points_, fmt::format("submissions/{}{}", name, slash)), "entry_point"))
        known.file.entry = start->text();
    }
    const std::optional<SubmissionRule> usual = rule_of_folder(folder, reading_.modern);
    if (usual && !changed_folders_.contains(folder)) apply(*usual, known);
    apply_entries(known);

    const bool classic = folder == "accepted" || folder == "wrong_answer" ||
                         folder == "time_limit_exceeded" || folder == "run_time_error";
    if (const std::optional<ResultsTag> tag =
            classic ? std::nullopt : find_results_tag(files_, known.file.path)) {
      known.unsupported_reason = tag->unsupported_reason;
      if (!tag->verdicts.empty()) known.expectations.push_back({.overall = tag->verdicts});
    } else if (known.expectations.empty() && !verdicts_named(folder).empty()) {
      known.expectations.push_back({.overall = verdicts_named(folder)});
    } else if (known.expectations.empty()) {
      known.unsupported_reason = "nothing says which verdict it should get";
    }
    if (!known.expectations.empty()) known.expected = in_a_word(known.expectations);
  }

  const IcpcContext& reading_;
  PackageFiles& files_;
  Problem& problem_;
  std::vector<Entry> entries_;
  std::set<std::string> changed_folders_;
  const Yaml* entry_points_ = nullptr;
  size_t matches_ = 0;
};

}  // namespace

void read_submissions(const IcpcContext& reading) { SubmissionReader(reading).read(); }

}  // namespace judge::icpc

#include "judge/commands/grade/grading_policy.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// The largest number of points, weight or maximum that a policy may state.
constexpr double kMaxAmount = 1e9;

// Reads a number from 0 to kMaxAmount. `description` says in the error message what was expected.
double read_amount(const Yaml& node, std::string_view description) {
  const std::optional<double> value = parse_decimal(trim(node.text()));
  if (!value || *value < 0 || *value > kMaxAmount)
    node.fail(fmt::format("expected {}, found {}", description, quote(node.text())));
  return *value;
}

// Reads a penalty such as "10%" or "5 points". Any number other than 0 needs its unit, because it could mean
// either a percentage or points.
Deduction read_deduction(const Yaml& node) {
  const std::string_view text = trim(node.text());
  if (text == "0") return {.amount = 0, .is_share = false};
  const bool is_share = text.ends_with('%');
  const size_t unit_start = is_share ? text.size() - 1 : text.find_first_of("pP");
  const bool has_unit = unit_start != std::string_view::npos &&
                        has_item({"%", "point", "points"}, lower_case(text.substr(unit_start)));
  const std::optional<double> amount =
      has_unit ? parse_decimal(trim(text.substr(0, unit_start))) : std::nullopt;
  if (!amount || *amount < 0 || *amount > (is_share ? 100 : kMaxAmount))
    node.fail("expected a share from 0% to 100%, or a number of points such as '5 points', found " +
              quote(text));
  return {.amount = is_share ? *amount / 100 : *amount, .is_share = is_share};
}

// Reads a deadline. A date without a time means 23:59 on that day.
DateTime read_deadline(const Yaml& node) {
  const std::optional<DateTime> deadline = parse_date_time(node.text(), std::chrono::days(1) - Minutes(1));
  if (!deadline)
    node.fail("expected a time such as 2027-03-01 23:59 +01:00, with the year first, found " +
              quote(node.text()));
  return *deadline;
}

// Reads a period of whole minutes, such as "12h". A unit by itself, such as "day", means one of that unit.
// Any number other than 0 needs a unit.
Minutes read_period(const Yaml& node, Minutes min_period) {
  const std::string_view text = trim(node.text());
  const std::optional<Duration> time =
      parse_duration(!text.empty() && is_letter(text.front()) ? "1" + std::string(text) : std::string(text));
  if (!time || (is_digit(text.back()) && text != "0") || *time < min_period ||
      *time % Minutes(1) != Duration())
    node.fail("expected a time such as 1d, 12h or 30m, found " + quote(text));
  return std::chrono::floor<Minutes>(*time);
}

// Reads the value of `late`, which is either a penalty or a mapping with the penalty and its details.
LateRule read_late_rule(const Yaml& node) {
  if (node.is_scalar()) return {read_deduction(node)};
  node.allow_keys({"penalty", "per", "most", "grace", "of"});
  LateRule rule{read_deduction(node.at("penalty"))};
  if (const Yaml* limit = node.find("most")) rule.max_penalty = read_deduction(*limit);
  if (const Yaml* per = node.find("per")) rule.per = read_period(*per, Minutes(1));
  if (const Yaml* grace = node.find("grace")) rule.grace = read_period(*grace, {});
  if (const Yaml* of = node.find("of"))
    rule.is_of_maximum = of->one_of("base", {"score", "maximum"}) == "maximum";
  return rule;
}

// Reads the value of `forbid`: one pattern, a list of patterns, or a mapping with `tokens` and `penalty`.
Prohibition read_prohibition(const Yaml& node) {
  constexpr size_t kMaxPatterns = 200;
  constexpr size_t kMaxPatternLength = 200;
  if (node.is_mapping()) node.allow_keys({"tokens", "penalty"});
  const Yaml& listed = node.is_mapping() ? node.at("tokens") : node;
  // A comma in a single pattern is probably a list without brackets, unless it can be part of a call or a
  // template.
  if (listed.is_scalar() && contains(listed.text(), ",") &&
      listed.text().find_first_of("(<") == std::string::npos)
    listed.fail("several entries need brackets, as in [sort, qsort]");
  Prohibition prohibition;
  for (const Yaml& item : listed.is_scalar() ? std::vector{listed} : listed.items()) {
    // YAML reads an unquoted # as the start of a comment, which leaves the entry empty.
    if (item.is_scalar() && trim(item.scalar).empty())
      listed.fail("an entry is empty; write one that starts with # like \"#include <set>\"");
    const std::string& text = prohibition.patterns.emplace_back(trim(item.text()));
    if (text.size() > kMaxPatternLength || text.find_first_of("\"'\n") != std::string::npos)
      item.fail(fmt::format(
          "expected up to {} characters of code on one line, with no quotes, as strings are not searched",
          kMaxPatternLength));
  }
  if (prohibition.patterns.size() > kMaxPatterns)
    listed.fail(fmt::format("there are more than {} entries", kMaxPatterns));
  if (const Yaml* penalty = node.is_mapping() ? node.find("penalty") : nullptr)
    prohibition.penalty = read_deduction(*penalty);
  return prohibition;
}

// Reads and checks one policy file.
class PolicyReader {
 public:
  PolicyReader(const fs::path& file, const ProblemNames& names) : names_(names), policy_{file} {}

  GradingPolicy read() && {
    const Yaml root = load_yaml(policy_.file);
    root.allow_keys({"deadline", "late", "attempt", "forbid", "starter", "column", "out_of", "missing",
                     "counterexamples", "problems", "students", "groups"});
    ProblemPolicy defaults;
    read_shared(root, defaults);
    policy_.problems.assign(names_.size(), defaults);
    if (const Yaml* deadline = root.find("deadline")) policy_.deadline = read_deadline(*deadline);
    if (const Yaml* late = root.find("late")) policy_.late = read_late_rule(*late);
    policy_.best_attempt_counts = read_choice(root, "attempt", {"latest", "best"}) == "best";
    policy_.missing_is_zero = read_choice(root, "missing", {"zero", "blank"}) == "zero";
    if (const Yaml* column = root.find("column")) policy_.column = *column;
    if (const Yaml* out_of = root.find("out_of")) policy_.out_of = read_amount(*out_of, "the highest grade");
    if (const Yaml* shown = root.find("counterexamples")) policy_.shows_counterexamples = shown->boolean();
    if (const Yaml* problems = root.find("problems")) {
      for (const auto& [problem, node] : by_problem(*problems))
        read_problem(*node, policy_.problems[problem]);
    }
    if (const Yaml* students = root.find("students")) {
      for (const YamlEntry& entry : students->entries()) read_student(entry);
    }
    if (const Yaml* groups = root.find("groups")) read_groups(*groups);
    return std::move(policy_);
  }

 private:
  // Reads the value of `groups`, which is either the name of a CSV file or a mapping from groups to their
  // members.
  void read_groups(const Yaml& node) {
    if (node.is_scalar() && !node.text().empty()) {
      policy_.groups_file = existing_path(node, node.text());
    } else {
      policy_.groups = node.entries();
    }
  }

  // Reads a key whose value must be one of `choices`, in any letter case. The first choice is the default.
  static std::string read_choice(const Yaml& root, const char* key, const Strings& choices) {
    const Yaml* node = root.find(key);
    if (node == nullptr) return choices.front();
    return Yaml{.where = node->where, .scalar = lower_case(node->text())}.one_of(key, choices);
  }

  // Resolves a path that is relative to the policy file. If nothing exists there, throws a UserError that
  // points at `where`.
  [[nodiscard]] fs::path existing_path(const Yaml& where, const std::string& name) const {
    fs::path path = policy_.file.parent_path() / name;
    if (name.empty() || !entry_exists(path))
      where.fail(fmt::format("there is no file {}; paths are relative to the policy file", quote(name)));
    return path;
  }

  // Takes a mapping whose keys name problems, and returns its values by the problem's index. Throws UserError
  // for an unknown or repeated problem.
  [[nodiscard]] std::map<size_t, const Yaml*> by_problem(const Yaml& node) const {
    std::map<size_t, const Yaml*> values;
    for (const auto& [name, value] : node.entries()) {
      const std::optional<size_t> problem = names_.find(name.text());
      if (!problem) {
        Strings names;
        for (size_t index = 0; index < names_.size(); ++index) names.push_back(names_.problem(index).name);
        name.fail(fmt::format("none of the problems being graded is called {}; {}", quote(name.text()),
                              suggestion(name.text(), names)));
      }
      if (!values.emplace(*problem, &value).second) name.fail("this problem is named twice");
    }
    return values;
  }

  // Reads `forbid` and `starter`, the keys that can appear both at the top level and under a problem.
  void read_shared(const Yaml& node, ProblemPolicy& problem) const {
    if (const Yaml* forbid = node.find("forbid")) problem.prohibitions.push_back(read_prohibition(*forbid));
    if (const Yaml* starter = node.find("starter")) {
      for (const std::string& name : starter->texts())
        problem.starter.push_back(existing_path(*starter, name));
    }
  }

  void read_problem(const Yaml& node, ProblemPolicy& problem) const {
    node.allow_keys({"weight", "deadline", "forbid", "starter", "column"});
    read_shared(node, problem);
    if (const Yaml* weight = node.find("weight"))
      problem.weight = read_amount(*weight, "a factor such as 2 or 0.5");
    if (const Yaml* deadline = node.find("deadline")) problem.deadline = read_deadline(*deadline);
    if (const Yaml* column = node.find("column")) problem.column = *column;
  }

  void read_student(const YamlEntry& entry) {
    const Yaml& node = entry.value;
    node.allow_keys({"deadline", "scores", "note", "alias"});
    StudentPolicy& student = policy_.students.emplace_back(StudentPolicy{entry.key});
    if (const Yaml* alias = node.find("alias")) student.aliases = alias->texts();
    if (const Yaml* note = node.find("note")) student.note = trim(note->text());
    const Yaml* deadline = node.find("deadline");
    if (deadline != nullptr && deadline->is_mapping()) {
      for (const auto& [problem, time] : by_problem(*deadline))
        student.deadlines[problem] = read_deadline(*time);
    } else if (deadline != nullptr) {
      student.deadline = read_deadline(*deadline);
    }
    if (const Yaml* scores = node.find("scores")) {
      for (const auto& [problem, score] : by_problem(*scores))
        student.scores[problem] = {read_amount(*score, "a score such as 80 or 7.5"), score->where};
    }
  }

  const ProblemNames& names_;
  GradingPolicy policy_;
};

}  // namespace

std::string Deduction::text() const {
  if (is_share) return fmt::format("{:g}%", 100 * amount);
  return fmt::format("{:g} point{}", amount, amount == 1 ? "" : "s");
}

Strings ProblemPolicy::forbidden_patterns() const {
  Strings patterns;
  for (const Prohibition& prohibition : prohibitions)
    patterns.insert(patterns.end(), prohibition.patterns.begin(), prohibition.patterns.end());
  return patterns;
}

bool GradingPolicy::has_deadline() const {
  return deadline ||
         std::ranges::any_of(problems,
                             [](const ProblemPolicy& problem) { return problem.deadline.has_value(); }) ||
         std::ranges::any_of(students, [](const StudentPolicy& student) {
           return student.deadline || !student.deadlines.empty();
         });
}

GradingPolicy load_grading_policy(const fs::path& file, const ProblemNames& problems) {
  return file.empty() ? GradingPolicy{.problems = std::vector<ProblemPolicy>(problems.size())}
                      : PolicyReader(file, problems).read();
}

}  // namespace judge

#include "judge/commands/grade/grading_policy.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

double read_amount(const Yaml& node, std::string_view what) {
  const double value = parse_decimal(trim(node.text())).value_or(-1);
  if (value < 0 || value > 1e9) node.fail(fmt::format("expected {}, found {}", what, quote(node.text())));
  return value;
}

Deduction read_deduction(const Yaml& node) {
  std::string_view text = trim(node.text());
  Deduction deduction;
  deduction.is_share = text.ends_with('%');
  // A bare number could be meant as either.
  const size_t unit = deduction.is_share ? text.size() - 1 : text == "0" ? 1 : text.find_first_of("pP");
  const bool has_unit =
      unit != std::string_view::npos && has_item({"", "%", "point", "points"}, lower_case(text.substr(unit)));
  deduction.amount = has_unit ? parse_decimal(trim(text.substr(0, unit))).value_or(-1) : -1;
  if (deduction.amount < 0 || deduction.amount > (deduction.is_share ? 100 : 1e9))
    node.fail("expected a share from 0% to 100%, or a number of points such as '5 points', found " +
              quote(text));
  if (deduction.is_share) deduction.amount /= 100;
  return deduction;
}

DateTime read_deadline(const Yaml& node) {
  const std::optional<DateTime> moment = parse_date_time(node.text(), std::chrono::days(1) - Minutes(1));
  if (!moment)
    node.fail("expected a time such as 2027-03-01 23:59 +01:00, with the year first, found " +
              quote(node.text()));
  return *moment;
}

Minutes read_period(const Yaml& node, Minutes least) {
  const std::string_view text = trim(node.text());
  const std::optional<Duration> time =
      parse_duration(!text.empty() && is_letter(text.front()) ? "1" + std::string(text) : std::string(text));
  if (!time || (is_digit(text.back()) && text != "0") || *time < least || *time % Minutes(1) != Duration())
    node.fail("expected a time such as 1d, 12h or 30m, found " + quote(text));
  return std::chrono::floor<Minutes>(*time);
}

LateRule read_late_rule(const Yaml& node) {
  if (node.is_scalar()) return {read_deduction(node)};
  node.allow_keys({"penalty", "per", "most", "grace", "of"});
  LateRule rule{read_deduction(node.at("penalty"))};
  if (const Yaml* most = node.find("most")) rule.max_penalty = read_deduction(*most);
  if (const Yaml* per = node.find("per")) rule.per = read_period(*per, Minutes(1));
  if (const Yaml* grace = node.find("grace")) rule.grace = read_period(*grace, {});
  if (const Yaml* of = node.find("of"))
    rule.is_of_maximum = of->one_of("base", {"score", "maximum"}) == "maximum";
  return rule;
}

Prohibition read_prohibition(const Yaml& node) {
  constexpr size_t kMaxListSize = 200;
  if (node.is_mapping()) node.allow_keys({"tokens", "penalty"});
  const Yaml& listed = node.is_mapping() ? node.at("tokens") : node;
  if (listed.is_scalar() && contains(listed.text(), ",") &&
      listed.text().find_first_of("(<") == std::string::npos)
    listed.fail("several entries need brackets, as in [sort, qsort]");
  Prohibition prohibition;
  for (const Yaml& item : listed.is_scalar() ? std::vector{listed} : listed.items()) {
    if (item.is_scalar() && trim(item.scalar).empty())
      listed.fail("an entry is empty; write one that starts with # like \"#include <set>\"");
    const std::string& text = prohibition.patterns.emplace_back(trim(item.text()));
    if (text.size() > kMaxListSize || text.find_first_of("\"'\n") != std::string::npos)
      item.fail(fmt::format(
          "expected up to {} characters of code on one line, with no quotes, as strings are not searched",
          kMaxListSize));
  }
  if (prohibition.patterns.size() > kMaxListSize)
    listed.fail(fmt::format("there are more than {} entries", kMaxListSize));
  if (const Yaml* penalty = node.is_mapping() ? node.find("penalty") : nullptr)
    prohibition.penalty = read_deduction(*penalty);
  return prohibition;
}

class PolicyReader {
 public:
  PolicyReader(const fs::path& file, const ProblemNames& names) : names_(names), policy_{file} {}

  GradingPolicy read() && {
    const Yaml root = load_yaml(policy_.file);
    root.allow_keys({"deadline", "late", "attempt", "forbid", "starter", "column", "out_of", "missing",
                     "counterexamples", "problems", "students", "groups"});
    ProblemPolicy for_all;
    read_shared(root, for_all);
    policy_.problems.assign(names_.size(), for_all);
    if (const Yaml* deadline = root.find("deadline")) policy_.deadline = read_deadline(*deadline);
    if (const Yaml* late = root.find("late")) policy_.late = read_late_rule(*late);
    policy_.takes_best = choice(root, "attempt", {"latest", "best"}) == "best";
    policy_.missing_is_zero = choice(root, "missing", {"zero", "blank"}) == "zero";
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
    if (const Yaml* groups = root.find("groups"))
      groups->is_scalar() && !groups->text().empty()
          ? void(policy_.groups_file = existing(*groups, groups->text()))
          : void(policy_.groups = groups->entries());
    return std::move(policy_);
  }

 private:
  static std::string choice(const Yaml& root, const char* key, const Strings& choices) {
    const Yaml* node = root.find(key);
    return node != nullptr
               ? Yaml{.where = node->where, .scalar = lower_case(node->text())}.one_of(key, choices)
               : choices.front();
  }

  [[nodiscard]] fs::path existing(const Yaml& where, const std::string& name) const {
    fs::path path = policy_.file.parent_path() / name;
    if (name.empty() || !entry_exists(path))
      where.fail(fmt::format("there is no file {}; paths are relative to the policy file", quote(name)));
    return path;
  }

  [[nodiscard]] std::map<size_t, const Yaml*> by_problem(const Yaml& node) const {
    std::map<size_t, const Yaml*> values;
    for (const auto& [name, value] : node.entries()) {
      const std::optional<size_t> problem = names_.find(name.text());
      if (!problem) {
        Strings names;
        for (size_t index = 0; index < names_.size(); ++index) names.push_back(names_.problem(index).name);
        name.fail(fmt::format("no problem that is graded is called {}; {}", quote(name.text()),
                              suggestion(name.text(), names)));
      }
      if (!values.emplace(*problem, &value).second) name.fail("this problem is named twice");
    }
    return values;
  }

  // The keys that can stand at the top, and for one problem.
  void read_shared(const Yaml& node, ProblemPolicy& problem) const {
    if (const Yaml* forbid = node.find("forbid")) problem.prohibitions.push_back(read_prohibition(*forbid));
    if (const Yaml* starter = node.find("starter")) {
      for (const std::string& name : starter->texts()) problem.starter.push_back(existing(*starter, name));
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
    if (const Yaml* deadline = node.find("deadline"); deadline != nullptr && deadline->is_mapping()) {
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
  return is_share ? fmt::format("{:g}%", 100 * amount)
                  : fmt::format("{:g} point{}", amount, amount == 1 ? "" : "s");
}

Strings ProblemPolicy::forbidden_patterns() const {
  Strings patterns;
  for (const Prohibition& each : prohibitions)
    patterns.insert(patterns.end(), each.patterns.begin(), each.patterns.end());
  return patterns;
}

bool GradingPolicy::has_deadline() const {
  return deadline ||
         std::ranges::any_of(problems, [](const ProblemPolicy& each) { return each.deadline.has_value(); }) ||
         std::ranges::any_of(
             students, [](const StudentPolicy& each) { return each.deadline || !each.deadlines.empty(); });
}

GradingPolicy load_grading_policy(const fs::path& file, const ProblemNames& problems) {
  return file.empty() ? GradingPolicy{.problems = std::vector<ProblemPolicy>(problems.size())}
                      : PolicyReader(file, problems).read();
}

}  // namespace judge

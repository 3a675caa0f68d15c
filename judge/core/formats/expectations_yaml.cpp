#include <fmt/format.h>
#include <algorithm>
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace {

// By their codes, their folders' names or their names in words.
Verdicts read_verdicts(const Yaml& node) {
  Verdicts verdicts;
  for (const std::string& list : node.texts()) {
    for (const std::string_view word : split(list, '|')) {
      const std::string wanted = replace_all(replace_all(lower_case(trim(word)), "_", " "), "-", " ");
      Verdicts named = wanted == "rejected" ? kRejections : Verdicts();
      Verdicts all = kRejections;
      all.insert({Verdict::accepted, Verdict::compile_error});
      for (const Verdict verdict : all) {
        if (wanted == lower_case(code_of(verdict)) || wanted == replace_all(name_of(verdict), "-", " "))
          named = {verdict};
      }
      if (named.empty())
        node.fail("expected a verdict such as AC, WA, TLE, MLE, RTE or rejected, found " + quote(word));
      verdicts.merge(named);
    }
  }
  return verdicts;
}

// 30, 30..45 or [30, 45].
std::pair<double, double> read_score(const Yaml& node) {
  const std::string text = join(node.texts(), "..");
  const size_t dots = text.find("..");
  const std::optional<double> least = parse_decimal(trim(text.substr(0, dots)));
  const std::optional<double> most =
      dots == std::string::npos ? least : parse_decimal(trim(text.substr(dots + 2)));
  if (!least || !most || *least > *most)
    node.fail("expected a score such as 30, or a range such as 30..45, found " + quote(text));
  return {*least, *most};
}

class ExpectationReader {
 public:
  ExpectationReader(const Problem& problem, KnownSolution& known) : problem_(problem), known_(known) {}

  void read(const Yaml& node) {
    if (node.is_mapping()) {
      node.allow_keys({"verdict", "score", "groups", "language"});
      if (const Yaml* language = node.find("language")) known_.file.language = language->text();
      if (const Yaml* verdict = node.find("verdict")) add_verdict(*verdict);
      if (const Yaml* score = node.find("score")) add_score(*score);
      if (const Yaml* groups = node.find("groups"))
        groups->is_mapping() ? add_verdicts_by_group(*groups) : add_solved(*groups);
    } else if (node.is_list() || std::ranges::count(problem_.groups, node.text(), &Group::name) > 0) {
      add_solved(node);
    } else {
      !node.text().empty() && is_digit(node.text().front()) ? add_score(node) : add_verdict(node);
    }
    if (known_.expectations.empty()) node.fail("expected a 'verdict', a 'score' or 'groups'");
    if (!wording_.empty()) known_.expected = join(wording_, ", ");
  }

 private:
  void add_timing(const Verdicts& verdicts, const TestScope& scope) {
    if (verdicts == Verdicts{Verdict::accepted}) known_.timings.push_back({Timing::Pace::fast_enough, scope});
    if (verdicts == Verdicts{Verdict::time_limit}) known_.timings.push_back({Timing::Pace::too_slow, scope});
  }

  void add_verdict(const Yaml& node) {
    const Verdicts verdicts = read_verdicts(node);
    known_.expectations.push_back({.overall = verdicts});
    add_timing(verdicts, {});
    wording_.push_back(to_text(verdicts));
  }

  void add_score(const Yaml& node) {
    const auto [least, most] =
        *known_.expectations.emplace_back(Expectation{.score = read_score(node)}).score;
    wording_.push_back(least == most ? fmt::format("{:g} points", least)
                                     : fmt::format("{:g} to {:g} points", least, most));
  }

  void add_solved(const Yaml& node) {
    const Strings names = node.texts();
    for (const std::string& name : names)
      add_timing({Verdict::accepted}, problem_.scope_of(group_called(problem_, node, name)));
    known_.expectations.push_back({.solves = {{names.begin(), names.end()}}});
    wording_.push_back(names.empty() ? "no group" : "only " + abbreviated_list(names, 3));
  }

  void add_verdicts_by_group(const Yaml& node) {
    Strings each;
    for (const auto& [name, value] : node.entries()) {
      const Verdicts verdicts = read_verdicts(value);
      Expectation expected{.scope = problem_.scope_of(group_called(problem_, name, name.text()))};
      (verdicts.contains(Verdict::accepted) ? expected.permitted : expected.required) = verdicts;
      if (verdicts == Verdicts{Verdict::accepted}) expected.min_credit = {1, 1};
      add_timing(verdicts, expected.scope);
      known_.expectations.push_back(std::move(expected));
      each.push_back(fmt::format("{} in {}", to_text(verdicts), name.text()));
    }
    if (!each.empty()) wording_.push_back(abbreviated_list(each, 3));
  }

  const Problem& problem_;
  KnownSolution& known_;
  Strings wording_;
};

}  // namespace

void read_expectations(const Yaml& node, Problem& problem) {
  const fs::path top = problem.file.parent_path();
  for (const auto& [name, value] : node.entries()) {
    const fs::path path =
        entry_exists(top / name.text()) ? top / name.text() : top / "solutions" / name.text();
    if (problem.package && !problem.package->contains(path))
      name.fail(quote(name.text()) + " leads out of the package");
    if (name.text().empty() || !entry_exists(path))
      name.fail(
          fmt::format("there is no file {}; paths are relative to the problem file", quote(name.text())));
    const auto same = std::ranges::find_if(problem.solutions, [&](const KnownSolution& other) {
      return real_path(other.file.path) == real_path(path);
    });
    const fs::path shown = path.lexically_normal().lexically_relative(
        (top / (is_within(real_path(path), real_path(top / "solutions")) ? "solutions" : "."))
            .lexically_normal());
    KnownSolution& known = same != problem.solutions.end()
                               ? *same
                               : problem.solutions.emplace_back(
                                     KnownSolution{.file = {.path = path, .package = problem.package},
                                                   .name = shown.empty() ? name.text() : shown.native()});
    known.unsupported_reason.clear();
    ExpectationReader(problem, known).read(value);
  }
  // A folder that is named after no verdict is fine if each solution in it is listed.
  std::set<fs::path> listed;
  for (const KnownSolution& known : problem.solutions) listed.insert(real_path(known.file.path));
  std::erase_if(problem.solutions, [&](const KnownSolution& known) {
    const Strings names = known.unsupported_reason.empty() ? Strings() : visible_names(known.file.path);
    const auto is_listed = [&](const std::string& name) {
      return is_header(name) || listed.contains(real_path(known.file.path / name));
    };
    return !names.empty() && std::ranges::all_of(names, is_listed);
  });
}

}  // namespace judge

// Reads the key `solutions` of a problem file, which says what result each known solution should get.

#include <fmt/format.h>
#include <algorithm>
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace {

// Reads a list of verdicts, or verdicts separated by '|'. Each is a code (WA), a folder's name (wrong_answer)
// or a name in words.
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

// Reads a score or a range of scores, written as 30, 30..45 or [30, 45].
std::pair<double, double> read_score(const Yaml& node) {
  const std::string text = join(node.texts(), "..");
  const size_t dots = text.find("..");
  const std::optional<double> min = parse_decimal(trim(text.substr(0, dots)));
  const std::optional<double> max =
      dots == std::string::npos ? min : parse_decimal(trim(text.substr(dots + 2)));
  if (!min || !max || *min > *max)
    node.fail("expected a score such as 30, or a range such as 30..45, found " + quote(text));
  return {*min, *max};
}

// Reads the value of one entry of `solutions` into that solution's expectations.
class ExpectationReader {
 public:
  ExpectationReader(const Problem& problem, KnownSolution& known) : problem_(problem), known_(known) {}

  void read(const Yaml& node) {
    if (node.is_mapping()) {
      node.allow_keys({"verdict", "score", "groups", "language"});
      if (const Yaml* language = node.find("language")) known_.file.language = language->text();
      if (const Yaml* verdict = node.find("verdict")) add_verdict(*verdict);
      if (const Yaml* score = node.find("score")) add_score(*score);
      const Yaml* groups = node.find("groups");
      if (groups != nullptr && groups->is_mapping()) {
        add_verdicts_by_group(*groups);
      } else if (groups != nullptr) {
        add_solved(*groups);
      }
    } else if (node.is_list() || std::ranges::count(problem_.groups, node.text(), &Group::name) > 0) {
      add_solved(node);
    } else if (!node.text().empty() && is_digit(node.text().front())) {
      add_score(node);
    } else {
      add_verdict(node);
    }
    if (known_.expectations.empty()) node.fail("expected a 'verdict', a 'score' or 'groups'");
    if (!summaries_.empty()) known_.expected = join(summaries_, ", ");
  }

 private:
  // Records that the solution should meet the time limit if it must get AC, or exceed the limit if it must
  // get TLE.
  void add_timing(const Verdicts& verdicts, const TestScope& scope) {
    if (verdicts == Verdicts{Verdict::accepted}) known_.timings.push_back({Timing::Pace::fast_enough, scope});
    if (verdicts == Verdicts{Verdict::time_limit}) known_.timings.push_back({Timing::Pace::too_slow, scope});
  }

  void add_verdict(const Yaml& node) {
    const Verdicts verdicts = read_verdicts(node);
    known_.expectations.push_back({.overall = verdicts});
    add_timing(verdicts, {});
    summaries_.push_back(to_text(verdicts));
  }

  void add_score(const Yaml& node) {
    const auto [min, max] = read_score(node);
    known_.expectations.push_back({.score = std::pair(min, max)});
    summaries_.push_back(min == max ? fmt::format("{:g} points", min)
                                    : fmt::format("{:g} to {:g} points", min, max));
  }

  // Expects the solution to solve the listed groups in full, and no other group that has points.
  void add_solved(const Yaml& node) {
    const Strings names = node.texts();
    for (const std::string& name : names)
      add_timing({Verdict::accepted}, problem_.scope_of(group_index(problem_, node, name)));
    known_.expectations.push_back({.solves = {{names.begin(), names.end()}}});
    summaries_.push_back(names.empty() ? "no group" : "only " + abbreviated_list(names, 3));
  }

  void add_verdicts_by_group(const Yaml& node) {
    Strings phrases;
    for (const auto& [name, value] : node.entries()) {
      const Verdicts verdicts = read_verdicts(value);
      Expectation expected{.scope = problem_.scope_of(group_index(problem_, name, name.text()))};
      // If AC is among the verdicts, every test must get one of them. Otherwise one such test is enough.
      if (verdicts.contains(Verdict::accepted)) {
        expected.permitted = verdicts;
      } else {
        expected.required = verdicts;
      }
      if (verdicts == Verdicts{Verdict::accepted}) expected.min_credit = {1, 1};
      add_timing(verdicts, expected.scope);
      known_.expectations.push_back(std::move(expected));
      phrases.push_back(fmt::format("{} in {}", to_text(verdicts), name.text()));
    }
    if (!phrases.empty()) summaries_.push_back(abbreviated_list(phrases, 3));
  }

  const Problem& problem_;
  KnownSolution& known_;
  // A short phrase for each expectation. Together they become KnownSolution::expected.
  Strings summaries_;
};

// Returns the known solution at this path, and adds it if it is not known yet. `key` is its path as the
// problem file has it.
KnownSolution& find_or_add_solution(Problem& problem, const fs::path& path, const std::string& key) {
  for (KnownSolution& known : problem.solutions) {
    if (real_path(known.file.path) == real_path(path)) return known;
  }
  // A solution is named by its path from solutions/ if it is there, and otherwise from the problem's folder.
  const fs::path top = problem.file.parent_path();
  const fs::path base = top / (is_within(real_path(path), real_path(top / "solutions")) ? "solutions" : ".");
  const fs::path name = path.lexically_normal().lexically_relative(base.lexically_normal());
  return problem.solutions.emplace_back(KnownSolution{.file = {.path = path, .package = problem.package},
                                                      .name = name.empty() ? key : name.native()});
}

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
    KnownSolution& known = find_or_add_solution(problem, path, name.text());
    known.unsupported_reason.clear();
    ExpectationReader(problem, known).read(value);
  }
  // add_known_solutions() adds an unsupported entry for each folder that is not named after a verdict. That
  // entry is dropped if every solution in the folder is listed here.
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

// Completes an ICPC package's data/ folder from the rules of BAPCtools' generators.yaml.
//
// A repository may store none of its generated tests, all of them, or some. A stored test is what the jury
// used, so it is kept, and only the missing ones are generated. The difficulty is to tell which rule a stored
// test came from, because each version of BAPCtools numbers the tests in its own way. The numbers are
// therefore ignored: if a folder stores as many tests called N-random as it has rules called random, they are
// paired in order. If the counts differ, only a rule and a test with the very same name are paired. A stored
// test that has no rule is judged all the same.

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/formats/generator_rules.h"
#include "judge/core/input/read.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::icpc {
namespace {

// A set of tests, keyed by their names within their folders. Tests in different folders can have the same
// name.
using Entries = std::multimap<std::string, DataEntry>;

// Returns the line and column of a test's rule, which identify the rule.
std::pair<int, int> place_of(const DataEntry& entry) {
  return {entry.rule.value().line, entry.rule.value().column};
}

// Returns what follows the number in a name, such as "-random" for "07-random". Returns nullopt if the name
// does not start with such a number.
std::optional<std::string> after_number(const std::string& name) {
  const size_t end = std::min(name.find_first_not_of("0123456789"), name.size());
  if (end == 0 || (end < name.size() && name[end] != '-')) return std::nullopt;
  return name.substr(end);
}

// Renames the numbered rules after the stored tests or folders that they made. The top of this file explains
// how they are paired.
template <typename Rule>
void adopt_stored_names(std::vector<Rule>& rules, const Strings& stored) {
  std::map<std::string, std::pair<std::vector<Rule*>, Strings>> by_key;
  for (Rule& rule : rules) {
    if (rule.numbered) by_key[after_number(rule.name).value()].first.push_back(&rule);
  }
  for (const std::string& name : stored) {
    const std::optional<std::string> key = after_number(name);
    if (key && by_key.contains(*key)) by_key.at(*key).second.push_back(name);
  }
  for (auto& [key, rules_and_names] : by_key) {
    auto& [matching_rules, names] = rules_and_names;
    if (matching_rules.size() != names.size()) continue;
    for (size_t index = 0; index < names.size(); ++index) matching_rules[index]->name = names[index];
  }
}

// Merges the rules of generators.yaml into the tree that was read from data/.
class RuleApplier {
 public:
  RuleApplier(PackageFiles& files, const FolderRule& root) : files_(files) { note_included_keys(root); }

  // Applies a folder's rule, and returns the tests that the rule makes or includes, also in its subfolders.
  Entries apply(FolderRule& rule, DataFolder& folder) {
    if (rule.settings) folder.settings = rule.settings;
    const Entries included = tests_included_by(rule);
    Entries entries = apply_tests(rule, included, folder);
    for (const auto& [name, entry] : included) {
      if (entries.contains(name))
        throw UserError(entry.rule.value(),
                        fmt::format("{} includes this test, and has another called {}", rule.name, name));
      folder.entries[name] = entry;
      entries.emplace(name, entry);
    }
    adopt_stored_names(rule.folders, keys_of(folder.folders));
    for (FolderRule& inner : rule.folders) entries.merge(apply(inner, folder.folders[inner.name]));
    remember(rule.key, entries);
    return entries;
  }

 private:
  // Registers each key that some folder includes, so that remember() keeps the tests of only those keys.
  void note_included_keys(const FolderRule& rule) {
    for (const Yaml& key : rule.includes) by_key_.try_emplace(key.text());
    for (const FolderRule& inner : rule.folders) note_included_keys(inner);
  }

  // Applies the rules for the tests directly in a folder, and returns those tests. `included` are the tests
  // that the folder includes from elsewhere.
  Entries apply_tests(FolderRule& rule, const Entries& included, DataFolder& folder) {
    Strings stored;
    for (const auto& [name, entry] : folder.entries) {
      if (!included.contains(name) && has_stored_input(entry)) stored.push_back(name);
    }
    adopt_stored_names(rule.tests, stored);
    // A stored answer without its input is left over from an earlier run of BAPCtools. If a rule has the same
    // key, the answer is dropped, whatever its number.
    std::set<std::string> keys;
    for (const TestRule& test : rule.tests)
      keys.insert(test.numbered ? after_number(test.name).value() : test.name);
    std::erase_if(folder.entries, [&](const auto& entry) {
      return entry.second.files.contains(".ans") && !has_stored_input(entry.second) &&
             (keys.contains(entry.first) || keys.contains(after_number(entry.first).value_or(entry.first)));
    });

    Entries entries;
    std::map<std::pair<std::string, std::pair<int, int>>, Entries> by_rule;
    for (const TestRule& test : rule.tests) {
      if (entries.contains(test.name))
        throw UserError(test.entry.rule.value(), "another test is called " + quote(test.name));
      DataEntry& entry = folder.entries[test.name];
      merge(test, entry);
      entries.emplace(test.name, entry);
      if (by_key_.contains(test.key)) by_rule[{test.key, place_of(entry)}].emplace(test.name, entry);
    }
    for (const auto& [key_and_place, tests] : by_rule) remember(key_and_place.first, tests);
    return entries;
  }

  static bool has_stored_input(const DataEntry& entry) {
    std::error_code ignored;
    return entry.files.contains(".in") && fs::is_regular_file(entry.files.at(".in").path, ignored);
  }

  [[nodiscard]] std::string text_of(const TestFile& file) const {
    return std::string(trim(file.text ? *file.text : files_.text(file.path, input::kMaxInputSize)));
  }

  // Combines a test's rule with the files that data/ stores for the test. The stored input is kept, unless
  // the rule states a different one.
  void merge(const TestRule& rule, DataEntry& entry) const {
    const TestFile* stated = rule.entry.file(".in");
    const bool keeps_stored =
        has_stored_input(entry) && (stated == nullptr || text_of(*stated) == text_of(*entry.file(".in")));
    DataEntry merged = rule.entry;
    merged.extra_files = entry.extra_files;
    if (keeps_stored) {
      merged.generator.reset();
      merged.files.erase(".in");
      merged.files.merge(entry.files);
    } else if (!merged.has_input() && !merged.files.contains(".in.download") &&
               !entry.files.contains(".interaction")) {
      throw UserError(rule.entry.rule.value(),
                      fmt::format("this rule gives the test {} no input, and data/ has none for it; it needs "
                                  "'generate', 'in', or 'copy' with a file that exists",
                                  rule.name));
    } else if (!entry.has_input()) {
      merged.files.merge(entry.files);
    }
    entry = std::move(merged);
  }

  // Keeps the tests of a rule if some folder includes the rule's key.
  void remember(const std::string& key, const Entries& tests) {
    if (const auto wanted = by_key_.find(key); wanted != by_key_.end()) wanted->second.push_back(tests);
  }

  // Returns the tests that the folder's `include` names.
  Entries tests_included_by(const FolderRule& rule) {
    Entries included;
    for (const Yaml& key : rule.includes) {
      const std::vector<Entries>& matches = by_key_.at(key.text());
      if (matches.empty()) key.fail("no earlier test or folder is called " + quote(key.text()));
      if (matches.size() > 1) key.fail("several tests or folders are called " + quote(key.text()));
      included_count_ += matches.front().size();
      if (included_count_ > kMaxTests)
        key.fail(fmt::format("the folders include more than {} tests", kMaxTests));
      for (const auto& [name, entry] : matches.front()) {
        const auto earlier = included.find(name);
        if (earlier == included.end()) {
          included.emplace(name, entry);
        } else if (place_of(earlier->second) != place_of(entry)) {
          key.fail("this would include a second test called " + quote(name));
        }
      }
    }
    return included;
  }

  PackageFiles& files_;
  // For each key that some folder includes, the tests of every rule with that key that has been applied so
  // far.
  std::map<std::string, std::vector<Entries>> by_key_;
  size_t included_count_ = 0;
};

// Returns the solution that gives the answers under this rule, or null if there is none. If the rule names no
// solution, BAPCtools takes the model solution, or else any accepted solution.
const ProgramFile* solver_for(const Problem& problem, const SolverRule& rule) {
  const KnownSolution* best = nullptr;
  // A solution in C++ is preferred, because it is likely to be the fastest.
  const auto rank = [](const KnownSolution& known) {
    return std::pair(known.is_model, known.file.path.extension() == ".cpp");
  };
  for (const KnownSolution& known : problem.solutions) {
    // The known solution is returned because it has the language and the entry point from submissions.yaml.
    if (rule.program && known.file.path == rule.program->path) return &known.file;
    if (!rule.is_stated && known.passes_every_test() && (best == nullptr || rank(known) > rank(*best)))
      best = &known;
  }
  return best != nullptr ? &best->file : rule.program.get();
}

}  // namespace

void apply_generators_yaml(const IcpcContext& context, DataFolder& data) {
  const std::optional<fs::path> file = context.files.file("generators/generators.yaml");
  if (!file) return;
  const Yaml root = load_yaml(*file);
  if (is_null(root)) return;
  FolderRule rules = parse_generator_rules(context, root);
  RuleApplier(context.files, rules).apply(rules, data);
}

void choose_solvers(Problem& problem, const std::vector<UnansweredTest>& tests) {
  // The tests that use one solution share one copy of its ProgramFile.
  std::map<const ProgramFile*, std::shared_ptr<const ProgramFile>> solvers;
  for (const UnansweredTest& unanswered : tests) {
    PlannedTest& test = problem.tests[unanswered.index];
    const ProgramFile* named = solver_for(problem, unanswered.solver);
    if (auto* scripted = std::get_if<ScriptedTest>(&test.source); scripted != nullptr && named == nullptr) {
      scripted->bapctools.value().must_write_answer = true;
      continue;
    }
    if (named == nullptr)
      throw UserError(unanswered.rule, test.name + " has no answer, and no 'solution' to compute one");
    if (!solvers.contains(named)) {
      ProgramFile solver = *named;
      solver.is_solution = true;
      solvers[named] = std::make_shared<const ProgramFile>(std::move(solver));
    }
    // Only a solution for the whole problem becomes the reference. One that is named for some tests may be
    // right on just those.
    if (!unanswered.solver.is_for_some_tests) {
      if (!problem.reference) problem.reference = *solvers[named];
      continue;
    }
    test.solver = solvers[named];
  }
}

}  // namespace judge::icpc

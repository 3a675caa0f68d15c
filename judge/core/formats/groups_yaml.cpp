// Reads the settings of groups from the entries of a problem file's `tests`. Several entries may belong to
// one group, and any of them may state the group's settings.

#include <fmt/format.h>
#include <algorithm>
#include "judge/core/formats/problem_yaml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

namespace {

std::string group_name_of(const Yaml& entry) {
  constexpr size_t kMaxNameLength = 200;
  const Yaml* named = entry.find("group");
  if (named == nullptr) return kMainGroup;
  const std::string& name = named->text();
  if (trim(name).empty() || name.size() > kMaxNameLength || printable_line(name) != name)
    named->fail(fmt::format("a group's name is one line of up to {} bytes, without control characters",
                            kMaxNameLength));
  return name;
}

}  // namespace

// Constraints are collected in advance, because they also apply to the group's entries before the one that
// states them.
GroupReader::GroupReader(const Yaml* entries, Problem& problem) : problem_(problem) {
  if (entries == nullptr) return;
  for (const Yaml& entry : entries->items()) {
    const Yaml* stated = entry.find("constraints");
    if (stated == nullptr) continue;
    for (const auto& [type, range] : read_narrowing(*stated, problem.input.get())) {
      const input::NarrowedRange& first =
          constraints_[group_name_of(entry)].try_emplace(type, range).first->second;
      if (replace_all(first.source, " ", "") != replace_all(range.source, " ", ""))
        throw UserError(range.where, fmt::format("line {} gives this group the constraint {}",
                                                 first.where.line, quote(first.source)));
    }
  }
}

size_t GroupReader::read(const Yaml& entry) {
  const size_t index = problem_.find_or_add_group(group_name_of(entry));
  if (index >= kMaxGroups) entry.fail(fmt::format("there are more than {} groups", kMaxGroups));
  Group& group = problem_.groups[index];
  if (auto stated = constraints_.extract(group.name))
    group.constraints = std::make_shared<const input::Narrowing>(std::move(stated.mapped()));
  if (const Yaml* points = setting(entry, "points", index)) {
    const std::optional<double> value = parse_decimal(points->text());
    if (!value || *value < 0 || *value > 1e9)
      points->fail("expected points from 0 to 1e9, found " + quote(points->text()));
    group.points = *value;
  }
  if (const Yaml* scoring = setting(entry, "scoring", index))
    group.scores_each_test = scoring->one_of("scoring", {"all", "each"}) == "each";
  if (const Yaml* description = setting(entry, "description", index))
    group.description = trim(description->text());
  if (const Yaml* validator = entry.find("validator"))
    validators_.emplace(index, as_input_validator(read_program(*validator, problem_, {"protocol", "args"})));
  // These two keys may name later groups, so they are only recorded here, and finish() resolves them.
  setting(entry, "needs", index);
  setting(entry, "includes", index);
  return index;
}

// Records and returns the entry's value for a key, or null if it has none. The entries of one group may
// repeat a setting, but may not contradict each other.
const Yaml* GroupReader::setting(const Yaml& entry, const std::string& key, size_t group) {
  const Yaml* value = entry.find(key);
  if (value == nullptr) return nullptr;
  const Yaml* first = settings_.try_emplace({key, group}, value).first->second;
  if (first->texts() != value->texts())
    value->fail(fmt::format("line {} gives this group a different value for '{}'", first->where.line, key));
  return value;
}

// Returns the indices of the groups that this group's `needs` or `includes` names.
std::vector<size_t> GroupReader::groups_named(const std::string& key, size_t group) const {
  const auto value = settings_.find({key, group});
  std::vector<size_t> found;
  for (const std::string& name : value != settings_.end() ? value->second->texts() : Strings()) {
    // The group `saved` exists only once a test has been saved, but may be named before that.
    if (name != kSavedGroup || std::ranges::count(problem_.groups, name, &Group::name) > 0)
      found.push_back(group_index(problem_, *value->second, name));
  }
  return found;
}

// Returns settings that name the validators of these groups, or null if the groups have none.
std::shared_ptr<TestSettings> GroupReader::settings_for_groups(const std::vector<size_t>& groups) const {
  std::shared_ptr<TestSettings> settings;
  for (const size_t group : groups) {
    for (auto [entry, end] = validators_.equal_range(group); entry != end; ++entry) {
      if (!settings) settings = std::make_shared<TestSettings>();
      settings->arguments_by_validator.try_emplace(entry->second.path, entry->second.arguments);
    }
  }
  return settings;
}

// Adds the groups' validators to the problem, and names them in the settings of the tests that they check.
void GroupReader::add_validators() {
  // Tests that count for the same groups share their settings, which stay null if no validator applies.
  std::map<std::vector<size_t>, std::shared_ptr<TestSettings>> by_groups;
  for (PlannedTest& test : problem_.tests) {
    const auto [entry, is_new] = by_groups.try_emplace(test.groups());
    if (is_new) entry->second = settings_for_groups(entry->first);
    test.settings = entry->second;
  }
  std::set<fs::path> added;
  for (auto& [group, validator] : validators_) {
    if (!problem_.validators.empty() && !problem_.validators.front().is_for_some_tests &&
        problem_.validators.front().path == validator.path)
      throw UserError(validator.where,
                      "this is the problem's top-level 'validator', which already checks every test");
    validator.arguments.clear();
    validator.is_for_some_tests = true;
    problem_.groups[group].has_validator = true;
    if (added.insert(validator.path).second) problem_.validators.push_back(validator);
  }
}

void GroupReader::finish() {
  std::vector<Group>& groups = problem_.groups;
  std::vector<std::vector<size_t>> includes;
  for (size_t group = 0; group < groups.size(); ++group) {
    groups[group].needs = groups_named("needs", group);
    includes.push_back(groups_named("includes", group));
  }
  problem_.include_tests(includes);
  std::vector<bool> has_tests(groups.size());
  for (const PlannedTest& test : problem_.tests) {
    for (const size_t group : test.groups()) has_tests[group] = true;
  }
  for (size_t group = 0; group < groups.size(); ++group) {
    if (!has_tests[group] && groups[group].points > 0)
      settings_.at({"points", group})->fail("this group has points but no tests");
    if (!problem_.add_indirect_needs(group))
      settings_.at({"needs", group})->fail("this group needs itself, directly or through others");
  }
  add_validators();
}

size_t group_index(const Problem& problem, const Yaml& where, const std::string& name) {
  Strings names;
  for (const Group& group : problem.groups) names.push_back(group.name);
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    where.fail(fmt::format("there is no group {}; {}", quote(name), suggestion(name, names)));
  return static_cast<size_t>(found - names.begin());
}

}  // namespace judge

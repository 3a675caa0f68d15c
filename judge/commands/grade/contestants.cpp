#include "judge/commands/grade/contestants.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/roster_lookup.h"
#include "judge/commands/grade/student_groups.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Matches the hand-ins of a class to its students, in the steps that contestants.h describes.
class HandInMatcher {
 public:
  HandInMatcher(const std::vector<HandIn>& hand_ins, const Roster* roster, const GradingPolicy& policy)
      : hand_ins_(hand_ins), roster_(roster), policy_(policy) {}

  Contestants match() && {
    if (roster_ != nullptr) add_roster_students();
    read_groups();
    read_aliases();
    // For each hand-in, why it matches nobody on the roster. The reason is empty if it matches.
    Strings unmatched_reasons(hand_ins_.size());
    if (roster_ != nullptr) {
      for (size_t index = 0; index < hand_ins_.size(); ++index) unmatched_reasons[index] = assign(index);
      unassign_conflicts(unmatched_reasons);
      flag_possible_owners(unmatched_reasons);
    }
    // Hand-ins that are identified by an id go first, so that hand-ins with only a name can join their
    // contestants.
    for (const bool is_id_pass : {true, false}) {
      for (size_t index = 0; index < hand_ins_.size(); ++index) {
        const bool is_unlisted = roster_ == nullptr || !unmatched_reasons[index].empty();
        if (!is_unlisted) continue;
        const bool has_id = !hand_ins_[index].id.empty() && aliased_student(hand_ins_[index]) == nullptr;
        if (has_id == is_id_pass) add_unlisted(index, unmatched_reasons[index]);
      }
    }
    finish();
    return std::move(result_);
  }

 private:
  void add_roster_students() {
    lookup_.emplace(*roster_, hand_ins_);
    const std::optional<size_t> group_column = lookup_->group_column();
    for (const RosterEntry& student : roster_->students) {
      const size_t person = result_.all.size();
      result_.all.push_back({student.name, student.id, &student});
      index_roster_entry(result_.person_index, person, student);
      if (group_column && !student.row[*group_column].empty())
        join_group(std::string(student.row[*group_column]), person);
    }
  }

  // Adds a student to a group. Moodle writes a group's name the same way for every member, whereas in other
  // rosters people type it.
  void join_group(const std::string& group, size_t person) {
    using Spelling = StudentGroups::Spelling;
    groups_.join(group, person, roster_->lms == Lms::moodle ? Spelling::exact : Spelling::typed_by_hand);
  }

  // Reads the groups that the policy lists, or that are in the CSV file that it names.
  void read_groups() {
    if (policy_.groups.empty() && policy_.groups_file.empty()) return;
    if (roster_ == nullptr)
      throw UserError({policy_.file},
                      "'groups' needs a roster in which to look up the members; add --roster");
    for (const auto& [name, members] : policy_.groups) {
      for (const Yaml& member : members.items()) join_group(name.text(), result_.find(member));
    }
    if (policy_.groups_file.empty()) return;
    const Roster groups_table = load_roster(policy_.groups_file);
    if (!groups_table.columns.contains(Heading::group))
      throw UserError({groups_table.file}, "expected a column 'group_name' or 'group'");
    for (const RosterEntry& member : groups_table.students) {
      const std::string group(groups_table.cell(member.row, Heading::group));
      if (group.empty()) continue;
      std::optional<size_t> person =
          roster_->lms == Lms::canvas ? lookup_->student_with_id(member.id) : std::nullopt;
      if (!person)
        person = result_.find({.where = groups_table.location_of(member.row), .scalar = member.name});
      join_group(group, *person);
    }
  }

  // Indexes the policy's aliases. Throws UserError if two students have the same alias, or if an alias would
  // merge two students.
  void read_aliases() {
    for (const StudentPolicy& student : policy_.students) {
      for (const std::string& alias : student.aliases) {
        const StudentPolicy* first_with_alias =
            aliases_.try_emplace(compact_name(alias), &student).first->second;
        if (first_with_alias != &student)
          student.name.fail(fmt::format("another student has the alias {} too", quote(alias)));
      }
    }
    for (const StudentPolicy& student : policy_.students) {
      if (!student.aliases.empty()) reject_merging_alias(student);
    }
  }

  // Throws UserError if the student's aliases would merge two people whom the downloads tell apart. With a
  // roster, two hand-ins from the same download are no error, because unassign_conflicts() deals with them.
  void reject_merging_alias(const StudentPolicy& student) const {
    std::vector<const HandIn*> claimed;
    for (const HandIn& hand_in : hand_ins_) {
      const StudentPolicy* aliased = aliased_student(hand_in);
      const bool is_under_real_name = aliased == nullptr && roster_ == nullptr &&
                                      compact_name(hand_in.student) == compact_name(student.name.text());
      if (aliased != &student && !is_under_real_name) continue;
      for (const HandIn* other : claimed) {
        const bool are_namesakes = hand_in.lms == Lms::canvas && other->lms == Lms::canvas &&
                                   hand_in.student == other->student && hand_in.id != other->id;
        const bool are_classmates =
            roster_ == nullptr && hand_in.download == other->download && hand_in.name != other->name;
        if (are_namesakes || are_classmates) {
          student.name.fail(
              fmt::format("this alias would merge two students, {} and {}; write the alias exactly as one of "
                          "them is shown here, or remove the other's work",
                          quote(name_with_id(*other)), quote(name_with_id(hand_in))));
        }
      }
      claimed.push_back(&hand_in);
    }
  }

  static std::string name_with_id(const HandIn& hand_in) {
    return hand_in.id.empty() ? hand_in.name : fmt::format("{} ({})", hand_in.student, hand_in.id);
  }

  // Returns the policy's entry for the student who has the hand-in's name as an alias, or null. An alias of
  // the form "NAME (ID)" takes precedence over a bare name.
  [[nodiscard]] const StudentPolicy* aliased_student(const HandIn& hand_in) const {
    if (aliases_.empty()) return nullptr;
    if (const auto found = aliases_.find(compact_name(name_with_id(hand_in))); found != aliases_.end())
      return found->second;
    // An alias without an id must not take the work of a namesake whose id is on the roster.
    if (roster_ != nullptr && lookup_ && lookup_->goes_by_id(hand_in)) {
      const People people = lookup_->candidates_for(hand_in);
      if (people.size() == 1 && is_named_after(hand_in, roster_->students[*people.begin()])) return nullptr;
    }
    const auto found = aliases_.find(compact_name(hand_in.student));
    return found != aliases_.end() ? found->second : nullptr;
  }

  // Returns the groups that a hand-in may be from, or no groups if it is one student's work. `people` are the
  // students whom the roster lookup found for the hand-in.
  [[nodiscard]] std::vector<const StudentGroups::Group*> groups_for(const HandIn& hand_in,
                                                                    const People& people) const {
    const bool is_by_team = hand_in.lms == Lms::moodle && lookup_->is_team_worksheet();
    const bool has_students_name = people.size() == 1 && compact_name(result_.all[*people.begin()].name) ==
                                                             compact_name(hand_in.student);
    if ((has_students_name && !is_by_team) || hand_in.lms == Lms::gradescope) return {};
    std::vector<const StudentGroups::Group*> groups = groups_.named_by(hand_in);
    // A Canvas hand-in has the id of one member, which decides between groups with similar names.
    if (groups.size() > 1 && hand_in.lms == Lms::canvas && people.size() == 1) {
      const auto members_group = std::ranges::find_if(
          groups, [&](const auto* group) { return group->members.contains(*people.begin()); });
      if (members_group != groups.end()) return {*members_group};
    }
    return groups;
  }

  // Gives a hand-in to all members of its group, and returns an empty string. If there are several groups,
  // flags all their members instead, and returns why the hand-in is unmatched.
  std::string assign_to_group(size_t index, const std::vector<const StudentGroups::Group*>& groups) {
    constexpr size_t kMaxNamed = 5;
    const HandIn& hand_in = hand_ins_[index];
    if (hand_in.lms == Lms::moodle) result_.has_moodle_teams = true;
    const bool is_ambiguous = groups.size() > 1;
    Strings names;
    for (const StudentGroups::Group* group : groups) {
      names.push_back(quote(group->name));
      for (const size_t person : group->members) {
        Contestant& member = result_.all[person];
        if (is_ambiguous) {
          member.likely_owns_unmatched = true;
          continue;
        }
        member.hand_ins.push_back(index);
        member.group = group->name;
        if (hand_in.lms == Lms::moodle) member.moodle_group_id = hand_in.id;
      }
    }
    group_hand_ins_.insert(index);
    return is_ambiguous ? "its name matches several groups: " + abbreviated_list(names, kMaxNamed) : "";
  }

  // Gives a hand-in to its student or group on the roster, and returns an empty string. If the hand-in has no
  // clear owner, returns the reason instead.
  std::string assign(size_t index) {
    const HandIn& hand_in = hand_ins_[index];
    if (const StudentPolicy* student = aliased_student(hand_in)) {
      result_.all[result_.find(student->name)].hand_ins.push_back(index);
      return "";
    }
    const People people = lookup_->candidates_for(hand_in);
    const std::vector<const StudentGroups::Group*> groups = groups_for(hand_in, people);
    if (!groups.empty()) {
      // Canvas gives the id of one member. If the list of groups is out of date, it may lack that student,
      // who must then not get a 0.
      if (hand_in.lms == Lms::canvas && people.size() == 1)
        result_.all[*people.begin()].may_own_unmatched = true;
      return assign_to_group(index, groups);
    }
    if (people.size() == 1) {
      Contestant& owner = result_.all[*people.begin()];
      owner.hand_ins.push_back(index);
      if (hand_in.lms == Lms::moodle) has_moodle_participants_ = true;
      if (lookup_->is_from_other_assignment(hand_in)) matched_by_name_.push_back(hand_in.name);
      // Canvas names a group's hand-in after the group, but gives it the id of one member.
      if (hand_in.lms == Lms::canvas && roster_->lms == Lms::canvas &&
          !is_named_after(hand_in, *owner.roster_entry))
        unknown_groups_.insert(hand_in.student);
      return "";
    }
    return flag_unmatched(hand_in, people);
  }

  // Flags the students whom an unmatched hand-in may belong to, and returns why it is unmatched. `people` are
  // the students whom the roster lookup found for the hand-in: either none, or several.
  std::string flag_unmatched(const HandIn& hand_in, const People& people) {
    constexpr size_t kMaxNamed = 5;
    Strings lines;
    for (const size_t person : people.empty() ? result_.person_index.find(hand_in.student) : people) {
      result_.all[person].likely_owns_unmatched = true;
      lines.push_back(std::to_string(result_.all[person].roster_entry->row.line));
    }
    if (!people.empty())
      return "it matches several students, on the roster's lines " + abbreviated_list(lines, kMaxNamed);
    if (hand_in.lms == Lms::moodle && lookup_->is_team_worksheet())
      return "the worksheet has no group of this name";
    if (!lines.empty())
      return fmt::format("the roster's line {} has this name, but not the id {}", lines.front(), hand_in.id);
    if (!lookup_->goes_by_id(hand_in)) return "the roster has nobody of this name";
    const std::optional<size_t> holder = lookup_->student_with_id(hand_in.id);
    if (!holder) return "the roster has nobody with the id " + hand_in.id;
    result_.all[*holder].may_own_unmatched = true;
    return fmt::format("the roster has nobody of this name, and {} may be the id of a group", hand_in.id);
  }

  // Takes hand-ins away from a student who was given two that conflict, and records the reason. Two hand-ins
  // conflict if they are in the same download, where nothing says which is the later, or if they have
  // different Canvas ids, and so are from different people.
  void unassign_conflicts(Strings& unmatched_reasons) {
    constexpr size_t kMaxNamed = 3;
    for (Contestant& contestant : result_.all) {
      // The names of the student's hand-ins, by their download and by whether they are group work. A student
      // may have individual work beside their group's.
      std::map<std::pair<std::string, bool>, std::set<std::string>> names;
      const auto names_in_same_download = [&](size_t index) -> std::set<std::string>& {
        return names[{hand_ins_[index].download, group_hand_ins_.contains(index)}];
      };
      std::set<std::string> canvas_ids;
      for (const size_t index : contestant.hand_ins) {
        const HandIn& hand_in = hand_ins_[index];
        if (hand_in.lms == Lms::canvas && group_hand_ins_.contains(index)) continue;
        names_in_same_download(index).insert(hand_in.name);
        if (hand_in.lms == Lms::canvas && !hand_in.id.empty() && aliased_student(hand_in) == nullptr)
          canvas_ids.insert(hand_in.id);
      }
      std::erase_if(contestant.hand_ins, [&](size_t index) {
        const HandIn& hand_in = hand_ins_[index];
        const bool is_namesake = canvas_ids.size() > 1 && canvas_ids.contains(hand_in.id);
        const std::set<std::string>& conflicting = is_namesake ? canvas_ids : names_in_same_download(index);
        if (!is_namesake && (conflicting.size() < 2 || !conflicting.contains(hand_in.name))) return false;
        unmatched_reasons[index] =
            fmt::format("{}{} all match the student on line {} of the roster", is_namesake ? "the ids " : "",
                        abbreviated_list({conflicting.begin(), conflicting.end()}, kMaxNamed),
                        contestant.roster_entry->row.line);
        contestant.moodle_group_id.clear();
        contestant.likely_owns_unmatched = true;
        return true;
      });
    }
  }

  // Sets `may_own_unmatched` for each student who could be behind an unmatched hand-in: students with a
  // similar name or login, or everyone if the hand-in's name says nothing about its author.
  void flag_possible_owners(const Strings& unmatched_reasons) {
    constexpr size_t kMaxCompared = 200;
    std::vector<const HandIn*> without_usable_id;
    size_t unmatched_count = 0;
    bool may_be_anyones = false;
    bool has_unmatched_from_moodle = false;
    for (size_t index = 0; index < hand_ins_.size(); ++index) {
      if (unmatched_reasons[index].empty()) continue;
      const HandIn& hand_in = hand_ins_[index];
      ++unmatched_count;
      if (hand_in.lms == Lms::moodle) has_unmatched_from_moodle = true;
      const bool is_anonymous = hand_in.lms == Lms::canvas && hand_in.student == "anon_" + hand_in.id;
      const bool may_be_group =
          !groups_.empty() && hand_in.lms != Lms::canvas && hand_in.lms != Lms::gradescope;
      if (is_anonymous || may_be_group) may_be_anyones = true;
      if (!lookup_->goes_by_id(hand_in)) without_usable_id.push_back(&hand_in);
    }
    // If very many hand-ins are unmatched, the roster is probably the wrong file, or the download's layout
    // was misread.
    if (2 * unmatched_count > hand_ins_.size() || without_usable_id.size() > kMaxCompared)
      may_be_anyones = true;
    for (Contestant& contestant : result_.all) {
      const auto has_similar_name = [&](const HandIn* hand_in) {
        return resembles(*hand_in, *contestant.roster_entry);
      };
      if (may_be_anyones || std::ranges::any_of(without_usable_id, has_similar_name))
        contestant.may_own_unmatched = true;
    }
    // If no Moodle hand-in matched an individual student, the unmatched hand-ins are probably from groups.
    if (!has_moodle_participants_ && (lookup_->is_team_worksheet() || has_unmatched_from_moodle))
      result_.has_moodle_teams = true;
  }

  // Gives a hand-in that has no student on the roster to a contestant with the same id or name from another
  // download, or else to a new contestant. `reason` says why the hand-in is unmatched.
  void add_unlisted(size_t index, const std::string& reason) {
    const HandIn& hand_in = hand_ins_[index];
    const StudentPolicy* aliased = roster_ == nullptr ? aliased_student(hand_in) : nullptr;
    const std::string& name = aliased != nullptr ? aliased->name.text() : hand_in.student;
    const std::string id = aliased != nullptr ? "" : hand_in.id;
    // Gradescope's students type their own ids, and two can type the same id, so the e-mail address is the
    // better key.
    const std::string id_key = "#" + (hand_in.email.empty() ? id : lower_case(hand_in.email));
    std::vector<size_t> candidates = unlisted_[id.empty() ? compact_name(name) : id_key];
    // Within one download, names that differ at all belong to different people, unless an alias joins them.
    const auto is_from_classmate = [&](size_t other) {
      return hand_ins_[other].download == hand_in.download && hand_ins_[other].name != hand_in.name;
    };
    if (aliased == nullptr) {
      std::erase_if(candidates, [&](size_t person) {
        return std::ranges::any_of(result_.all[person].hand_ins, is_from_classmate);
      });
    }
    if (candidates.size() > 1)
      std::erase_if(candidates, [&](size_t person) { return result_.all[person].name != name; });
    if (candidates.size() == 1) return result_.all[candidates.front()].hand_ins.push_back(index);
    unlisted_[compact_name(name)].push_back(result_.all.size());
    if (!id.empty()) unlisted_[id_key].push_back(result_.all.size());
    result_.all.push_back({.name = name, .id = id, .hand_ins = {index}, .unmatched_reason = reason});
  }

  // Makes the contestants' names unique, sorts the contestants and their hand-ins, and attaches the policy's
  // entries.
  void finish() {
    std::vector<std::pair<std::string, std::string>> people;
    people.reserve(result_.all.size());
    for (const Contestant& contestant : result_.all) people.emplace_back(contestant.name, contestant.id);
    for (size_t person = 0; std::string & name : distinct_names(people))
      result_.all[person++].name = std::move(name);
    std::ranges::sort(result_.all,
                      [](const Contestant& a, const Contestant& b) { return comes_before(a.name, b.name); });
    // Sorting has renumbered the contestants, so the index of names is built again.
    result_.person_index = {};
    for (size_t person = 0; Contestant & contestant : result_.all) {
      // Hand-ins are in the order of their downloads, unless Canvas or Gradescope has numbered them all.
      const auto has_serial = [&](size_t index) { return hand_ins_[index].serial > 0; };
      std::ranges::sort(contestant.hand_ins);
      if (std::ranges::all_of(contestant.hand_ins, has_serial))
        std::ranges::stable_sort(contestant.hand_ins, [&](size_t a, size_t b) {
          return hand_ins_[a].serial < hand_ins_[b].serial;
        });
      if (contestant.roster_entry != nullptr)
        index_roster_entry(result_.person_index, person, *contestant.roster_entry);
      for (const std::string& name : {contestant.name, contestant.id}) result_.person_index.add(person, name);
      for (const size_t index : contestant.hand_ins)
        result_.person_index.add_hint(person, hand_ins_[index].student);
      ++person;
    }
    for (const StudentPolicy& student : policy_.students)
      result_.all[result_.find(student.name)].set_policy(student);
    result_.lacks_groups = !unknown_groups_.empty();
    add_notices();
  }

  // Tells the teacher where the matching had to make an assumption.
  void add_notices() {
    constexpr size_t kMaxNamedStudents = 10;
    constexpr size_t kMaxNamedGroups = 5;
    if (!matched_by_name_.empty())
      result_.notices.push_back(
          "a download has none of the worksheet's ids, so it seems to be from another Moodle assignment. "
          "These hand-ins were matched by name instead: " +
          abbreviated_list(matched_by_name_, kMaxNamedStudents));
    if (result_.lacks_groups)
      result_.notices.push_back(
          fmt::format("these hand-ins look like group work, but each counts only for the student whose id is "
                      "in its file names: {}. List the members under 'groups:' in a --policy file; until "
                      "then, upload.csv gives no 0 for missing work",
                      abbreviated_list({unknown_groups_.begin(), unknown_groups_.end()}, kMaxNamedGroups)));
  }

  const std::vector<HandIn>& hand_ins_;
  const Roster* roster_;
  const GradingPolicy& policy_;
  Contestants result_;
  std::optional<RosterLookup> lookup_;
  StudentGroups groups_;
  // The indices of the hand-ins that are named after a group.
  std::set<size_t> group_hand_ins_;
  // Whether any Moodle hand-in was matched to an individual student.
  bool has_moodle_participants_ = false;
  // The policy's entry for each alias, by the alias's compact_name().
  std::map<std::string, const StudentPolicy*> aliases_;
  // The contestants who are not on the roster. Each is listed under their compact_name(), and also under "#"
  // followed by their id or e-mail address.
  std::map<std::string, std::vector<size_t>> unlisted_;
  // The names of Canvas hand-ins that are not named after the student whose id they have, and so are probably
  // from groups.
  std::set<std::string> unknown_groups_;
  // The names of the Moodle hand-ins that were matched by name, because their ids are from another
  // assignment.
  Strings matched_by_name_;
};

}  // namespace

void Contestant::set_policy(const StudentPolicy& entry) {
  if (policy != nullptr)
    entry.name.fail(
        fmt::format("line {} is about the same student; make the two entries one", policy->name.where.line));
  policy = &entry;
}

size_t Contestants::find(const Yaml& name) const {
  constexpr size_t kMaxNamed = 8;
  const People found = person_index.find(name.text());
  if (found.size() == 1) return *found.begin();
  Strings names;
  for (const size_t person : found) names.push_back(quote(all[person].name));
  if (!found.empty())
    name.fail(
        fmt::format("{} could be {}; give an id", quote(name.text()), abbreviated_list(names, kMaxNamed)));
  for (const Contestant& contestant : all) names.push_back(contestant.name);
  const bool can_suggest = nearest_word(name.text(), names) != nullptr || names.size() <= kMaxNamed;
  const bool has_roster = std::ranges::any_of(
      all, [](const Contestant& contestant) { return contestant.roster_entry != nullptr; });
  const std::string advice = can_suggest ? "; " + suggestion(name.text(), names) : "";
  name.fail(fmt::format("nobody {} is called {}{}", has_roster ? "on the roster" : "in the download",
                        quote(name.text()), advice));
}

Contestants match_contestants(const std::vector<HandIn>& hand_ins, const Roster* roster,
                              const GradingPolicy& policy) {
  return HandInMatcher(hand_ins, roster, policy).match();
}

void assign_roster_times(std::vector<HandIn>& hand_ins, Contestants& contestants,
                         const GradingPolicy& policy) {
  constexpr size_t kMaxNamed = 5;
  Strings with_later_time;
  Strings without_time;
  for (const Contestant& contestant : contestants.all) {
    if (contestant.hand_ins.empty()) continue;
    HandIn& latest = hand_ins[contestant.hand_ins.back()];
    if (latest.lms == Lms::gradescope && latest.time) continue;
    const std::optional<DateTime> time =
        contestant.roster_entry != nullptr ? contestant.roster_entry->hand_in_time : std::nullopt;
    // A roster that was exported before the latest download still shows the time of an earlier hand-in. That
    // time must not be given to the latest hand-in.
    const bool is_roster_stale =
        std::any_of(contestant.hand_ins.begin(), contestant.hand_ins.end() - 1, [&](size_t index) {
          return hand_ins[index].time == time && hand_ins[index].download != latest.download;
        });
    if (time && latest.time && *time - *latest.time > Minutes()) {
      with_later_time.push_back(contestant.name);
    } else if (time && !is_roster_stale) {
      latest.time = time;
    }
    // Canvas hand-ins need no time, because they have a LATE mark instead.
    const auto first_that_may_count =
        contestant.hand_ins.end() - (policy.best_attempt_counts ? std::ssize(contestant.hand_ins) : 1);
    if (std::any_of(first_that_may_count, contestant.hand_ins.end(), [&](size_t index) {
          return !hand_ins[index].time && hand_ins[index].lms != Lms::canvas;
        }))
      without_time.push_back(contestant.name);
  }
  if (!policy.has_deadline() && !policy.late) return;
  const auto is_from_gradescope = [](const HandIn& hand_in) {
    return hand_in.lms == Lms::gradescope && hand_in.time;
  };
  if (policy.deadline && !policy.deadline->offset && std::ranges::any_of(hand_ins, is_from_gradescope))
    contestants.notices.emplace_back(
        "the deadline has no time zone, so this machine's is used; to choose one, add an offset such as "
        "-08:00");
  if (!with_later_time.empty())
    contestants.notices.push_back(fmt::format(
        "the roster now shows a later hand-in time for these students, but their files are unchanged, so the "
        "earlier time is kept: {}. If they have handed in new work, download the submissions again",
        abbreviated_list(with_later_time, kMaxNamed)));
  if (!without_time.empty())
    contestants.notices.push_back(
        "no roster gives a hand-in time for these students, so their work counts as on time: " +
        abbreviated_list(without_time, kMaxNamed));
  if (!policy.has_deadline() &&
      std::ranges::any_of(hand_ins, [](const HandIn& hand_in) { return hand_in.time.has_value(); }))
    contestants.notices.emplace_back(
        "the policy has 'late' but no 'deadline', so hand-in times are ignored; add a 'deadline'");
}

}  // namespace judge

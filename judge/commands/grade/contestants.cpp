#include "judge/commands/grade/contestants.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/roster_lookup.h"
#include "judge/commands/grade/student_groups.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

class Matcher {
 public:
  Matcher(const std::vector<HandIn>& hand_ins, const Roster* roster, const GradingPolicy& policy)
      : hand_ins_(hand_ins), roster_(roster), policy_(policy) {}

  Contestants match() && {
    if (roster_ != nullptr) enrol();
    read_groups();
    read_aliases();
    Strings reasons(hand_ins_.size());
    for (size_t index = 0; roster_ != nullptr && index < hand_ins_.size(); ++index)
      reasons[index] = place(index);
    refuse_rivals(reasons);
    if (roster_ != nullptr) weigh_unmatched(reasons);
    // Those with an id first, so that the others can join them.
    for (const bool has_id : {true, false}) {
      for (size_t index = 0; index < hand_ins_.size(); ++index) {
        if ((roster_ == nullptr || !reasons[index].empty()) &&
            has_id == (!hand_ins_[index].id.empty() && alias_of(hand_ins_[index]) == nullptr))
          add_unlisted(index, reasons[index]);
      }
    }
    finish();
    return std::move(result_);
  }

 private:
  void enrol() {
    lookup_.emplace(*roster_, hand_ins_);
    const std::optional<size_t> group_column = lookup_->group_column();
    for (const RosterEntry& student : roster_->students) {
      const size_t person = result_.all.size();
      result_.all.push_back({student.name, student.id, &student});
      index_roster_entry(result_.directory, person, student);
      if (group_column && !student.row[*group_column].empty())
        groups_.join(std::string(student.row[*group_column]), person, roster_->lms != Lms::moodle);
    }
  }

  void read_groups() {
    if (policy_.groups.empty() && policy_.groups_file.empty()) return;
    if (roster_ == nullptr)
      throw UserError({policy_.file}, "'groups' needs a --roster, on which to find the members");
    for (const auto& [name, members] : policy_.groups) {
      for (const Yaml& member : members.items())
        groups_.join(name.text(), result_.find(member), roster_->lms != Lms::moodle);
    }
    if (policy_.groups_file.empty()) return;
    const Roster listed = load_roster(policy_.groups_file);
    if (!listed.columns.contains(Heading::group))
      throw UserError({listed.file}, "expected a column 'group_name' or 'group'");
    for (const RosterEntry& member : listed.students) {
      const std::string group(listed.cell(member.row, Heading::group));
      if (group.empty()) continue;
      std::optional<size_t> person =
          roster_->lms == Lms::canvas ? lookup_->holder_of(member.id) : std::nullopt;
      if (!person) person = result_.find({.where = listed.place_of(member.row), .scalar = member.name});
      groups_.join(group, *person, roster_->lms != Lms::moodle);
    }
  }

  void read_aliases() {
    for (const StudentPolicy& student : policy_.students) {
      for (const std::string& alias : student.aliases) {
        if (aliases_.try_emplace(compact_name(alias), &student).first->second != &student)
          student.name.fail(fmt::format("another student has the alias {} too", quote(alias)));
      }
    }
    for (const StudentPolicy& student : policy_.students) {
      if (!student.aliases.empty()) refuse_merging(student);
    }
  }

  // An alias must not make one student of two that the downloads tell apart. With a roster, two hand-ins of
  // one download are left to refuse_rivals().
  void refuse_merging(const StudentPolicy& student) const {
    std::vector<const HandIn*> claimed;
    for (const HandIn& hand_in : hand_ins_) {
      const StudentPolicy* aliased = alias_of(hand_in);
      const bool has_own_name = aliased == nullptr && roster_ == nullptr &&
                                compact_name(hand_in.student) == compact_name(student.name.text());
      if (aliased != &student && !has_own_name) continue;
      for (const HandIn* other : claimed) {
        const bool are_namesakes = hand_in.lms == Lms::canvas && other->lms == Lms::canvas &&
                                   hand_in.student == other->student && hand_in.id != other->id;
        const bool are_classmates =
            roster_ == nullptr && hand_in.download == other->download && hand_in.name != other->name;
        if (are_namesakes || are_classmates) {
          student.name.fail(
              fmt::format("its alias would make one student of {} and {}; give the alias as only one of them "
                          "is shown here, or remove the other's work",
                          quote(name_with_id(*other)), quote(name_with_id(hand_in))));
        }
      }
      claimed.push_back(&hand_in);
    }
  }

  static std::string name_with_id(const HandIn& hand_in) {
    return hand_in.id.empty() ? hand_in.name : fmt::format("{} ({})", hand_in.student, hand_in.id);
  }

  [[nodiscard]] const StudentPolicy* alias_of(const HandIn& hand_in) const {
    if (aliases_.empty()) return nullptr;
    if (const auto found = aliases_.find(compact_name(name_with_id(hand_in))); found != aliases_.end())
      return found->second;
    // A bare name does not take the work of a namesake whom the id identifies.
    if (lookup_ && lookup_->goes_by_id(hand_in)) {
      const People people = lookup_->candidates_for(hand_in);
      if (people.size() == 1 && is_named_after(hand_in, roster_->students[*people.begin()])) return nullptr;
    }
    const auto found = aliases_.find(compact_name(hand_in.student));
    return found != aliases_.end() ? found->second : nullptr;
  }

  // The groups that a hand-in may be from, given the students that it may be from.
  [[nodiscard]] std::vector<const StudentGroups::Group*> groups_for(const HandIn& hand_in,
                                                                    const People& people) const {
    const bool is_by_team = hand_in.lms == Lms::moodle && lookup_->is_team_worksheet();
    const bool is_own = people.size() == 1 &&
                        compact_name(result_.all[*people.begin()].name) == compact_name(hand_in.student);
    if ((is_own && !is_by_team) || hand_in.lms == Lms::gradescope) return {};
    std::vector<const StudentGroups::Group*> groups = groups_.named_by(hand_in);
    if (groups.size() > 1 && hand_in.lms == Lms::canvas && people.size() == 1) {
      const auto own = std::ranges::find_if(
          groups, [&](const auto* group) { return group->members.contains(*people.begin()); });
      if (own != groups.end()) return {*own};
    }
    return groups;
  }

  std::string place_with_group(size_t index, const std::vector<const StudentGroups::Group*>& groups) {
    const HandIn& hand_in = hand_ins_[index];
    result_.has_moodle_teams |= hand_in.lms == Lms::moodle;
    Strings names;
    for (const StudentGroups::Group* group : groups) {
      names.push_back(quote(group->name));
      for (const size_t person : group->members) {
        Contestant& member = result_.all[person];
        member.likely_owns_unmatched |= groups.size() > 1;
        if (groups.size() > 1) continue;
        member.hand_ins.push_back(index);
        member.group = group->name;
        if (hand_in.lms == Lms::moodle) member.moodle_group_id = hand_in.id;
      }
    }
    by_groups_.insert(index);
    return groups.size() > 1 ? "it fits the groups " + abbreviated_list(names, 5) : "";
  }

  // Says why not, if it cannot.
  std::string place(size_t index) {
    const HandIn& hand_in = hand_ins_[index];
    if (const StudentPolicy* student = alias_of(hand_in)) {
      result_.all[result_.find(student->name)].hand_ins.push_back(index);
      return "";
    }
    const People people = lookup_->candidates_for(hand_in);
    if (const auto groups = groups_for(hand_in, people); !groups.empty()) {
      // Canvas gives a member's id, so the list of members may be out of date.
      if (hand_in.lms == Lms::canvas && people.size() == 1)
        result_.all[*people.begin()].may_own_unmatched = true;
      return place_with_group(index, groups);
    }
    if (people.size() == 1) {
      Contestant& owner = result_.all[*people.begin()];
      owner.hand_ins.push_back(index);
      has_moodle_participants_ |= hand_in.lms == Lms::moodle;
      if (lookup_->is_from_other_assignment(hand_in)) matched_by_name_.push_back(hand_in.name);
      if (hand_in.lms == Lms::canvas && roster_->lms == Lms::canvas &&
          !is_named_after(hand_in, *owner.roster_entry))
        unknown_groups_.insert(hand_in.student);
      return "";
    }
    Strings lines;
    for (const size_t person : people.empty() ? result_.directory.find(hand_in.student) : people) {
      result_.all[person].likely_owns_unmatched = true;
      lines.push_back(std::to_string(result_.all[person].roster_entry->row.line));
    }
    if (!people.empty()) return "it fits the roster's lines " + abbreviated_list(lines, 5);
    if (hand_in.lms == Lms::moodle && lookup_->is_team_worksheet())
      return "the worksheet has no group of this name";
    if (!lines.empty())
      return fmt::format("the roster's line {} has this name, but not the id {}", lines.front(), hand_in.id);
    if (!lookup_->goes_by_id(hand_in)) return "the roster has nobody of this name";
    const std::optional<size_t> holder = lookup_->holder_of(hand_in.id);
    if (!holder) return "the roster has nobody with the id " + hand_in.id;
    result_.all[*holder].may_own_unmatched = true;
    return fmt::format("the roster has nobody of this name, and {} may be the id of a group", hand_in.id);
  }

  // Of two in one download, nothing says which is the later. Two ids of Canvas are two people.
  void refuse_rivals(Strings& reasons) {
    for (Contestant& contestant : result_.all) {
      // By the download, and whether they are a group's: a student may have their own work beside their
      // group's.
      std::map<std::pair<std::string, bool>, std::set<std::string>> names;
      const auto names_beside = [&](size_t index) -> std::set<std::string>& {
        return names[{hand_ins_[index].download, by_groups_.contains(index)}];
      };
      std::set<std::string> ids;
      for (const size_t index : contestant.hand_ins) {
        const HandIn& hand_in = hand_ins_[index];
        if (hand_in.lms == Lms::canvas && by_groups_.contains(index)) continue;
        names_beside(index).insert(hand_in.name);
        if (hand_in.lms == Lms::canvas && !hand_in.id.empty() && alias_of(hand_in) == nullptr)
          ids.insert(hand_in.id);
      }
      std::erase_if(contestant.hand_ins, [&](size_t index) {
        const HandIn& hand_in = hand_ins_[index];
        const bool is_namesake = ids.size() > 1 && ids.contains(hand_in.id);
        const std::set<std::string>& rivals = is_namesake ? ids : names_beside(index);
        if (!is_namesake && (rivals.size() < 2 || !rivals.contains(hand_in.name))) return false;
        reasons[index] = fmt::format("{}{} all fit the roster's line {}", is_namesake ? "the ids " : "",
                                     abbreviated_list({rivals.begin(), rivals.end()}, 3),
                                     contestant.roster_entry->row.line);
        contestant.moodle_group_id.clear();
        return contestant.likely_owns_unmatched = true;
      });
    }
  }

  // Finds the students who seem to have handed in nothing, but may be behind a hand-in that is not matched.
  void weigh_unmatched(const Strings& reasons) {
    constexpr size_t kMaxCompared = 200;
    std::vector<const HandIn*> nameless;
    size_t unmatched = 0;
    bool may_be_anyones = false;
    bool has_unmatched_from_moodle = false;
    for (size_t index = 0; index < hand_ins_.size(); ++index) {
      if (reasons[index].empty()) continue;
      const HandIn& hand_in = hand_ins_[index];
      ++unmatched;
      has_unmatched_from_moodle |= hand_in.lms == Lms::moodle;
      const bool is_anonymous = hand_in.lms == Lms::canvas && hand_in.student == "anon_" + hand_in.id;
      const bool may_be_group =
          !groups_.empty() && hand_in.lms != Lms::canvas && hand_in.lms != Lms::gradescope;
      may_be_anyones |= is_anonymous || may_be_group;
      if (!lookup_->goes_by_id(hand_in)) nameless.push_back(&hand_in);
    }
    // With so many, the roster or the layout is probably the wrong one.
    may_be_anyones |= 2 * unmatched > hand_ins_.size() || nameless.size() > kMaxCompared;
    for (Contestant& contestant : result_.all) {
      contestant.may_own_unmatched |=
          may_be_anyones || std::ranges::any_of(nameless, [&](const HandIn* hand_in) {
            return resembles(*hand_in, *contestant.roster_entry);
          });
    }
    result_.has_moodle_teams |=
        !has_moodle_participants_ && (lookup_->is_team_worksheet() || has_unmatched_from_moodle);
  }

  void add_unlisted(size_t index, const std::string& reason) {
    const HandIn& hand_in = hand_ins_[index];
    const StudentPolicy* aliased = roster_ == nullptr ? alias_of(hand_in) : nullptr;
    const std::string& name = aliased != nullptr ? aliased->name.text() : hand_in.student;
    const std::string id = aliased != nullptr ? "" : hand_in.id;
    // On Gradescope, students type their own ids, and two can type the same.
    const std::string id_key = "#" + (hand_in.email.empty() ? id : lower_case(hand_in.email));
    std::vector<size_t> fits = unlisted_[id.empty() ? compact_name(name) : id_key];
    // Within a download, names that differ at all are of different people.
    std::erase_if(fits, [&](size_t person) {
      return std::ranges::any_of(result_.all[person].hand_ins,
                                 [&](size_t other) {
                                   return hand_ins_[other].download == hand_in.download &&
                                          hand_ins_[other].name != hand_in.name;
                                 }) &&
             aliased == nullptr;
    });
    if (fits.size() > 1) std::erase_if(fits, [&](size_t person) { return result_.all[person].name != name; });
    if (fits.size() == 1) return result_.all[fits.front()].hand_ins.push_back(index);
    unlisted_[compact_name(name)].push_back(result_.all.size());
    if (!id.empty()) unlisted_[id_key].push_back(result_.all.size());
    result_.all.push_back({.name = name, .id = id, .hand_ins = {index}, .unmatched = reason});
  }

  void finish() {
    std::vector<std::pair<std::string, std::string>> people;
    people.reserve(result_.all.size());
    for (const Contestant& contestant : result_.all) people.emplace_back(contestant.name, contestant.id);
    for (size_t person = 0; std::string & name : distinct_names(people))
      result_.all[person++].name = std::move(name);
    std::ranges::sort(result_.all,
                      [](const Contestant& a, const Contestant& b) { return comes_before(a.name, b.name); });
    result_.directory = {};
    for (size_t person = 0; Contestant & contestant : result_.all) {
      const auto has_serial = [&](size_t index) { return hand_ins_[index].serial > 0; };
      std::ranges::sort(contestant.hand_ins);
      if (std::ranges::all_of(contestant.hand_ins, has_serial))
        std::ranges::stable_sort(contestant.hand_ins, [&](size_t a, size_t b) {
          return hand_ins_[a].serial < hand_ins_[b].serial;
        });
      if (contestant.roster_entry != nullptr)
        index_roster_entry(result_.directory, person, *contestant.roster_entry);
      for (const std::string& name : {contestant.name, contestant.id}) result_.directory.add(person, name);
      for (const size_t index : contestant.hand_ins)
        result_.directory.add_hint(person, hand_ins_[index].student);
      ++person;
    }
    for (const StudentPolicy& student : policy_.students)
      result_.all[result_.find(student.name)].set_policy(student);
    if (!matched_by_name_.empty())
      result_.notices.push_back(
          "a download has none of the worksheet's ids, so it is taken to be from another Moodle assignment, "
          "and these are matched by name: " +
          abbreviated_list(matched_by_name_, 10));
    result_.lacks_groups = !unknown_groups_.empty();
    if (result_.lacks_groups)
      result_.notices.push_back(fmt::format(
          "these look like groups, and count only for the member whose id they have: {}. Name the members "
          "with 'groups:' in a --policy file; until then upload.csv gives no 0 for missing work",
          abbreviated_list({unknown_groups_.begin(), unknown_groups_.end()}, 5)));
  }

  const std::vector<HandIn>& hand_ins_;
  const Roster* roster_;
  const GradingPolicy& policy_;
  Contestants result_;
  std::optional<RosterLookup> lookup_;
  StudentGroups groups_;
  std::set<size_t> by_groups_;  // hand-ins
  bool has_moodle_participants_ = false;
  // By squeezed names.
  std::map<std::string, const StudentPolicy*> aliases_;
  std::map<std::string, std::vector<size_t>> unlisted_;  // and by "#" and an id
  std::set<std::string> unknown_groups_;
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
  constexpr size_t kFew = 8;
  const People found = directory.find(name.text());
  if (found.size() == 1) return *found.begin();
  Strings names;
  for (const size_t person : found) names.push_back(quote(all[person].name));
  if (!found.empty())
    name.fail(fmt::format("{} could be {}; give an id", quote(name.text()), abbreviated_list(names, kFew)));
  for (const Contestant& contestant : all) names.push_back(contestant.name);
  const bool is_helpful = nearest_word(name.text(), names) != nullptr || names.size() <= kFew;
  const bool has_roster =
      std::ranges::any_of(all, [](const Contestant& each) { return each.roster_entry != nullptr; });
  name.fail(fmt::format("nobody {} is called {}{}", has_roster ? "on the roster" : "in the download",
                        quote(name.text()), is_helpful ? "; " + suggestion(name.text(), names) : ""));
}

Contestants match_contestants(const std::vector<HandIn>& hand_ins, const Roster* roster,
                              const GradingPolicy& policy) {
  return Matcher(hand_ins, roster, policy).match();
}

void assign_roster_times(std::vector<HandIn>& hand_ins, Contestants& contestants,
                         const GradingPolicy& policy) {
  Strings moved;
  Strings unknown;
  for (const Contestant& contestant : contestants.all) {
    if (contestant.hand_ins.empty()) continue;
    HandIn& latest = hand_ins[contestant.hand_ins.back()];
    if (latest.lms == Lms::gradescope && latest.time) continue;
    const std::optional<DateTime> time =
        contestant.roster_entry != nullptr ? contestant.roster_entry->handed_in : std::nullopt;
    // A roster that is older than the latest download has the time of an earlier hand-in.
    const bool is_stale =
        std::any_of(contestant.hand_ins.begin(), contestant.hand_ins.end() - 1, [&](size_t index) {
          return hand_ins[index].time == time && hand_ins[index].download != latest.download;
        });
    if (time && latest.time && *time - *latest.time > Minutes()) {
      moved.push_back(contestant.name);
    } else if (time && !is_stale) {
      latest.time = time;
    }
    const auto may_count =
        contestant.hand_ins.end() - (policy.takes_best ? std::ssize(contestant.hand_ins) : 1);
    if (std::any_of(may_count, contestant.hand_ins.end(), [&](size_t index) {
          return !hand_ins[index].time && hand_ins[index].lms != Lms::canvas;
        }))
      unknown.push_back(contestant.name);
  }
  if (!policy.has_deadline() && !policy.late) return;
  const auto is_from_gradescope = [](const HandIn& each) { return each.lms == Lms::gradescope && each.time; };
  if (policy.deadline && !policy.deadline->offset && std::ranges::any_of(hand_ins, is_from_gradescope))
    contestants.notices.emplace_back(
        "the deadline has no offset such as -08:00, so it is taken in this machine's time zone");
  if (!moved.empty())
    contestants.notices.push_back(
        "the roster now has later times for the same files, which keep their first ones; unless these handed "
        "them in again, the download is out of date: " +
        abbreviated_list(moved, 5));
  if (!unknown.empty())
    contestants.notices.push_back("no roster says when these handed in, so they are not taken as late: " +
                                  abbreviated_list(unknown, 5));
  if (!policy.has_deadline() &&
      std::ranges::any_of(hand_ins, [](const HandIn& each) { return each.time.has_value(); }))
    contestants.notices.emplace_back("the policy has no 'deadline', so no time counts as late");
}

}  // namespace judge

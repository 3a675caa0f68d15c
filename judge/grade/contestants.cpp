#include "judge/grade/contestants.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

using People = std::set<size_t>;

void list_enrolment(Directory& directory, size_t person, const Enrolment& student) {
  directory.add(person, student.name);
  for (const std::string& handle : student.handles) directory.add(person, handle);
  for (const std::string& hint : student.hints) directory.add_hint(person, hint);
}

// Canvas puts a group's name before the id of one of its members.
bool is_named_after(const HandIn& hand_in, const Enrolment& student) {
  const std::string name = squeezed(hand_in.student);
  std::string ascii = student.name;
  std::erase_if(ascii, [](unsigned char c) { return c >= 0x80; });
  size_t shared = 0;
  for (const std::string& word : folded_words(student.name)) shared += contains(name, word) ? word.size() : 0;
  return name == student.id || name == squeezed(ascii) || 2 * shared >= name.size();
}

class Matcher {
 public:
  Matcher(const std::vector<HandIn>& hand_ins, const Roster* roster, const GradingPolicy& policy)
      : hand_ins_(hand_ins), roster_(roster), policy_(policy) {}

  Contestants match() && {
    if (roster_ != nullptr) enrol();
    read_groups();
    for (const StudentPolicy& student : policy_.students) {
      for (const std::string& alias : student.aliases) {
        if (aliases_.try_emplace(squeezed(alias), &student).first->second != &student)
          student.name.fail(fmt::format("another student has the alias {} too", quote(alias)));
      }
    }
    Words reasons(hand_ins_.size());
    for (size_t index = 0; roster_ != nullptr && index < hand_ins_.size(); ++index)
      reasons[index] = place(index);
    refuse_rivals(reasons);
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
    for (const Enrolment& student : roster_->students) {
      const size_t person = result_.all.size();
      result_.all.push_back({student.name, student.id, &student});
      list_enrolment(result_.directory, person, student);
      by_id_[student.id] = person;
      if (const std::string_view group = roster_->cell(student.row, Heading::group); !group.empty())
        join_group(std::string(group), person);
    }
    if (roster_->lms == Lms::none) return find_listed_ids();
    with_listed_ids_ = {roster_->lms};
    if (roster_->lms == Lms::moodle) find_other_assignments();
  }

  // A plain list has a system's ids if it has one of them with the right name.
  void find_listed_ids() {
    for (const HandIn& hand_in : hand_ins_) {
      if (!hand_in.id.empty() && by_id_.contains(hand_in.id) &&
          result_.directory.find(hand_in.student).contains(by_id_.at(hand_in.id)))
        with_listed_ids_.insert(hand_in.lms);
    }
  }

  // Moodle gives its participants other ids in each assignment.
  void find_other_assignments() {
    std::map<std::string, std::vector<const HandIn*>> downloads;
    for (const HandIn& hand_in : hand_ins_) {
      if (!hand_in.id.empty()) downloads[hand_in.download].push_back(&hand_in);
    }
    const auto fits_by_id = [&](const HandIn* each) { return by_id_.contains(each->id); };
    const auto fits_by_name = [&](const HandIn* each) {
      return !result_.directory.find(each->student).empty();
    };
    for (const auto& [download, hand_ins] : downloads) {
      if (std::ranges::none_of(hand_ins, fits_by_id) &&
          std::ranges::count_if(hand_ins, fits_by_name) > std::max<ptrdiff_t>(1, std::ssize(hand_ins) / 2))
        of_other_assignments_.insert(download);
    }
  }

  void join_group(const std::string& name, size_t person) {
    auto& [title, members] = groups_[squeezed(name)];
    title = name;
    members.insert(person);
  }

  void read_groups() {
    if (policy_.groups.empty() && policy_.groups_file.empty()) return;
    if (roster_ == nullptr)
      throw UserError({policy_.file}, "'groups' needs a --roster, on which to find the members");
    for (const auto& [name, members] : policy_.groups) {
      for (const Yaml& member : members.items()) join_group(name.text(), result_.find(member));
    }
    if (policy_.groups_file.empty()) return;
    const Roster listed = load_roster(policy_.groups_file);
    if (!listed.columns.contains(Heading::group))
      throw UserError({listed.file}, "expected a column 'group_name' or 'group'");
    for (const Enrolment& member : listed.students) {
      const std::string group(listed.cell(member.row, Heading::group));
      const bool has_id = roster_->lms == Lms::canvas && !member.id.empty() && by_id_.contains(member.id);
      if (!group.empty())
        join_group(group, has_id
                              ? by_id_.at(member.id)
                              : result_.find({.where = listed.place_of(member.row), .scalar = member.name}));
    }
  }

  [[nodiscard]] const StudentPolicy* alias_of(const HandIn& hand_in) const {
    for (const std::string& name : {hand_in.name, hand_in.student}) {
      if (const auto found = aliases_.find(squeezed(name)); found != aliases_.end()) return found->second;
    }
    return nullptr;
  }

  [[nodiscard]] bool goes_by_id(const HandIn& hand_in) const {
    return !hand_in.id.empty() && with_listed_ids_.contains(hand_in.lms);
  }

  // Those on the roster whom it could be from.
  People candidates_for(const HandIn& hand_in) {
    if (const StudentPolicy* student = alias_of(hand_in)) return {result_.find(student->name)};
    const auto same_id = hand_in.id.empty() ? by_id_.end() : by_id_.find(hand_in.id);
    const People named = result_.directory.find(hand_in.student);
    const bool lacks_id =
        named.size() == 1 && result_.all[*named.begin()].id.empty() && same_id == by_id_.end();
    if (goes_by_id(hand_in) && !lacks_id) {
      if (!of_other_assignments_.contains(hand_in.download))
        return same_id != by_id_.end() ? People{same_id->second} : People();
      if (named.size() == 1) matched_by_name_.push_back(hand_in.name);
    }
    const People numbered = named.empty() ? result_.directory.find(hand_in.id) : People();
    const bool has_only_ids = numbered.size() == 1 && result_.all[*numbered.begin()].name == hand_in.id;
    return has_only_ids ? numbered : named;
  }

  // Says why not, if it cannot.
  std::string place(size_t index) {
    const HandIn& hand_in = hand_ins_[index];
    const People people = candidates_for(hand_in);
    const bool is_own =
        people.size() == 1 && squeezed(result_.all[*people.begin()].name) == squeezed(hand_in.student);
    if (const auto group = groups_.find(squeezed(hand_in.student));
        group != groups_.end() && !is_own && alias_of(hand_in) == nullptr) {
      for (const size_t member : group->second.second) {
        result_.all[member].hand_ins.push_back(index);
        result_.all[member].group = group->second.first;
      }
      return "";
    }
    if (people.size() == 1) {
      Contestant& owner = result_.all[*people.begin()];
      owner.hand_ins.push_back(index);
      if (hand_in.lms == Lms::canvas && roster_->lms == Lms::canvas && alias_of(hand_in) == nullptr &&
          !is_named_after(hand_in, *owner.enrolment))
        unknown_groups_.insert(hand_in.student);
      return "";
    }
    Words lines;
    for (const size_t person : people.empty() ? result_.directory.find(hand_in.student) : people) {
      result_.all[person].is_doubted = true;
      lines.push_back(std::to_string(result_.all[person].enrolment->row.line));
    }
    return !people.empty()        ? "it fits the roster's lines " + first_few(lines, 5)
           : !lines.empty()       ? fmt::format("the roster's line {} has this name, but not the id {}",
                                                lines.front(), hand_in.id)
           : !goes_by_id(hand_in) ? "the roster has nobody of this name"
                                  : "the roster has nobody with the id " + hand_in.id;
  }

  // Of two in one download, nothing says which is the later. Two ids of Canvas are two people.
  void refuse_rivals(Words& reasons) {
    for (Contestant& contestant : result_.all) {
      std::map<std::string, std::set<std::string>> names;
      std::set<std::string> ids;
      for (const size_t index : contestant.hand_ins) {
        const HandIn& hand_in = hand_ins_[index];
        if (groups_.contains(squeezed(hand_in.student))) continue;
        names[hand_in.download].insert(hand_in.name);
        if (hand_in.lms == Lms::canvas && !hand_in.id.empty() && alias_of(hand_in) == nullptr)
          ids.insert(hand_in.id);
      }
      std::erase_if(contestant.hand_ins, [&](size_t index) {
        const HandIn& hand_in = hand_ins_[index];
        const bool is_namesake = ids.size() > 1 && ids.contains(hand_in.id);
        const std::set<std::string>& rivals = is_namesake ? ids : names[hand_in.download];
        if (!is_namesake && (rivals.size() < 2 || !rivals.contains(hand_in.name))) return false;
        reasons[index] =
            fmt::format("{}{} all fit the roster's line {}", is_namesake ? "the ids " : "",
                        first_few({rivals.begin(), rivals.end()}, 3), contestant.enrolment->row.line);
        return contestant.is_doubted = true;
      });
    }
  }

  void add_unlisted(size_t index, const std::string& reason) {
    const HandIn& hand_in = hand_ins_[index];
    const StudentPolicy* aliased = roster_ == nullptr ? alias_of(hand_in) : nullptr;
    const std::string& name = aliased != nullptr ? aliased->name.text() : hand_in.student;
    const std::string id = aliased != nullptr ? "" : hand_in.id;
    std::vector<size_t> fits = unlisted_[id.empty() ? squeezed(name) : "#" + id];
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
    unlisted_[squeezed(name)].push_back(result_.all.size());
    if (!id.empty()) unlisted_["#" + id].push_back(result_.all.size());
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
      if (contestant.enrolment != nullptr) list_enrolment(result_.directory, person, *contestant.enrolment);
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
          first_few(matched_by_name_, 10));
    result_.lacks_groups = !unknown_groups_.empty();
    if (result_.lacks_groups)
      result_.notices.push_back(fmt::format(
          "these look like groups, and count only for the member whose id they have: {}. Name the members "
          "with 'groups:' in a --policy file; until then upload.csv gives no 0 for missing work",
          first_few({unknown_groups_.begin(), unknown_groups_.end()}, 5)));
  }

  const std::vector<HandIn>& hand_ins_;
  const Roster* roster_;
  const GradingPolicy& policy_;
  Contestants result_;
  std::map<std::string, size_t> by_id_;
  // By squeezed names.
  std::map<std::string, std::pair<std::string, People>> groups_;
  std::map<std::string, const StudentPolicy*> aliases_;
  std::map<std::string, std::vector<size_t>> unlisted_;  // and by "#" and an id
  std::set<std::string> of_other_assignments_;           // downloads
  std::set<std::string> unknown_groups_;
  std::set<Lms> with_listed_ids_;  // a plain list's ids may have nothing to do with a download's
  Words matched_by_name_;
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
  Words names;
  for (const size_t person : found) names.push_back(quote(all[person].name));
  if (!found.empty())
    name.fail(fmt::format("{} could be {}; give an id", quote(name.text()), first_few(names, kFew)));
  for (const Contestant& contestant : all) names.push_back(contestant.name);
  const std::string hint = suggestion(name.text(), names);
  const bool has_roster =
      std::ranges::any_of(all, [](const Contestant& each) { return each.enrolment != nullptr; });
  name.fail(fmt::format("nobody {} is called {}{}", has_roster ? "on the roster" : "in the download",
                        quote(name.text()), hint.ends_with('?') || names.size() <= kFew ? "; " + hint : ""));
}

Contestants match_contestants(const std::vector<HandIn>& hand_ins, const Roster* roster,
                              const GradingPolicy& policy) {
  return Matcher(hand_ins, roster, policy).match();
}

void take_times(std::vector<HandIn>& hand_ins, Contestants& contestants, const GradingPolicy& policy) {
  Words moved;
  Words unknown;
  for (const Contestant& contestant : contestants.all) {
    if (contestant.hand_ins.empty()) continue;
    HandIn& latest = hand_ins[contestant.hand_ins.back()];
    const std::optional<Moment> time =
        contestant.enrolment != nullptr ? contestant.enrolment->handed_in : std::nullopt;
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
  if (!moved.empty())
    contestants.notices.push_back(
        "the roster now has later times for the same files, which keep their first ones; unless these handed "
        "them in again, the download is out of date: " +
        first_few(moved, 5));
  if (!unknown.empty())
    contestants.notices.push_back("no roster says when these handed in, so they are not taken as late: " +
                                  first_few(unknown, 5));
  if (!policy.has_deadline() &&
      std::ranges::any_of(hand_ins, [](const HandIn& each) { return each.time.has_value(); }))
    contestants.notices.emplace_back("the policy has no 'deadline', so no time counts as late");
}

}  // namespace judge

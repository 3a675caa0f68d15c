#include "judge/commands/grade/roster_lookup.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// A shorter word is in many names by chance.
constexpr size_t kMinTellingWord = 3;

// How many bytes of `letters` the words of `name` account for.
size_t shared_length(const std::string& letters, std::string_view name, size_t min_word) {
  size_t shared = 0;
  for (const std::string& word : normalized_words(name)) {
    if (word.size() >= min_word && contains(letters, word)) shared += word.size();
  }
  return shared;
}

// A spreadsheet drops the zeros before a number.
std::string plain_handle(std::string_view handle) {
  return lower_case(handle.substr(std::min(handle.find_first_not_of('0'), handle.size())));
}

People united(People first, const People& second) {
  first.insert(second.begin(), second.end());
  return first;
}

}  // namespace

void index_roster_entry(PersonIndex& directory, size_t person, const RosterEntry& student) {
  directory.add(person, student.name);
  for (const std::string& handle : student.identifiers) directory.add(person, handle);
  for (const std::string& hint : student.hints) directory.add_hint(person, hint);
}

bool is_named_after(const HandIn& hand_in, const RosterEntry& student) {
  const std::string name = compact_name(hand_in.student);
  std::string ascii = student.name;
  std::erase_if(ascii, [](unsigned char c) { return c >= 0x80; });
  return name == student.id || name == compact_name(ascii) ||
         2 * shared_length(name, student.name, 1) >= name.size();
}

bool resembles(const HandIn& hand_in, const RosterEntry& student) {
  std::string own = student.name;
  for (const std::string& handle : student.identifiers) own += " " + handle.substr(0, handle.find('@'));
  return shared_length(compact_name(hand_in.student), own, kMinTellingWord) > 0 ||
         shared_length(compact_name(own), hand_in.student, kMinTellingWord) > 0;
}

RosterLookup::RosterLookup(const Roster& roster, const std::vector<HandIn>& hand_ins) : roster_(roster) {
  for (size_t person = 0; const RosterEntry& student : roster.students) {
    index_roster_entry(directory_, person, student);
    if (!student.id.empty()) by_id_[student.id] = person;
    for (const Heading heading : {Heading::sis_id, Heading::login, Heading::email})
      by_handle_[plain_handle(roster.cell(student.row, heading))].insert(person);
    for (const std::string& handle : roster.lms == Lms::none ? student.identifiers : Strings())
      by_handle_[plain_handle(handle)].insert(person);
    ++person;
  }
  by_handle_.erase("");
  find_group_column(hand_ins);
  if (roster.lms != Lms::none) with_listed_ids_ = {roster.lms};
  if (roster.lms == Lms::moodle) classify_moodle_downloads(hand_ins);
  if (roster.lms != Lms::none) return;
  // A plain list has a system's ids if it has one of them with the right name.
  for (const HandIn& hand_in : hand_ins) {
    const std::optional<size_t> holder = holder_of(hand_in.id);
    if (!holder || !directory_.find(hand_in.student).contains(*holder)) continue;
    with_listed_ids_.insert(hand_in.lms);
    of_individuals_.insert(hand_in.download);
  }
}

// In a worksheet of an unknown language, it is the column before the grade or the marker that has a hand-in's
// name.
void RosterLookup::find_group_column(const std::vector<HandIn>& hand_ins) {
  if (roster_.columns.contains(Heading::group)) group_column_ = roster_.columns.at(Heading::group);
  if (group_column_ || roster_.lms != Lms::moodle) return;
  std::set<std::string> names;
  for (const HandIn& hand_in : hand_ins) {
    if (hand_in.lms == Lms::moodle) names.insert(compact_name(hand_in.student));
  }
  names.erase("");
  const size_t grade = roster_.columns.at(Heading::grade);
  // The first two are the identifier, and the name or the status.
  for (size_t column = std::max<size_t>(grade, 4) - 2; column < grade; ++column) {
    const auto is_named = [&](const RosterEntry& student) {
      const std::string letters = compact_name(moodle_spelling(student.row[column]));
      return names.contains(letters) && letters != compact_name(student.name);
    };
    if (std::ranges::any_of(roster_.students, is_named)) group_column_ = column;
  }
}

// Moodle gives its participants other ids in each assignment. Where groups hand in, a folder has the group's
// id, which a participant may happen to have too.
void RosterLookup::classify_moodle_downloads(const std::vector<HandIn>& hand_ins) {
  std::map<std::string, std::vector<const HandIn*>> downloads;
  for (const HandIn& hand_in : hand_ins) {
    if (hand_in.lms == Lms::moodle && !hand_in.id.empty()) downloads[hand_in.download].push_back(&hand_in);
  }
  const auto fits_by_id = [&](const HandIn* each) { return by_id_.contains(each->id); };
  const auto fits_by_name = [&](const HandIn* each) { return !directory_.find(each->student).empty(); };
  const auto fits_by_both = [&](const HandIn* each) {
    return fits_by_id(each) && names_participant(*each, by_id_.at(each->id));
  };
  for (const auto& [download, its_hand_ins] : downloads) {
    if (std::ranges::none_of(its_hand_ins, fits_by_id) &&
        std::ranges::count_if(its_hand_ins, fits_by_name) >
            std::max<ptrdiff_t>(1, std::ssize(its_hand_ins) / 2))
      of_other_assignments_.insert(download);
    if (!is_team_worksheet() && std::ranges::any_of(its_hand_ins, fits_by_both))
      of_individuals_.insert(download);
  }
}

bool RosterLookup::names_participant(const HandIn& hand_in, size_t person) const {
  const RosterEntry& student = roster_.students[person];
  const std::string letters = compact_name(hand_in.student);
  // With blind marking, everyone is called "Participant".
  if (letters + hand_in.id == compact_name(roster_.cell(student.row, Heading::id))) return true;
  if (std::ranges::count(student.identifiers, student.name) > 0) return !is_team_worksheet();
  // Older releases of Moodle have a folder "GROUP-MEMBER" for each member, with the member's id.
  if (is_team_worksheet()) {
    const std::string_view group = student.row[group_column_.value()];
    const std::string member = compact_name(student.name);
    return has_item({member, compact_name(group) + member, compact_name(moodle_spelling(group)) + member},
                    letters);
  }
  return (letters != hand_in.id && directory_.find(hand_in.student).contains(person)) ||
         2 * shared_length(letters, student.name, kMinTellingWord) > letters.size();
}

bool RosterLookup::goes_by_id(const HandIn& hand_in) const {
  return !hand_in.id.empty() && with_listed_ids_.contains(hand_in.lms);
}

std::optional<size_t> RosterLookup::holder_of(const std::string& id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? std::optional(found->second) : std::nullopt;
}

bool RosterLookup::is_from_other_assignment(const HandIn& hand_in) const {
  return of_other_assignments_.contains(hand_in.download);
}

People RosterLookup::with_handle(const std::string& handle) const {
  const auto found = by_handle_.find(plain_handle(handle));
  return found != by_handle_.end() ? found->second : People();
}

People RosterLookup::candidates_by_id(const HandIn& hand_in, const People& named) const {
  const std::optional<size_t> holder = holder_of(hand_in.id);
  if (!holder) return {};
  if (hand_in.lms != Lms::moodle || (named.contains(*holder) && compact_name(hand_in.student) != hand_in.id))
    return {*holder};
  if (roster_.lms == Lms::moodle && named.empty() && names_participant(hand_in, *holder)) return {*holder};
  // Among individuals, a name that nobody has is one that was changed, if a part of it is left.
  const bool may_be_theirs = !named.empty() || resembles(hand_in, roster_.students[*holder]);
  return of_individuals_.contains(hand_in.download) && may_be_theirs ? united(named, {*holder}) : People();
}

// Students type their own ids there, so an id must not contradict the address or the name.
People RosterLookup::gradescope_candidates(const HandIn& hand_in, People named) const {
  const People by_sid = with_handle(hand_in.id);
  if (People by_email = with_handle(hand_in.email); !by_email.empty())
    return united(std::move(by_email), by_sid);
  // If the holder of the id has quite another name, the id may be a slip by someone whose name is alike.
  if (!by_sid.empty() && named.empty() && !resembles(hand_in, roster_.students[*by_sid.begin()])) {
    for (size_t person = 0; person < roster_.students.size(); ++person) {
      if (resembles(hand_in, roster_.students[person])) named.insert(person);
    }
  }
  if (!by_sid.empty()) return named.contains(*by_sid.begin()) ? by_sid : united(std::move(named), by_sid);
  // A namesake with another student id is someone else.
  std::erase_if(named, [&](size_t person) {
    const RosterEntry& student = roster_.students[person];
    const bool has_sid =
        !roster_.cell(student.row, Heading::sis_id).empty() || (goes_by_id(hand_in) && !student.id.empty());
    return has_sid && hand_in.id != hand_in.email;
  });
  return named;
}

People RosterLookup::candidates_for(const HandIn& hand_in) const {
  const People named = directory_.find(hand_in.student);
  if (hand_in.lms == Lms::gradescope) return gradescope_candidates(hand_in, named);
  const bool lacks_id =
      named.size() == 1 && roster_.students[*named.begin()].id.empty() && !holder_of(hand_in.id);
  if (goes_by_id(hand_in) && !lacks_id && !is_from_other_assignment(hand_in))
    return candidates_by_id(hand_in, named);
  const People numbered = named.empty() ? directory_.find(hand_in.id) : People();
  const bool has_only_ids = numbered.size() == 1 && roster_.students[*numbered.begin()].name == hand_in.id;
  return has_only_ids ? numbered : named;
}

}  // namespace judge

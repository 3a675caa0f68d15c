#include "judge/commands/grade/roster_lookup.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// The minimum length of a word that is evidence for a match. A shorter word occurs in many names by chance.
constexpr size_t kMinDistinctiveWord = 3;

// Returns the total length of those words of `name` that occur in `letters` and have at least the minimum
// length.
size_t shared_length(const std::string& letters, std::string_view name, size_t min_word_length) {
  size_t shared = 0;
  for (const std::string& word : normalized_words(name)) {
    if (word.size() >= min_word_length && contains(letters, word)) shared += word.size();
  }
  return shared;
}

// Returns an id, login or e-mail address in lower case and without leading zeros, which a spreadsheet would
// drop.
std::string normalized_identifier(std::string_view identifier) {
  return lower_case(identifier.substr(std::min(identifier.find_first_not_of('0'), identifier.size())));
}

People union_of(People first, const People& second) {
  first.insert(second.begin(), second.end());
  return first;
}

}  // namespace

void index_roster_entry(PersonIndex& person_index, size_t person, const RosterEntry& student) {
  person_index.add(person, student.name);
  for (const std::string& identifier : student.identifiers) person_index.add(person, identifier);
  for (const std::string& hint : student.hints) person_index.add_hint(person, hint);
}

bool is_named_after(const HandIn& hand_in, const RosterEntry& student) {
  const std::string name = compact_name(hand_in.student);
  // The download may have dropped the letters outside ASCII from the name.
  std::string ascii = student.name;
  std::erase_if(ascii, [](unsigned char c) { return c >= 0x80; });
  return name == student.id || name == compact_name(ascii) ||
         2 * shared_length(name, student.name, 1) >= name.size();
}

bool resembles(const HandIn& hand_in, const RosterEntry& student) {
  std::string student_words = student.name;
  for (const std::string& identifier : student.identifiers)
    student_words += " " + identifier.substr(0, identifier.find('@'));
  return shared_length(compact_name(hand_in.student), student_words, kMinDistinctiveWord) > 0 ||
         shared_length(compact_name(student_words), hand_in.student, kMinDistinctiveWord) > 0;
}

RosterLookup::RosterLookup(const Roster& roster, const std::vector<HandIn>& hand_ins) : roster_(roster) {
  for (size_t person = 0; const RosterEntry& student : roster.students) {
    index_roster_entry(person_index_, person, student);
    if (!student.id.empty()) by_id_[student.id] = person;
    for (const Heading heading : {Heading::sis_id, Heading::login, Heading::email})
      by_identifier_[normalized_identifier(roster.cell(student.row, heading))].insert(person);
    if (roster.lms == Lms::none) {
      for (const std::string& identifier : student.identifiers)
        by_identifier_[normalized_identifier(identifier)].insert(person);
    }
    ++person;
  }
  by_identifier_.erase("");
  find_group_column(hand_ins);
  if (roster.lms != Lms::none) systems_with_ids_ = {roster.lms};
  if (roster.lms == Lms::moodle) classify_moodle_downloads(hand_ins);
  if (roster.lms != Lms::none) return;
  // A plain list is taken to have a system's ids if some hand-in from that system matches a student by both
  // id and name.
  for (const HandIn& hand_in : hand_ins) {
    const std::optional<size_t> id_owner = student_with_id(hand_in.id);
    if (!id_owner || !person_index_.find(hand_in.student).contains(*id_owner)) continue;
    systems_with_ids_.insert(hand_in.lms);
    individual_downloads_.insert(hand_in.download);
  }
}

// Finds the column of groups by its heading. In a Moodle worksheet in an unknown language, it is whichever of
// the two columns before the grade contains the name of a hand-in.
void RosterLookup::find_group_column(const std::vector<HandIn>& hand_ins) {
  if (roster_.columns.contains(Heading::group)) group_column_ = roster_.columns.at(Heading::group);
  if (group_column_ || roster_.lms != Lms::moodle) return;
  std::set<std::string> names;
  for (const HandIn& hand_in : hand_ins) {
    if (hand_in.lms == Lms::moodle) names.insert(compact_name(hand_in.student));
  }
  names.erase("");
  const size_t grade = roster_.columns.at(Heading::grade);
  // The first two columns are skipped, because they are the identifier, and the name or the status.
  for (size_t column = std::max<size_t>(grade, 4) - 2; column < grade; ++column) {
    const auto is_named = [&](const RosterEntry& student) {
      const std::string letters = compact_name(moodle_spelling(student.row[column]));
      return names.contains(letters) && letters != compact_name(student.name);
    };
    if (std::ranges::any_of(roster_.students, is_named)) group_column_ = column;
  }
}

// Decides for each Moodle download whether its ids can be trusted. Moodle gives participants different ids in
// each assignment, so a download in which most names match but no id does is from another assignment. Where
// groups hand in, a folder has the group's id, which a participant may have too by chance. A download is
// therefore taken to be from individuals only if some hand-in matches by both id and name.
void RosterLookup::classify_moodle_downloads(const std::vector<HandIn>& hand_ins) {
  std::map<std::string, std::vector<const HandIn*>> downloads;
  for (const HandIn& hand_in : hand_ins) {
    if (hand_in.lms == Lms::moodle && !hand_in.id.empty()) downloads[hand_in.download].push_back(&hand_in);
  }
  const auto fits_by_id = [&](const HandIn* hand_in) { return by_id_.contains(hand_in->id); };
  const auto fits_by_name = [&](const HandIn* hand_in) {
    return !person_index_.find(hand_in->student).empty();
  };
  const auto fits_by_both = [&](const HandIn* hand_in) {
    return fits_by_id(hand_in) && has_participants_name(*hand_in, by_id_.at(hand_in->id));
  };
  for (const auto& [download, download_hand_ins] : downloads) {
    if (std::ranges::none_of(download_hand_ins, fits_by_id) &&
        std::ranges::count_if(download_hand_ins, fits_by_name) >
            std::max<ptrdiff_t>(1, std::ssize(download_hand_ins) / 2))
      other_assignment_downloads_.insert(download);
    if (!is_team_worksheet() && std::ranges::any_of(download_hand_ins, fits_by_both))
      individual_downloads_.insert(download);
  }
}

// Returns whether the name in a Moodle hand-in fits the student who has the hand-in's id, so that the id is
// not a group's.
bool RosterLookup::has_participants_name(const HandIn& hand_in, size_t person) const {
  const RosterEntry& student = roster_.students[person];
  const std::string letters = compact_name(hand_in.student);
  // With blind marking, everyone is called "Participant".
  if (letters + hand_in.id == compact_name(roster_.cell(student.row, Heading::id))) return true;
  // A student whose name is only an identifier cannot be compared by name, so the id is trusted unless groups
  // hand in.
  if (std::ranges::count(student.identifiers, student.name) > 0) return !is_team_worksheet();
  // Older releases of Moodle have a folder "GROUP-MEMBER" for each member, with the member's id.
  if (is_team_worksheet()) {
    const std::string_view group = student.row[group_column_.value()];
    const std::string member = compact_name(student.name);
    return has_item({member, compact_name(group) + member, compact_name(moodle_spelling(group)) + member},
                    letters);
  }
  return (letters != hand_in.id && person_index_.find(hand_in.student).contains(person)) ||
         2 * shared_length(letters, student.name, kMinDistinctiveWord) > letters.size();
}

bool RosterLookup::goes_by_id(const HandIn& hand_in) const {
  return !hand_in.id.empty() && systems_with_ids_.contains(hand_in.lms);
}

std::optional<size_t> RosterLookup::student_with_id(const std::string& id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? std::optional(found->second) : std::nullopt;
}

bool RosterLookup::is_from_other_assignment(const HandIn& hand_in) const {
  return other_assignment_downloads_.contains(hand_in.download);
}

// Returns the students who have this student id, login or e-mail address.
People RosterLookup::students_with_identifier(const std::string& identifier) const {
  const auto found = by_identifier_.find(normalized_identifier(identifier));
  return found != by_identifier_.end() ? found->second : People();
}

// Returns the candidates for a hand-in whose system's ids are on the roster. `named` are the students who
// have the hand-in's name. A Moodle id must be confirmed by the name, because it may be a group's.
People RosterLookup::candidates_by_id(const HandIn& hand_in, const People& named) const {
  const std::optional<size_t> id_owner = student_with_id(hand_in.id);
  if (!id_owner) return {};
  if (hand_in.lms != Lms::moodle ||
      (named.contains(*id_owner) && compact_name(hand_in.student) != hand_in.id))
    return {*id_owner};
  if (roster_.lms == Lms::moodle && named.empty() && has_participants_name(hand_in, *id_owner))
    return {*id_owner};
  // In a download from individuals, a name that nobody has may have been changed since. The id then counts if
  // part of the name still fits.
  const bool may_be_theirs = !named.empty() || resembles(hand_in, roster_.students[*id_owner]);
  return individual_downloads_.contains(hand_in.download) && may_be_theirs ? union_of(named, {*id_owner})
                                                                           : People();
}

// Returns the candidates for a Gradescope hand-in. `named` are the students who have the hand-in's name.
// Gradescope's students type their own ids, so an id that contradicts the e-mail address or the name leads to
// several candidates.
People RosterLookup::gradescope_candidates(const HandIn& hand_in, People named) const {
  const People by_sid = students_with_identifier(hand_in.id);
  People by_email = students_with_identifier(hand_in.email);
  if (!by_email.empty()) return union_of(std::move(by_email), by_sid);
  // If the student with this id has a quite different name, the id may be a typing mistake by someone whose
  // name does resemble the hand-in's.
  if (!by_sid.empty() && named.empty() && !resembles(hand_in, roster_.students[*by_sid.begin()])) {
    for (size_t person = 0; person < roster_.students.size(); ++person) {
      if (resembles(hand_in, roster_.students[person])) named.insert(person);
    }
  }
  if (!by_sid.empty()) return named.contains(*by_sid.begin()) ? by_sid : union_of(std::move(named), by_sid);
  // A student who has the hand-in's name but a different student id is someone else.
  std::erase_if(named, [&](size_t person) {
    const RosterEntry& student = roster_.students[person];
    const bool has_sid =
        !roster_.cell(student.row, Heading::sis_id).empty() || (goes_by_id(hand_in) && !student.id.empty());
    return has_sid && hand_in.id != hand_in.email;
  });
  return named;
}

People RosterLookup::candidates_for(const HandIn& hand_in) const {
  const People named = person_index_.find(hand_in.student);
  if (hand_in.lms == Lms::gradescope) return gradescope_candidates(hand_in, named);
  // A student who has no id on the roster can be found only by name.
  const bool lacks_id =
      named.size() == 1 && roster_.students[*named.begin()].id.empty() && !student_with_id(hand_in.id);
  if (goes_by_id(hand_in) && !lacks_id && !is_from_other_assignment(hand_in))
    return candidates_by_id(hand_in, named);
  // A roster that is only a list of ids has each id in place of a name.
  const People by_number = named.empty() ? person_index_.find(hand_in.id) : People();
  const bool has_only_ids = by_number.size() == 1 && roster_.students[*by_number.begin()].name == hand_in.id;
  return has_only_ids ? by_number : named;
}

}  // namespace judge

#pragma once

// Finds the students on a roster whom a hand-in could be from, by the rules of the system that the hand-in
// came from. docs/teacher/rosters.md has a table of those rules.

#include "judge/commands/grade/download.h"
#include "judge/commands/grade/person_index.h"
#include "judge/commands/grade/roster.h"

namespace judge {

// A set of students, each identified by an index into a list of people.
using People = std::set<size_t>;

// Adds a student to an index under their name, ids, logins, e-mail address and hints.
void index_roster_entry(PersonIndex& person_index, size_t person, const RosterEntry& student);

// Returns whether at least half of a hand-in's name comes from the student's name. This tells individual work
// from group work in Canvas, which labels a group's hand-in with the group's name and one member's id.
bool is_named_after(const HandIn& hand_in, const RosterEntry& student);

// Returns whether the hand-in's name and the student's name or login have a word of three or more letters in
// common.
bool resembles(const HandIn& hand_in, const RosterEntry& student);

// Looks up hand-ins on a roster. Students are identified by their indices in the roster, which must outlive
// this object.
class RosterLookup {
 public:
  // Takes all hand-ins of the class, because the meaning of one hand-in's id depends on the other hand-ins in
  // its download.
  RosterLookup(const Roster& roster, const std::vector<HandIn>& hand_ins);

  // Returns the students whom a hand-in could be from. The match is certain only if there is exactly one.
  [[nodiscard]] People candidates_for(const HandIn& hand_in) const;

  // Returns whether the hand-in has an id, and the roster has the ids of the system that the hand-in came
  // from.
  [[nodiscard]] bool goes_by_id(const HandIn& hand_in) const;
  // Returns the student whose id on the roster is exactly `id`, if there is one.
  [[nodiscard]] std::optional<size_t> student_with_id(const std::string& id) const;
  // Returns whether a hand-in comes from a different Moodle assignment than the worksheet. Its id then says
  // nothing about who the student is.
  [[nodiscard]] bool is_from_other_assignment(const HandIn& hand_in) const;
  // Returns the index of the roster's column that has each student's group, if there is one.
  [[nodiscard]] std::optional<size_t> group_column() const { return group_column_; }
  // Returns whether the roster is the worksheet of a Moodle assignment that is handed in by groups.
  [[nodiscard]] bool is_team_worksheet() const { return roster_.lms == Lms::moodle && group_column_; }

 private:
  void find_group_column(const std::vector<HandIn>& hand_ins);
  void classify_moodle_downloads(const std::vector<HandIn>& hand_ins);
  [[nodiscard]] bool has_participants_name(const HandIn& hand_in, size_t person) const;
  [[nodiscard]] People students_with_identifier(const std::string& identifier) const;
  [[nodiscard]] People candidates_by_id(const HandIn& hand_in, const People& named) const;
  [[nodiscard]] People gradescope_candidates(const HandIn& hand_in, People named) const;

  const Roster& roster_;
  PersonIndex person_index_;
  std::map<std::string, size_t> by_id_;
  // The students with each student id, login and e-mail address. Canvas's and Moodle's internal ids are left
  // out.
  std::map<std::string, People> by_identifier_;
  std::optional<size_t> group_column_;
  // The systems whose ids the roster has. A plain list's ids may have nothing to do with those in a download.
  std::set<Lms> systems_with_ids_;
  // The keys of the Moodle downloads that come from a different assignment than the worksheet.
  std::set<std::string> other_assignment_downloads_;
  // The keys of the downloads whose ids are known to be students' ids, and not groups' ids.
  std::set<std::string> individual_downloads_;
};

}  // namespace judge

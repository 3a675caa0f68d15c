#pragma once

// Which students on a roster a hand-in could be from, by the rules of the system that it came from.

#include "judge/commands/grade/download.h"
#include "judge/commands/grade/person_index.h"
#include "judge/commands/grade/roster.h"

namespace judge {

using People = std::set<size_t>;

// Makes a student findable by their name, ids, logins and address.
void index_roster_entry(PersonIndex& directory, size_t person, const RosterEntry& student);

// Whether most of a hand-in's name is the student's. Canvas puts a group's name before the id of one of its
// members.
bool is_named_after(const HandIn& hand_in, const RosterEntry& student);

// Whether the two share a word of a name or a login.
bool resembles(const HandIn& hand_in, const RosterEntry& student);

// People are numbered as the roster lists them. The roster must outlive it.
class RosterLookup {
 public:
  // What one hand-in's id means depends on the others in its download.
  RosterLookup(const Roster& roster, const std::vector<HandIn>& hand_ins);

  [[nodiscard]] People candidates_for(const HandIn& hand_in) const;

  // Whether the roster has the ids of the hand-in's system.
  [[nodiscard]] bool goes_by_id(const HandIn& hand_in) const;
  [[nodiscard]] std::optional<size_t> holder_of(const std::string& id) const;
  // Whether it comes from another Moodle assignment than the worksheet, so that its id means nothing here.
  [[nodiscard]] bool is_from_other_assignment(const HandIn& hand_in) const;
  [[nodiscard]] std::optional<size_t> group_column() const { return group_column_; }
  // Whether it is the worksheet of an assignment that is handed in by groups.
  [[nodiscard]] bool is_team_worksheet() const { return roster_.lms == Lms::moodle && group_column_; }

 private:
  void find_group_column(const std::vector<HandIn>& hand_ins);
  void classify_moodle_downloads(const std::vector<HandIn>& hand_ins);
  [[nodiscard]] bool names_participant(const HandIn& hand_in, size_t person) const;
  [[nodiscard]] People with_handle(const std::string& handle) const;
  [[nodiscard]] People candidates_by_id(const HandIn& hand_in, const People& named) const;
  [[nodiscard]] People gradescope_candidates(const HandIn& hand_in, People named) const;

  const Roster& roster_;
  PersonIndex directory_;
  std::map<std::string, size_t> by_id_;
  std::map<std::string, People> by_handle_;  // without the ids that only Canvas or Moodle knows
  std::optional<size_t> group_column_;
  std::set<Lms> with_listed_ids_;  // a plain list's ids may have nothing to do with a download's
  // Moodle's downloads.
  std::set<std::string> of_other_assignments_;
  std::set<std::string> of_individuals_;
};

}  // namespace judge

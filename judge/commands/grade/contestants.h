#pragma once

// Matches hand-ins to students. A hand-in is all that one student or group has in one download, and it
// carries only the name and the id that the download gave it. The result is a list of contestants, one for
// each row of the gradebook. docs/teacher/rosters.md describes the rules for teachers.
//
// A grade that goes to the wrong student is worse than a grade that the teacher has to place by hand, so the
// matching never guesses. It has these steps:
//
// 1. Every student on the roster becomes a contestant, and the groups and aliases are read.
// 2. Each hand-in goes to the student who has its name as an alias in the policy, or else to all members of
//    the group that it is named after, or else to the only student whom RosterLookup finds for it. A hand-in
//    that fits no student, or several, stays unmatched.
// 3. If two hand-ins from the same download went to one student, both become unmatched, because nothing says
//    which is the student's real work.
// 4. Students who may be behind an unmatched hand-in are flagged, so that they do not get a 0 for missing
//    work.
// 5. The unmatched hand-ins become contestants under their own names, so that all work is still graded.
//    Without a roster, this step takes every hand-in. Hand-ins from different downloads are joined if they
//    have the same id or, lacking an id, the same name.
//
// To support another learning management system, parse its file names in lms_names.h, and say in
// RosterLookup::candidates_for() how far its ids can be trusted.

#include "judge/commands/grade/download.h"
#include "judge/commands/grade/grading_policy.h"
#include "judge/commands/grade/person_index.h"
#include "judge/commands/grade/roster.h"

namespace judge {

// A person with a row in the gradebook: a student on the roster, or the author of a hand-in that matches
// nobody there.
struct Contestant {
  // The name that reports show. It is unique in the class, and valid UTF-8.
  std::string name;
  std::string id;
  // The student's row in the roster. It is null if there is no roster, or if the student is not on it.
  const RosterEntry* roster_entry = nullptr;
  // The student's entry in the grading policy, or null if the policy has none.
  const StudentPolicy* policy = nullptr;
  // The indices of the hand-ins that count for this student, with the earliest first.
  std::vector<size_t> hand_ins;
  // The name of the group whose hand-in counts for this student, or empty.
  std::string group;
  // Why this contestant's hand-ins match nobody on the roster. It is empty if they match, or if there is no
  // roster.
  std::string unmatched_reason;
  // Whether an unmatched hand-in is probably this student's. The student's missing work is then marked
  // "unclear".
  bool likely_owns_unmatched = false;
  // Whether an unmatched hand-in could be this student's, on weaker evidence. This only keeps a 0 for missing
  // work out of upload.csv.
  bool may_own_unmatched = false;
  // Moodle's id for the student's group, under which feedback.zip files the group's page.
  std::string moodle_group_id;

  // Returns the teacher's note for this student from the policy, or an empty string.
  [[nodiscard]] std::string note() const { return policy != nullptr ? policy->note : ""; }
  // Attaches the student's entry in the policy. Throws UserError if the student already has an entry.
  void set_policy(const StudentPolicy& entry);
};

// All contestants of a class, and what the matching of hand-ins found out about the class.
struct Contestants {
  // The contestants, sorted by name.
  std::vector<Contestant> all;
  // Whether some Canvas hand-ins look like group work whose members are unknown. A student who seems to have
  // handed in nothing may then be in such a group.
  bool lacks_groups = false;
  // Whether the Moodle assignment is handed in by groups. Moodle then reads the number in a feedback folder's
  // name as a group's id.
  bool has_moodle_teams = false;
  Strings notices;
  // Finds an index into `all` by a name, id or login.
  PersonIndex person_index;

  // Returns the index of the contestant with this name, id or login. Throws UserError, with the position of
  // `name`, unless exactly one contestant matches.
  [[nodiscard]] size_t find(const Yaml& name) const;
};

// Returns a contestant for everyone on the roster, and for everyone else who has a hand-in. `roster` may be
// null. The arguments must outlive the result. Throws UserError if the policy's students, aliases or groups
// do not fit the class.
Contestants match_contestants(const std::vector<HandIn>& hand_ins, const Roster* roster,
                              const GradingPolicy& policy);

// Gives each contestant's latest hand-in the time that the roster shows, unless the hand-in already has an
// earlier time. If lateness matters under the policy, adds notices about missing or suspicious times to
// `contestants`.
void assign_roster_times(std::vector<HandIn>& hand_ins, Contestants& contestants,
                         const GradingPolicy& policy);

}  // namespace judge

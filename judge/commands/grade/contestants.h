#pragma once

// Whose each hand-in is.

#include "judge/commands/grade/download.h"
#include "judge/commands/grade/grading_policy.h"
#include "judge/commands/grade/person_index.h"
#include "judge/commands/grade/roster.h"

namespace judge {

// Someone with a row in the gradebook.
struct Contestant {
  std::string name;  // unique, and valid UTF-8
  std::string id;
  const RosterEntry* roster_entry = nullptr;  // null without a roster, or if it does not have them
  const StudentPolicy* policy = nullptr;
  std::vector<size_t> hand_ins;        // the earliest first
  std::string group;                   // whose hand-in counts for them
  std::string unmatched;               // why they are nobody on the roster
  bool likely_owns_unmatched = false;  // a hand-in that is not matched may be theirs

  bool may_own_unmatched = false;  // less surely so: it only keeps a 0 for missing work out of the upload
  std::string moodle_group_id;

  // Throws UserError if the policy has another entry for them.
  void set_policy(const StudentPolicy& entry);
};

struct Contestants {
  std::vector<Contestant> all;    // by name
  bool lacks_groups = false;      // so whoever seems to have handed in nothing may be in one
  bool has_moodle_teams = false;  // so Moodle takes the number in a folder's name for a group's
  Strings notices;
  PersonIndex directory;

  // By any name, id or login. Throws UserError unless it fits just one.
  [[nodiscard]] size_t find(const Yaml& name) const;
};

// Everyone on the roster, which may be null, and whoever else has handed in. The arguments must outlive the
// result. Throws UserError.
Contestants match_contestants(const std::vector<HandIn>& hand_ins, const Roster* roster,
                              const GradingPolicy& policy);

// Gives each contestant's latest hand-in the time that the roster has, unless it has an earlier one.
void assign_roster_times(std::vector<HandIn>& hand_ins, Contestants& contestants,
                         const GradingPolicy& policy);

}  // namespace judge

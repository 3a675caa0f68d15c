#pragma once

#include "judge/commands/grade/download.h"

namespace judge {

// The groups in which students hand in work together, which can be looked up by the name on a hand-in.
class StudentGroups {
 public:
  struct Group {
    std::string name;
    // The members' indices in the roster.
    std::set<size_t> members;
  };

  // How a group's name was written. A name that people typed may vary in case and spaces from member to
  // member.
  enum class Spelling { exact, typed_by_hand };

  // Adds a student to the group with this name, and creates the group if it is new.
  void join(const std::string& name, size_t person, Spelling spelling);
  [[nodiscard]] bool empty() const { return groups_.empty(); }

  // Returns the groups that a hand-in is named after. If no name matches exactly, case, accents and
  // punctuation are ignored.
  [[nodiscard]] std::vector<const Group*> named_by(const HandIn& hand_in) const;

 private:
  std::map<std::string, Group> groups_;
  // The groups by their exact names, both as given and as Moodle writes them in a download.
  std::map<std::string, std::set<const Group*>> by_exact_name_;
  // The groups by the compact_name() of those names.
  std::map<std::string, std::set<const Group*>> by_compact_name_;
};

}  // namespace judge

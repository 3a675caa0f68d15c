#pragma once

// The groups that students hand in with.

#include "judge/commands/grade/download.h"

namespace judge {

class StudentGroups {
 public:
  struct Group {
    std::string name;
    std::set<size_t> members;
  };

  // `is_typed` says that a person typed the name, so that its case and spaces may vary between members.
  void join(const std::string& name, size_t person, bool is_typed);
  [[nodiscard]] bool empty() const { return groups_.empty(); }

  // Those that a hand-in is named after: exactly, or else without case, accents and punctuation.
  [[nodiscard]] std::vector<const Group*> named_by(const HandIn& hand_in) const;

 private:
  std::map<std::string, Group> groups_;
  std::map<std::string, std::set<const Group*>> by_spelling_;
  std::map<std::string, std::set<const Group*>> by_letters_;
};

}  // namespace judge

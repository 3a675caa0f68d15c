#include "judge/commands/grade/student_groups.h"

#include <algorithm>

#include "judge/commands/grade/person_index.h"
#include "judge/core/support/text.h"

namespace judge {

void StudentGroups::join(const std::string& name, size_t person, bool is_typed) {
  // Punctuation counts: C and C++ are two groups, and so are 1.1 and 11.
  Group& group = groups_[is_typed ? replace_all(lower_case(name), " ", "") : name];
  group.name = name;
  group.members.insert(person);
  for (const std::string& spelling : {name, moodle_spelling(name)}) {
    by_spelling_[spelling].insert(&group);
    if (const std::string letters = compact_name(spelling); !letters.empty())
      by_letters_[letters].insert(&group);
  }
}

std::vector<const StudentGroups::Group*> StudentGroups::named_by(const HandIn& hand_in) const {
  std::vector<const Group*> found;
  // Canvas drops the punctuation, so there an exact match means nothing.
  const auto exact = hand_in.lms != Lms::canvas ? by_spelling_.find(hand_in.student) : by_spelling_.end();
  if (exact != by_spelling_.end()) {
    found.assign(exact->second.begin(), exact->second.end());
  } else if (const auto close = by_letters_.find(compact_name(hand_in.student)); close != by_letters_.end()) {
    found.assign(close->second.begin(), close->second.end());
  }
  std::ranges::sort(found, {}, &Group::name);
  return found;
}

}  // namespace judge

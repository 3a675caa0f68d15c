#include "judge/commands/grade/student_groups.h"

#include <algorithm>

#include "judge/commands/grade/person_index.h"
#include "judge/core/support/text.h"

namespace judge {

void StudentGroups::join(const std::string& name, size_t person, Spelling spelling) {
  // Punctuation is significant even in a typed name: "C" and "C++" are different groups, and so are "1.1" and
  // "11".
  Group& group = groups_[spelling == Spelling::typed_by_hand ? replace_all(lower_case(name), " ", "") : name];
  group.name = name;
  group.members.insert(person);
  for (const std::string& variant : {name, moodle_spelling(name)}) {
    by_exact_name_[variant].insert(&group);
    const std::string letters = compact_name(variant);
    if (!letters.empty()) by_compact_name_[letters].insert(&group);
  }
}

std::vector<const StudentGroups::Group*> StudentGroups::named_by(const HandIn& hand_in) const {
  std::vector<const Group*> found;
  // Canvas removes punctuation from names, so an exact match with a Canvas name is no better than an inexact
  // match.
  const auto exact = hand_in.lms != Lms::canvas ? by_exact_name_.find(hand_in.student) : by_exact_name_.end();
  if (exact != by_exact_name_.end()) {
    found.assign(exact->second.begin(), exact->second.end());
  } else {
    const auto inexact = by_compact_name_.find(compact_name(hand_in.student));
    if (inexact != by_compact_name_.end()) found.assign(inexact->second.begin(), inexact->second.end());
  }
  std::ranges::sort(found, {}, &Group::name);
  return found;
}

}  // namespace judge

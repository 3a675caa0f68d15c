#include "judge/infer/hints/hints.h"

#include "judge/core/support/text.h"

namespace judge::infer {

std::vector<size_t> Hints::resolve(const Term& name, size_t position) const {
  // Text that is pasted from a browser loses its subscripts, so a_i arrives as "ai" and a_12 as "a12".
  Strings spellings{name.text + name.subscript, name.text, name.text + "i"};
  for (std::string shorter = name.text;
       shorter.size() > 1 &&
       (is_digit(shorter.back()) || contains("ijkn", shorter.substr(shorter.size() - 1)));) {
    shorter.pop_back();
    spellings.push_back(shorter);
  }
  for (const std::string& spelling : spellings) {
    std::optional<size_t> latest;
    for (size_t index = 0; index < declarations.size(); ++index) {
      if (declarations[index].name == spelling && (!latest || declarations[index].position <= position))
        latest = index;
    }
    if (latest) return {*latest};
  }
  std::vector<size_t> family;
  for (size_t index = 0; index < declarations.size(); ++index) {
    const std::string& base = declarations[index].base;
    if (!base.empty() && (base == name.text || base + "i" == name.text)) family.push_back(index);
  }
  return family;
}

}  // namespace judge::infer

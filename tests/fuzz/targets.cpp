#include "tests/fuzz/targets.h"

#include "judge/core/input/read.h"
#include "judge/core/support/error.h"

namespace judge::fuzz {

const Targets& all_targets() {
  static const Targets all = [] {
    Targets targets = text_targets();
    targets.merge(file_targets());
    targets.merge(infer_targets());
    return targets;
  }();
  return all;
}

bool feed(Target target, std::string_view bytes) {
  try {
    target(bytes);
    return true;
  } catch (const UserError&) {
    return false;
  } catch (const JudgeError&) {
    return false;
  } catch (const input::InvalidInput&) {
    return false;
  }
}

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("this does not hold: ") + property);
}

std::string_view take_part(std::string_view& bytes) {
  constexpr std::string_view kSeparator = "\n===\n";
  const std::string_view part = bytes.substr(0, bytes.find(kSeparator));
  bytes.remove_prefix(std::min(bytes.size(), part.size() + kSeparator.size()));
  return part;
}

}  // namespace judge::fuzz

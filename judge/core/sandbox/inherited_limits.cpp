#include "judge/core/sandbox/inherited_limits.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>

namespace judge {

std::vector<std::string> lift_inherited_limits() {
  struct Limit {
    decltype(RLIMIT_AS) resource;
    std::string_view name;
  };
  constexpr std::array<Limit, 4> kLimits{{{RLIMIT_STACK, "the stack (ulimit -Hs)"},
                                          {RLIMIT_AS, "address space (ulimit -Hv)"},
                                          {RLIMIT_DATA, "data (ulimit -Hd)"},
                                          {RLIMIT_FSIZE, "file size (ulimit -Hf)"}}};
  std::vector<std::string> warnings;
  for (const auto& [resource, name] : kLimits) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    // Try to remove the hard limit, which only root may do, and otherwise raise the soft limit to the hard
    // limit. The stack's soft limit is left alone, because the launcher sets it for each run.
    for (const rlim_t hard : {RLIM_INFINITY, limit.rlim_max}) {
      const rlimit lifted{resource == RLIMIT_STACK ? limit.rlim_cur : hard, hard};
      if (::setrlimit(resource, &lifted) != 0) continue;
      if (hard != RLIM_INFINITY && (resource != RLIMIT_STACK || Size{hard} < gib(1))) {
        warnings.push_back(fmt::format("this shell limits {} to {}, which can fail a correct program", name,
                                       to_text(Size{hard})));
      }
      break;
    }
  }
  // Raise the limit on open files too, because each process of a communication task needs several
  // descriptors.
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 65'536));
    ::setrlimit(RLIMIT_NOFILE, &files);
  }
  return warnings;
}

Size stack_ceiling() {
  rlimit limit{};
  ::getrlimit(RLIMIT_STACK, &limit);
  return {limit.rlim_max};
}

}  // namespace judge

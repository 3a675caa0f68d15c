#include "judge/report/text.h"

#include <fmt/core.h>

#include <array>

#include "judge/sandbox/probe.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {

std::string_view name_of(LanguageHealth::Status status) {
  constexpr std::array<std::string_view, 4> kNames{"ok", "missing", "broken", "untested"};
  return kNames.at(static_cast<size_t>(status));
}

std::string render_checkup(const Checkup& checkup, const Paint& paint) {
  using Status = LanguageHealth::Status;
  std::string text = paint.bold("Sandbox") + "\n";
  for (const TierHealth& tier : checkup.tiers) {
    const std::string abi = tier.tier == Tier::landlock ? fmt::format(" (ABI {})", checkup.landlock_abi) : "";
    text += fmt::format("  {:11} {}\n", name_of(tier.tier),
                        tier.obstacle ? paint.doubtful("unavailable: ") + printable_line(*tier.obstacle)
                                      : paint.good("works") + abi);
  }
  text += fmt::format("  {:11} {}\n", "cgroup",
                      checkup.cgroup.folder.empty()
                          ? "not used, and not needed: " + printable_line(checkup.cgroup.obstacle)
                          : paint.good("used") + " (" + printable_line(checkup.cgroup.folder.native()) + ")");
  if (!checkup.in_use) return text + indented(checkup.reason, 2);
  text += fmt::format("  Using {}: {}. Tests run on {}.\n", paint.bold(name_of(*checkup.in_use)),
                      checkup.reason, counted(checkup.cores, "physical core"));

  text += "\n" + paint.bold("Languages") + "\n";
  for (const LanguageHealth& language : checkup.languages) {
    const std::string status = fmt::format("{:8}", name_of(language.status));
    const bool ok = language.status == Status::ok;
    const std::string detail = ok ? fmt::format("{} {}", printable_line(language.version),
                                                paint.faint("(" + printable_line(language.tool) + ")"))
                                  : std::string(trim(indented(language.message, 23)));
    text += fmt::format("  {:11} {} {}\n", printable_line(language.id),
                        ok                                  ? paint.good(status)
                        : language.status == Status::broken ? paint.bad(status)
                                                            : paint.doubtful(status),
                        detail);
  }
  return text;
}

std::string render_cache(const Cache& cache) {
  std::string text = printable_line(cache.folder().native()) + "\n";
  Size total;
  for (const Cache::Contents& shelf : cache.contents()) {
    text += fmt::format("  {:8} {:>7} {:>10}\n", shelf.shelf, shelf.entries, to_text(shelf.size));
    total = total + shelf.size;
  }
  return text + fmt::format("  {} used, of at most {}\n", to_text(total), to_text(cache.limit()));
}

}  // namespace judge

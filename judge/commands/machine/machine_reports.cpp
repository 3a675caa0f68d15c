
#include "judge/commands/machine/machine_reports.h"

#include <fmt/core.h>

#include <array>

#include "judge/core/sandbox/probe.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"

namespace judge {
namespace {

using Status = LanguageHealth::Status;

std::string painted_status(Status status, const Paint& paint) {
  const std::string word = fmt::format("{:8}", name_of(status));
  if (status == Status::ok) return paint.good(word);
  return status == Status::broken ? paint.bad(word) : paint.warning(word);
}

}  // namespace

std::string_view name_of(LanguageHealth::Status status) {
  constexpr std::array<std::string_view, 4> kNames{"ok", "missing", "broken", "untested"};
  return kNames.at(static_cast<size_t>(status));
}

std::string render_checkup(const Checkup& checkup, const Paint& paint) {
  std::string text = paint.bold("Sandbox") + "\n";
  for (const TierHealth& tier : checkup.tiers) {
    const std::string abi = tier.tier == Tier::landlock ? fmt::format(" (ABI {})", checkup.landlock_abi) : "";
    text += fmt::format("  {:11} {}\n", name_of(tier.tier),
                        tier.unavailable_reason
                            ? paint.warning("unavailable: ") + printable_line(*tier.unavailable_reason)
                            : paint.good("works") + abi);
  }
  text += fmt::format("  {:11} {}\n", "cgroup",
                      checkup.cgroup.folder.empty()
                          ? "not used, and not needed: " + printable_line(checkup.cgroup.unavailable_reason)
                          : paint.good("used") + " (" + printable_line(checkup.cgroup.folder.native()) + ")");
  if (!checkup.in_use) return text + indented(checkup.reason, 2);
  text += fmt::format("  Using {}: {}. Tests run on {}.\n", paint.bold(name_of(*checkup.in_use)),
                      checkup.reason, pluralize(checkup.cores, "physical core"));

  text += "\n" + paint.bold("Languages") + "\n";
  for (const LanguageHealth& language : checkup.languages) {
    const bool ok = language.status == Status::ok;
    const std::string detail = ok ? fmt::format("{} {}", printable_line(language.version),
                                                paint.faint("(" + printable_line(language.tool) + ")"))
                                  : std::string(trim(indented(language.message, 23)));
    text += fmt::format("  {:11} {} {}\n", printable_line(language.id),
                        painted_status(language.status, paint), detail);
  }
  return text;
}

std::string render_cache(const Cache& cache) {
  std::string text = printable_line(cache.folder().native()) + "\n";
  Size total;
  for (const Cache::Contents& section : cache.contents()) {
    text += fmt::format("  {:8} {:>7} {:>10}\n", section.section, section.entries, to_text(section.size));
    total = total + section.size;
  }
  return text + fmt::format("  {} used, of at most {}\n", to_text(total), to_text(cache.limit()));
}

std::string checkup_json(const Checkup& checkup) {
  const auto tier_json = [](const TierHealth& tier) {
    return Json{{"name", name_of(tier.tier)},
                {"works", !tier.unavailable_reason},
                {"message", tier.unavailable_reason.value_or("")}};
  };
  const auto language_json = [](const LanguageHealth& language) {
    return Json{{"id", language.id},     {"name", language.name},       {"status", name_of(language.status)},
                {"tool", language.tool}, {"version", language.version}, {"message", language.message}};
  };
  const Json cgroup_folder = or_null(checkup.cgroup.folder);
  return document({{"isolation", checkup.in_use ? Json(name_of(*checkup.in_use)) : Json()},
                   {"reason", checkup.reason},
                   {"tiers", array_of(checkup.tiers, tier_json)},
                   {"landlock_abi", checkup.landlock_abi},
                   {"cgroup", {{"folder", cgroup_folder}, {"message", checkup.cgroup.unavailable_reason}}},
                   {"cores", checkup.cores},
                   {"languages", array_of(checkup.languages, language_json)}});
}

std::string cache_json(const Cache& cache) {
  const auto section_json = [](const Cache::Contents& section) {
    return Json{{"name", section.section}, {"entries", section.entries}, {"bytes", section.size.bytes}};
  };
  return document({{"folder", cache.folder().string()},
                   {"limit_bytes", cache.limit().bytes},
                   {"contents", array_of(cache.contents(), section_json)}});
}

}  // namespace judge

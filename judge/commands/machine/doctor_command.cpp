#include <algorithm>

#include "judge/commands/cli/command.h"
#include "judge/commands/machine/machine_reports.h"

namespace judge::cli {
namespace {

Exit doctor(Context& context) {
  const Checkup checkup = check_machine(context.evaluator_options());
  context.print(context.json() ? checkup_json(checkup) : render_checkup(checkup, context.paint));
  const bool usable = std::ranges::any_of(checkup.languages, [](const LanguageHealth& language) {
    return language.id == "cpp" && language.status == LanguageHealth::Status::ok;
  });
  return usable ? Exit::success : Exit::bad_usage;
}

}  // namespace

Command doctor_command() { return {"doctor", {}, doctor}; }

}  // namespace judge::cli

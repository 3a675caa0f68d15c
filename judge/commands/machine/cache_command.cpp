#include "judge/commands/cli/command.h"
#include "judge/commands/machine/machine_reports.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::cli {
namespace {

const Strings kActions{"show", "clear", "warm"};

// Precompiles the header or library of each installed language now, so that the first real build is fast.
void warm(Context& context) {
  Evaluator evaluator(context.evaluator_options());
  for (const Language& language : evaluator.languages.languages) {
    Precompiled* precompiled =
        is_installed(language) ? evaluator.builder.precompiled({.language = &language}) : nullptr;
    if (precompiled == nullptr || precompiled->make()) continue;
    if (!language.precompile->header.empty())
      throw JudgeError("cannot precompile the header of " + language.name);
    evaluator.notify("nothing can be precompiled with this toolchain for " + language.name);
  }
}

Exit cache(Context& context) {
  const std::string action = context.arguments.text("ACTION").value_or("show");
  if (action == "clear") {
    Cache::for_user().clear();
  } else if (action == "warm") {
    warm(context);
  } else if (action != "show") {
    throw UserError("unknown action " + quote(action) + "; " + suggestion(action, kActions));
  }
  const Cache contents = Cache::for_user();
  context.print(context.json() ? cache_json(contents) : render_cache(contents));
  return Exit::success;
}

}  // namespace

Command cache_command() {
  return {"cache",
          {{"ACTION", "show (the default), clear, or warm to precompile headers and libraries now", "",
            Argument::Arity::optional, kActions}},
          cache};
}

}  // namespace judge::cli

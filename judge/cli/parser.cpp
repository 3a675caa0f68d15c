#include "judge/cli/command.h"

#include <CLI/CLI.hpp>

#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::cli {
namespace {

void add_argument(CLI::App& app, const Argument& argument, Given& given) {
  std::vector<std::string>& values = given.values[argument.name.substr(argument.name.find(',') + 1)];
  const bool positional = argument.is_positional();
  if (!positional && argument.value.empty()) {
    app.add_flag_callback(
        argument.name, [&values] { values.emplace_back(); }, argument.help);
    return;
  }
  const auto store = [&values](const CLI::results_t& results) {
    values = results;
    return true;
  };
  CLI::Option* option = app.add_option(argument.name, store, argument.help)->type_name(argument.value);
  const bool many = argument.repeats();
  if (many) option->take_all();
  if (many && positional) option->expected(1, -1)->allow_extra_args();
  if (!many && !positional) option->take_last();
  option->required(argument.is_required());
}

}  // namespace

const Command* parse_arguments(int count, char** arguments, const std::vector<Command>& commands,
                               Context& context) {
  CLI::App app("A judge and test harness for competitive programming.", "judge");
  app.set_version_flag("--version", "judge " JUDGE_VERSION);
  app.require_subcommand(0, 1);
  for (const Argument& argument : kCommonArguments) add_argument(app, argument, context.given);
  std::vector<std::string> names;
  for (const Command& command : commands) {
    CLI::App& parser = *app.add_subcommand(names.emplace_back(command.name), command.summary);
    for (const Argument& argument : command.arguments) add_argument(parser, argument, context.given);
    for (const Argument& argument : kCommonArguments) add_argument(parser, argument, context.given);
  }

  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    if (chosen.empty() && !app.remaining().empty() && !app.remaining().front().starts_with('-')) {
      const std::string word = app.remaining().front();
      throw UserError("unknown command " + quote(word) + "; " + suggestion(word, names));
    }
    throw UserError(std::string(error.what()) + "; see 'judge " +
                    (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help'");
  }
  for (const Command& command : commands) {
    if (app.got_subcommand(command.name)) return &command;
  }
  throw UserError("a command is needed.\n\n" + std::string(trim(app.help())));
}

}  // namespace judge::cli

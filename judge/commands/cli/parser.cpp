#include "judge/commands/cli/command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::cli {
namespace {

// A word that follows "--" and starts with a dash gets this prefix, so that CLI11 does not take it for an
// option. CLI11's own handling of "--" would hide such words from a command that already has enough
// arguments.
constexpr char kNoOption = '\1';

// Returns the words of the command line in reverse, which is the order that CLI11 expects.
Strings words_to_parse(int count, char** arguments) {
  Strings words;
  bool are_options_over = false;
  for (int index = 1; index < count; ++index) {
    const std::string word = arguments[index];
    if (word == "--" && !are_options_over) {
      are_options_over = true;
      continue;
    }
    words.push_back(are_options_over && word.starts_with('-') ? kNoOption + word : word);
  }
  return {words.rbegin(), words.rend()};
}

void add_argument(CLI::App& app, const Argument& argument, ParsedArguments& parsed) {
  std::vector<std::string>& values = parsed.values[argument.name.substr(argument.name.find(',') + 1)];
  const bool positional = argument.is_positional();
  if (!positional && argument.value.empty()) {
    app.add_flag_callback(
        argument.name, [&values] { values.emplace_back(); }, argument.help);
    return;
  }
  const auto store = [&values](const CLI::results_t& results) {
    for (const std::string& word : results)
      values.push_back(word.substr(word.starts_with(kNoOption) ? 1 : 0));
    return true;
  };
  CLI::Option* option = app.add_option(argument.name, store, argument.help)->type_name(argument.value);
  const bool many = argument.repeats();
  if (many || !positional) option->take_all();
  if (many && positional) option->expected(1, -1)->allow_extra_args();
  option->required(argument.is_required());
}

// If an option is given twice, its last value counts, so that a user can override a shell alias. Two
// different paths are an error, because one of the files would be silently ignored.
void check_repeats(const std::vector<Argument>& arguments, Context& context) {
  for (const Argument& argument : arguments) {
    const std::string name = argument.name.substr(argument.name.find(',') + 1);
    const std::vector<std::string> values = context.arguments.all(name);
    const auto other =
        std::ranges::find_if(values, [&](const std::string& value) { return value != values.back(); });
    if (argument.repeats() || other == values.end()) continue;
    if (has_item({"FILE", "DIR", "PATH"}, argument.value))
      throw UserError({name}, fmt::format("it takes one path, and is given both {} and {}", quote(*other),
                                          quote(values.back())));
    context.status.note(name + " is given more than once, and the last counts");
  }
}

}  // namespace

bool parse_arguments(int count, char** arguments, const Command* command, Context& context) {
  CLI::App app("A judge and test harness for competitive programming.", "judge");
  app.set_version_flag("--version", "judge " JUDGE_VERSION);
  app.require_subcommand(0, 1);
  for (const Argument& argument : kCommonArguments) add_argument(app, argument, context.arguments);
  std::vector<std::string> names;
  for (const CatalogEntry& entry : kCatalog) {
    CLI::App& parser = *app.add_subcommand(names.emplace_back(entry.name), std::string(entry.summary));
    if (command == nullptr || command->name != entry.name) continue;
    for (const Argument& argument : command->arguments) add_argument(parser, argument, context.arguments);
    for (const Argument& argument : kCommonArguments) add_argument(parser, argument, context.arguments);
  }

  try {
    app.parse(words_to_parse(count, arguments));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    if (chosen.empty() && !app.remaining().empty() && !app.remaining().front().starts_with('-')) {
      const std::string word = app.remaining().front();
      throw UserError("unknown command " + quote(word) + "; " + suggestion(word, names));
    }
    throw UserError(std::string(error.what()) + "; see 'judge " +
                    (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help'");
  }
  if (command == nullptr || !app.got_subcommand(command->name))
    throw UserError("a command is needed.\n\n" + std::string(trim(app.help())));
  check_repeats(command->arguments, context);
  check_repeats(kCommonArguments, context);
  return true;
}

}  // namespace judge::cli

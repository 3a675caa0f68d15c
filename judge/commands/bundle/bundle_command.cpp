#include "judge/commands/bundle/bundle.h"
#include "judge/commands/cli/command.h"
#include "judge/render/json.h"

namespace judge::cli {
namespace {

Exit bundle(Context& context) {
  const fs::path source = context.arguments.all("SOURCE").front();
  const Config config = context.config(source.parent_path());
  const LanguageTable languages = LanguageTable::load(config.languages);
  const Language* language = languages.find_for_file(source);
  if (!is_header(source) && (language == nullptr || language->syntax != Syntax::c)) {
    throw UserError({source}, "only C and C++ can be bundled, and " +
                                  (language == nullptr ? "this file has the extension of neither"
                                                       : "this is " + language->name));
  }
  const Bundle result = bundle_source(source, config.setup.folders);
  for (const std::string& note : result.notes) context.status.note(note);
  const Json headers = array_of(result.headers, [](const fs::path& header) { return header.string(); });
  context.print(context.json()
                    ? document({{"source", result.text}, {"headers", headers}, {"notes", result.notes}})
                    : result.text);
  return Exit::success;
}

}  // namespace

Command bundle_command() {
  return {
      "bundle", {{"SOURCE", "The solution's main file", "", Argument::Arity::once}, kIncludeFolder}, bundle};
}

}  // namespace judge::cli

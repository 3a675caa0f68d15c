#include "judge/statement/converter.h"
#include <fmt/format.h>
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {

const std::string& Conversion::output(const std::string& name) const {
  const auto found = result.built.find(name);
  if (found == result.built.end())
    throw UserError(fmt::format("{} failed: {}", tool, truncated(trim(result.message), 1000)));
  return found->second;
}

Conversion convert(Builder& builder, const std::string& converter, const FileSet& files) {
  const Language& language = *builder.table().find_named(converter);
  const Compiler compiler = builder.compiler(language);
  return {compiler.run(compiler.command_line(language.run, "", {}), files), language.name};
}

std::string template_file(const std::string& name) {
  return read_file(share_folder() / "templates" / name, mib(1));
}

}  // namespace judge

#pragma once

#include "judge/core/toolchain/builder.h"

namespace judge {

// The result of running a document converter, such as pandoc or LuaLaTeX.
struct Conversion {
  Compilation result;
  std::string tool;

  // Returns a file that the tool wrote in out/. If the file is missing, throws UserError with the tool's
  // message.
  [[nodiscard]] const std::string& output(const std::string& name) const;
};

// Runs a converter from the language table in a sandbox that holds only `files`. Throws MissingToolchain.
Conversion convert(Builder& builder, const std::string& converter, const FileSet& files);

// Reads one of the files in statement/templates.
std::string template_file(const std::string& name);

}  // namespace judge

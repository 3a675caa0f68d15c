#pragma once

#include "judge/core/toolchain/builder.h"

namespace judge {

struct Conversion {
  Compilation result;
  std::string tool;

  // A file that the tool left in out/. Throws UserError, with what it said, if it failed.
  [[nodiscard]] const std::string& output(const std::string& name) const;
};

// Runs one of the language table's converters in a sandbox, among just these files. Throws MissingToolchain.
Conversion convert(Builder& builder, const std::string& converter, const FileSet& files);

// A file of templates/.
std::string template_file(const std::string& name);

}  // namespace judge

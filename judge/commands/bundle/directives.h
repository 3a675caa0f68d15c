#pragma once

// Finds the preprocessor's directives in a C or C++ file, and what protects the file from a second inclusion.

#include <string>
#include <string_view>
#include <vector>

namespace judge::cli {

struct Directive {
  // The word after the '#', such as "include".
  std::string name;
  // For an #include, this is the header's name with its quotes or brackets, or empty if a macro names the
  // header. For other directives it is the rest of the line, without comments.
  std::string argument;
  // The range from the '#' to the end of the argument.
  size_t begin = 0;
  size_t end = 0;
};

struct ScannedFile {
  // The file's text without its `#pragma once`.
  std::string text;
  std::vector<Directive> directives;
  bool has_pragma_once = false;
  // The macro of an include guard around the whole file, or an empty string. The guard's #ifndef, #define and
  // #endif are left out of `directives`.
  std::string guard;
};

ScannedFile scan_directives(std::string_view text);

}  // namespace judge::cli

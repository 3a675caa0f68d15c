#pragma once

// The little that the judge needs to know about a source without compiling it.

#include "judge/core/toolchain/language.h"
#include "judge/core/toolchain/signature.h"

namespace judge {

// The source with comments and the insides of literals turned to spaces. Offsets and lines stay as they were.
std::string blank_comments_and_literals(std::string_view source, Syntax syntax);
std::string blank_comments_and_literals(std::string_view source, const Language& language);

// Names and numbers, and every other visible character by itself.
std::vector<std::string_view> tokens_of(std::string_view code);

// The source with the test code that TopCoder's editor plug-ins mark for cutting turned to empty lines.
std::string without_cut_blocks(std::string_view source);

// Whether the source defines the signature's class and mentions its method with as many arguments.
bool implements(std::string_view source, Syntax syntax, const Signature& signature);

// Whether the word stands in the text, other than as part of a longer one.
bool mentions(std::string_view text, const std::string& word);

bool has_main(std::string_view source, Syntax syntax);

// The names in `#include "..."` lines.
Strings quoted_includes(std::string_view source);

// The same for `#include <...>`.
Strings angled_includes(std::string_view source);

// The name in a Haskell source's `module` header; empty if it has none.
std::string haskell_module(std::string_view source);

// The call, with the arguments `args`, of a Kotlin source's main if that is a static member of an object;
// empty if the source has an ordinary main, or none.
std::string kotlin_member_main(std::string_view source);

struct JavaOutline {
  std::string package;
  size_t package_end = 0;  // the offset after the package statement
  bool has_imports = false;
  std::string public_class;  // which the file has to be named after; empty if there is none
  std::string main_class;    // as the JVM names it, without the package; empty if there is none
};
JavaOutline outline_java(std::string_view source);

}  // namespace judge

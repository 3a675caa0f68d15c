#pragma once

// Finds out the few facts that the judge needs about a source, without compiling it.

#include "judge/core/toolchain/language.h"
#include "judge/core/toolchain/signature.h"

namespace judge {

// Returns the source with its comments and the contents of its literals replaced by spaces. Offsets and line
// numbers are unchanged.
std::string blank_comments_and_literals(std::string_view source, Syntax syntax);
std::string blank_comments_and_literals(std::string_view source, const Language& language);

// Splits code into tokens. Each name or number is one token, and so is every other visible character.
std::vector<std::string_view> tokens_of(std::string_view code);

// Returns the source with empty lines in place of the test code that TopCoder's editor plug-ins put between
// markers such as "BEGIN CUT HERE" and "END CUT HERE".
std::string without_cut_blocks(std::string_view source);

// Returns whether the source defines the signature's class, and mentions its method with at least as many
// arguments as the signature has.
bool implements(std::string_view source, Syntax syntax, const Signature& signature);

// Returns whether the word occurs in the text as a whole word.
bool mentions(std::string_view text, const std::string& word);

// Returns whether the source has `main(` outside its comments and literals.
bool has_main(std::string_view source, Syntax syntax);

// Returns the file names in the source's `#include "..."` lines.
Strings quoted_includes(std::string_view source);

// Returns the file names in the source's `#include <...>` lines.
Strings angled_includes(std::string_view source);

// Returns the name in a Haskell source's `module` header, or an empty string if it has no header.
std::string haskell_module(std::string_view source);

// If a Kotlin source's main is a static member of an object, returns the code that calls it, such as
// "App.main(args)". Returns an empty string if the source has a top-level main, or no main.
std::string kotlin_member_main(std::string_view source);

// The facts about a Java source that are needed to name its file and to start it.
struct JavaOutline {
  std::string package;
  // The offset just after the package statement, or zero if there is none.
  size_t package_end = 0;
  bool has_imports = false;
  // The top-level public class, which the file has to be named after. It is empty if there is none.
  std::string public_class;
  // The class that has `main`, as the JVM names it (Outer$Inner) but without the package. It is empty if
  // there is none.
  std::string main_class;
};
JavaOutline outline_java(std::string_view source);

}  // namespace judge

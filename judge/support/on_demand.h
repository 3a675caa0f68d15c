#pragma once

// Libraries that few commands need are loaded at their first use. Linked as usual, they and their own
// dependencies would double the time that every command takes to start.

#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

namespace judge {

// Throws JudgeError if the library is not installed, or lacks the function.
void* find_function(const char* library, const char* name);

// `Names` has the library and the name.
template <typename Names, typename Result, typename... Arguments>
Result call_on_demand(Arguments... arguments) {
  static const auto function =
      reinterpret_cast<Result (*)(Arguments...)>(find_function(Names::kLibrary, Names::kFunction));
  return function(arguments...);
}

template <typename Names, typename Result, typename... Arguments>
constexpr auto stand_in_for(Result (* /*declared*/)(Arguments...)) {
  return &call_on_demand<Names, Result, Arguments...>;
}

}  // namespace judge

// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name.
#define JUDGE_STAND_IN(unused, library, name)                          \
  struct BOOST_PP_CAT(name, _names) {                                  \
    static constexpr const char* kLibrary = library;                   \
    static constexpr const char* kFunction = BOOST_PP_STRINGIZE(name); \
  };                                                                   \
  constexpr auto name = stand_in_for<BOOST_PP_CAT(name, _names)>(decltype (&::name)());
// NOLINTEND(bugprone-macro-parentheses)

// Inside a namespace, hides up to 64 of a C library's functions behind ones that load it first. A function
// that is left out fails to link.
#define JUDGE_ON_DEMAND(library, ...) \
  BOOST_PP_SEQ_FOR_EACH(JUDGE_STAND_IN, library, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))

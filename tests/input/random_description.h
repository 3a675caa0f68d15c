#pragma once

#include <string>

namespace judge::test {

// The YAML of a description that some input satisfies, drawn from RapidCheck's source of randomness.
// It nests the basic constructs of the language; constructs.h has the others.
std::string random_description();

// Runs a RapidCheck property with a fixed seed. Prints the counterexample and returns false if it fails;
// with MINIMIZE in the environment, makes it small first, which can take minutes.
bool holds_for_random_cases(int cases, void (*property)());

}  // namespace judge::test

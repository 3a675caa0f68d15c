#pragma once

// A problem's programs in the forms that an ICPC package has for them. These throw UserError for a program in
// a language that the format does not allow there: any but C, C++ and Python.

#include "judge/evaluator/evaluator.h"
#include "judge/exchange/package_writer.h"

namespace judge {

// How a package's outputs are judged.
struct OutputValidation {
  bool custom = false;
  bool adapted = false;  // by the problem's own checker or interactor, behind the judge's adapter
  std::string flags;     // of the default validator
};

OutputValidation export_output_validator(const PreparedProblem& problem, PackageWriter& package);
// False if the problem says nothing about its input.
bool export_input_validators(const PreparedProblem& problem, PackageWriter& package);

// The input validator for a description: a Python program that needs nothing of the judge.
std::string input_validator_for(const input::Description& description);

// A source and the headers that it includes, by their paths from the deepest folder that holds them all.
// `main` is set to the source's.
FileSet portable_files(const Sources& sources, std::string& main);

}  // namespace judge

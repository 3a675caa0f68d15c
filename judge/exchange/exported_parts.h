#pragma once

// The parts of a problem in the forms that an ICPC package has for them. These throw UserError for a
// program in a language that the format does not allow there: any but C, C++ and Python.

#include <string>
#include <string_view>

#include "judge/evaluator/evaluator.h"
#include "judge/exchange/package_writer.h"
#include "judge/input/description.h"
#include "judge/prepare/prepare.h"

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

// Writes data/: the tests with their answers, and the testdata.yaml files that give them the same scores.
// With `adapted`, the output validator is the judge's adapter, and is told what each test is worth. Returns
// the number of tests.
size_t export_tests(const Problem& problem, const std::vector<TestCase>& tests, bool adapted,
                    PackageWriter& package);

// The description as JSON, in the form that shipped/validate.py reads.
std::string description_data(const input::Description& description);

// Text, with every character that TeX would act on escaped.
std::string latex_text(std::string_view text);

// Markdown for the body of a statement. What stands between dollar signs is TeX already, and is kept.
std::string latex_from_markdown(std::string_view markdown);

}  // namespace judge

#pragma once

// Writes each part of a problem in the form that an ICPC package has for it. docs/setter/exporting.md lists
// those forms. The ICPC format allows validators only in C, C++ and Python, so these functions throw
// UserError for a checker, interactor or validator in any other language.

#include <string>
#include <string_view>

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/input/description.h"
#include "judge/core/prepare/prepare.h"
#include "judge/exchange/icpc_export.h"
#include "judge/exchange/package_writer.h"

namespace judge {

// The state shared by the functions that write one ICPC package.
struct Export {
  Evaluator& evaluator;
  const PreparedProblem& prepared;
  PackageWriter& package;
  Exported& result;
  // Whether the package is in the ICPC's legacy format, rather than in 2025-09.
  bool is_legacy;
  const Problem& problem = *prepared.source;
  bool is_scoring = has_points(problem.groups);
  // Whether the package's points differ from the problem's, because they had to be rounded.
  bool has_rounded_points = false;

  void warn(std::string notice) const { result.notices.push_back(std::move(notice)); }
};

// How an exported package judges outputs.
struct OutputValidation {
  // Whether the package has an output validator, rather than using the format's default one.
  bool custom = false;
  // Whether that validator is the problem's checker or interactor, wrapped in shipped/adapter.py, which
  // translates to the ICPC's protocol.
  bool adapted = false;
  // The flags for the default output validator, if that is used.
  Strings flags;
};

// Writes an output validator if the format's default one cannot make the problem's comparison.
OutputValidation export_output_validator(const Export& job);
// Writes the input validators. With the argument `group=INDEX`, they also check that group's constraints.
void export_input_validators(const Export& job);
// Writes the graders to include/, from where other judges add them to each solution.
void export_graders(const Export& job);
// Returns the ICPC format's name for one of the judge's languages.
inline std::string package_language(const std::string& id) {
  return id == "python" || id == "pypy" ? "python3" : id;
}
// Writes data/, which has the tests, their answers, and settings that score them as the problem does. `shown`
// is the problem after complete_examples(), which provides the conversations of its examples.
void export_tests(Export& job, const OutputValidation& validation, const Problem& shown);
// Writes the known solutions and the reference, each into the ICPC format's folder for the results that it
// gets.
void export_solutions(const Export& job);

// The ranges that each group's inputs must stay within, keyed by the group's index.
using GroupRanges = std::map<size_t, input::Narrowing>;

// Returns the source of an input validator for a description. It is a Python program that runs without the
// judge.
std::string input_validator_for(const input::Description& description, const GroupRanges& ranges = {});

// Returns a program's source and the headers that it includes, keyed by their paths from the deepest folder
// that holds them all. Sets `main` to the source's key.
FileSet portable_files(const Sources& sources, std::string& main);

// Returns the description as JSON, in the form that shipped/validate.py reads.
std::string description_data(const input::Description& description, const GroupRanges& ranges);

}  // namespace judge

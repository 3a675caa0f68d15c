#pragma once

// The parts of a problem in the forms that an ICPC package has for them. These throw UserError for a
// program in a language that the format does not allow there: any but C, C++ and Python.

#include <string>
#include <string_view>

#include "judge/core/evaluator/evaluator.h"
#include "judge/core/input/description.h"
#include "judge/core/prepare/prepare.h"
#include "judge/exchange/icpc_export.h"
#include "judge/exchange/package_writer.h"

namespace judge {

// A package being written.
struct Export {
  Evaluator& evaluator;
  const PreparedProblem& prepared;
  PackageWriter& package;
  Exported& result;
  bool is_legacy;
  const Problem& problem = *prepared.source;
  bool is_scoring = has_points(problem.groups);
  bool has_other_points = false;  // than the problem, as they had to be rounded

  void warn(std::string notice) const { result.notices.push_back(std::move(notice)); }
};

// How a package's outputs are judged.
struct OutputValidation {
  bool custom = false;
  bool adapted = false;  // by the problem's own checker or interactor, behind the judge's adapter
  Strings flags;         // of the default validator
};

OutputValidation export_output_validator(const Export& job);
// Told `group=INDEX`, they hold an input to that group's constraints too.
void export_input_validators(const Export& job);
void export_graders(const Export& job);
// The format's name for a language.
inline std::string package_language(const std::string& id) {
  return id == "python" || id == "pypy" ? "python3" : id;
}
// Writes data/: the tests with their answers, and the settings that give them the same scores.
// `shown` is the problem with its examples completed.
void export_tests(Export& job, const OutputValidation& validation, const Problem& shown);
// Each goes into the folder that the format has for its results.
void export_solutions(const Export& job);

// The ranges of each group that has any, by its index.
using GroupRanges = std::map<size_t, input::Narrowing>;

// The input validator for a description: a Python program that needs nothing of the judge.
std::string input_validator_for(const input::Description& description, const GroupRanges& ranges = {});

// A source and the headers that it includes, by their paths from the deepest folder that holds them all.
// `main` is set to the source's.
FileSet portable_files(const Sources& sources, std::string& main);

// The description as JSON, in the form that shipped/validate.py reads.
std::string description_data(const input::Description& description, const GroupRanges& ranges);

}  // namespace judge

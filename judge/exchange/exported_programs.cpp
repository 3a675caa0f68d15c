#include "judge/exchange/exported_parts.h"

#include <fmt/core.h>

#include "judge/core/json/json.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

// One of the programs in share/judge/shipped, with its data in place.
std::string shipped(const std::string& name, const std::string& data) {
  // JSON in a JSON string is a Python string too.
  const std::string literal = json_text(data, JsonStyle::ascii);
  return replace_all(read_file(share_folder() / "shipped" / name, kMaxSourceSize), "\"@data@\"", literal);
}

// Adds a program to a folder that has a build script, and returns how the adapter is to start it.
Json add_program(const ProblemProgram& program, const std::string& name, FileSet& files) {
  const Language& language = *program.sources().language;
  if (language.syntax != Syntax::c && language.syntax != Syntax::python) {
    throw UserError(program.file().where,
                    fmt::format("{} is in {}, and an ICPC package can have it only in C, C++ or Python",
                                program.title(), language.name));
  }
  std::string main;
  for (auto& [path, bytes] : portable_files(program.sources(), main))
    files[fs::path(name) / path] = std::move(bytes);
  main = fs::path(name) / main;
  if (language.syntax == Syntax::c) {
    const bool is_c = language.id == "c";
    files["build"] += fmt::format("{} -O2 -o {}.bin {}{}\n", is_c ? "cc" : "c++ -std=gnu++20", name,
                                  shell_quote(main), is_c ? " -lm" : "");
    main = name + ".bin";
  }
  const ProgramFile& file = program.file();
  return {{"file", main},
          {"protocol", file.protocol == Protocol::icpc ? "icpc" : "testlib"},
          {"arguments", file.arguments},
          {"out_of", file.out_of}};
}

// `programs` go by their jobs.
FileSet behind_adapter(const std::map<std::string, const ProblemProgram*>& programs,
                       const Json& groups = {}) {
  FileSet files{{"build", "#!/bin/sh\nset -e\n"},
                {"run", "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/adapter.py\" \"$@\"\n"}};
  Json data = Json::object();
  for (const auto& [job, program] : programs) data[job] = add_program(*program, job, files);
  if (!groups.is_null()) data["validator"]["groups"] = groups;
  files["adapter.py"] = shipped("adapter.py", json_text(data, JsonStyle::ascii));
  return files;
}

}  // namespace

FileSet portable_files(const Sources& sources, std::string& main) {
  // A link is copied under the name that it is included by.
  const auto name_of = [&](const std::string& staged) {
    const fs::path path = staged.starts_with("src/") ? staged.substr(4) : staged;
    return staged == sources.source && sources.language->syntax != Syntax::java
               ? fs::path(path).replace_filename(fs::path(sources.shown_name).filename()).native()
               : path.native();
  };
  FileSet files;
  for (const auto& [staged, origin] : sources.origins)
    files[name_of(staged)] = decode_text(read_file(origin, kMaxSourceSize));
  main = name_of(sources.source);
  return files;
}

std::string input_validator_for(const input::Description& description, const GroupRanges& ranges) {
  // A package takes a validator as one file, so each module stands in place of the line that imports it.
  std::string program = shipped("validate.py", description_data(description, ranges));
  for (const std::string module : {"expressions", "structures"}) {
    const size_t start = program.find("\nfrom " + module + " import ") + 1;
    program.replace(start, program.find('\n', start) - start,
                    read_file(share_folder() / "shipped" / (module + ".py"), kMaxSourceSize));
  }
  return program;
}

void export_input_validators(const Export& job) {
  const Problem& problem = job.problem;
  GroupRanges ranges;
  for (size_t group = 0; group < problem.groups.size(); ++group) ranges[group] = problem.ranges_of(group);
  if (problem.input)
    job.package.add("input_validators/description.py", input_validator_for(*problem.input, ranges));
  size_t number = 0;
  for (const ProblemProgram& validator : job.prepared.programs.validators) {
    Json groups = validator.file().is_for_some_tests ? Json::object() : Json();
    for (const PlannedTest& test : problem.tests) {
      if (!test.settings || !validator.file().is_for_some_tests) continue;
      const auto own = test.settings->arguments_by_validator.find(validator.file().path);
      if (own != test.settings->arguments_by_validator.end())
        groups[fmt::format("group={}", test.group)] = own->second;
    }
    job.package.add(
        "input_validators/" + (groups.is_null() ? "validator" : fmt::format("subtasks{}", ++number)),
        behind_adapter({{"validator", &validator}}, groups));
  }
  if (!problem.input && problem.validators.empty())
    job.warn(
        "the package has no input validator, which Kattis requires: the problem has neither 'input' nor "
        "'validator'");
}

OutputValidation export_output_validator(const Export& job) {
  using Mode = Comparison::Mode;
  std::map<std::string, const ProblemProgram*> programs;
  if (job.prepared.programs.interactor) programs["interactor"] = &*job.prepared.programs.interactor;
  if (!job.prepared.programs.checkers.empty()) programs["checker"] = &job.prepared.programs.checkers.front();
  if (!programs.empty()) {
    job.package.add(job.is_legacy ? "output_validators/validator" : "output_validator",
                    behind_adapter(programs));
    return {.custom = true, .adapted = true};
  }
  const Comparison& comparison = job.problem.comparison;
  if (comparison.mode == Mode::lines || comparison.mode == Mode::text) {
    if (comparison.tolerance)
      job.warn("the tolerance is left out: a package cannot have it together with a comparison by lines");
    job.package.add(job.is_legacy ? "output_validators/compare.py" : "output_validator/compare.py",
                    shipped("compare.py", comparison.mode == Mode::lines ? "lines" : "text"));
    return {.custom = true};
  }
  Strings flags;
  if (!comparison.ignore_case) flags.emplace_back("case_sensitive");
  if (comparison.mode == Mode::exact) flags.emplace_back("space_change_sensitive");
  if (comparison.tolerance)
    flags.insert(flags.end(), {"float_tolerance", fmt::format("{}", *comparison.tolerance)});
  return {.flags = flags};
}

// The format starts the file that has the language's usual name.
void export_graders(const Export& job) {
  for (const auto& [id, included] : job.problem.included) {
    const Syntax syntax = job.evaluator.languages.named(id).syntax;
    FileSet files;
    for (const auto& [name, path] : included.files)
      files[name] = decode_text(read_file(path, kMaxSourceSize));
    if (syntax == Syntax::python)
      files[job.is_legacy ? "main.py" : "__main__.py"] = files.extract(included.grader).mapped();
    if (syntax == Syntax::java) {
      const std::string start = outline_java(files.at(included.grader)).main_class;
      if (start != "Main")
        files["Main.java"] = fmt::format(
            "public class Main {{\n  public static void main(String[] arguments) throws Exception {{\n    "
            "{}.main(arguments);\n  }}\n}}\n",
            start);
    }
    job.package.add(fs::path("include") / package_language(id), files);
  }
  if (job.problem.needs_grader && job.is_legacy)
    job.warn("a legacy package cannot refuse the languages that have no grader");
}

}  // namespace judge

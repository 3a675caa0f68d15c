#include "judge/exchange/exported_parts.h"

#include <fmt/core.h>

#include "judge/core/json/json.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

// Returns one of the Python programs in share/judge/shipped, with `data` in place of its placeholder
// "@data@".
std::string shipped_script(const std::string& name, const std::string& data) {
  // A JSON string literal is also a valid Python string literal.
  const std::string literal = json_text(data, JsonStyle::ascii);
  return replace_all(read_file(share_folder() / "shipped" / name, kMaxSourceSize), "\"@data@\"", literal);
}

// Adds a program's sources to `files` in a subfolder called `name`, and its compile command to the `build`
// script. Returns the entry that tells adapter.py how to run the program.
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
    const char* compiler = is_c ? "cc" : "c++ -std=gnu++20";
    const char* libraries = is_c ? " -lm" : "";
    files["build"] += fmt::format("{} -O2 -o {}.bin {}{}\n", compiler, name, shell_quote(main), libraries);
    main = name + ".bin";
  }
  const ProgramFile& file = program.file();
  return {{"file", main},
          {"protocol", file.protocol == Protocol::icpc ? "icpc" : "testlib"},
          {"arguments", file.arguments},
          {"out_of", file.out_of}};
}

// Returns the files of an ICPC validator that runs these programs through adapter.py. `programs` is keyed by
// role: "checker", "interactor" or "validator". For a validator of only some groups, `groups` maps
// "group=INDEX" to its arguments.
FileSet wrap_in_adapter(const std::map<std::string, const ProblemProgram*>& programs,
                        const Json& groups = {}) {
  FileSet files{{"build", "#!/bin/sh\nset -e\n"},
                {"run", "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/adapter.py\" \"$@\"\n"}};
  Json data = Json::object();
  for (const auto& [role, program] : programs) data[role] = add_program(*program, role, files);
  if (!groups.is_null()) data["validator"]["groups"] = groups;
  files["adapter.py"] = shipped_script("adapter.py", json_text(data, JsonStyle::ascii));
  return files;
}

// Copies a checktestdata validator. The language has no arguments, so it cannot be told to check only some
// groups.
void export_checktestdata(const Export& job, const ProblemProgram& validator) {
  const Sources& sources = validator.sources();
  if (validator.file().is_for_some_tests) {
    job.warn(validator.title() + " is left out: a package would run a .ctd file on the tests of every group");
  } else {
    job.package.add("input_validators/validator.ctd", sources.files.at(sources.source));
  }
}

}  // namespace

FileSet portable_files(const Sources& sources, std::string& main) {
  // The keys are the names under which the files are staged for the compiler, so a link keeps the name that
  // it is included by. The main source gets its original name back, except in Java, where the name has to
  // match the class.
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
  // The validator has to be a single file, so each module's source replaces the line that imports that
  // module.
  std::string program = shipped_script("validate.py", description_data(description, ranges));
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
  if (problem.promise)
    job.warn(fmt::format("the tests keep {}, but the package has no validator for that",
                         problem.promise->quoted()));
  size_t number = 0;
  for (const ProblemProgram& validator : job.prepared.programs.validators) {
    if (validator.file().is_checktestdata()) {
      export_checktestdata(job, validator);
      continue;
    }
    Json groups = validator.file().is_for_some_tests ? Json::object() : Json();
    for (const PlannedTest& test : problem.tests) {
      if (!test.settings || !validator.file().is_for_some_tests) continue;
      const auto arguments = test.settings->arguments_by_validator.find(validator.file().path);
      if (arguments != test.settings->arguments_by_validator.end())
        groups[fmt::format("group={}", test.group)] = arguments->second;
    }
    job.package.add(
        "input_validators/" + (groups.is_null() ? "validator" : fmt::format("subtasks{}", ++number)),
        wrap_in_adapter({{"validator", &validator}}, groups));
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
                    wrap_in_adapter(programs));
    return {.custom = true, .adapted = true};
  }
  const Comparison& comparison = job.problem.comparison;
  if (comparison.mode == Mode::lines || comparison.mode == Mode::text) {
    if (comparison.tolerance)
      job.warn("the tolerance is left out: a package cannot have it together with a comparison by lines");
    const char* path = job.is_legacy ? "output_validators/compare.py" : "output_validator/compare.py";
    job.package.add(path, shipped_script("compare.py", comparison.mode == Mode::lines ? "lines" : "text"));
    return {.custom = true};
  }
  Strings flags;
  if (!comparison.ignore_case) flags.emplace_back("case_sensitive");
  if (comparison.mode == Mode::exact) flags.emplace_back("space_change_sensitive");
  if (comparison.tolerance)
    flags.insert(flags.end(), {"float_tolerance", fmt::format("{}", *comparison.tolerance)});
  return {.flags = flags};
}

void export_graders(const Export& job) {
  for (const auto& [id, included] : job.problem.included) {
    const Syntax syntax = job.evaluator.languages.named(id).syntax;
    FileSet files;
    for (const auto& [name, path] : included.files)
      files[name] = decode_text(read_file(path, kMaxSourceSize));
    // The ICPC format starts a program at a fixed name for each language, so the grader has to be reachable
    // under that name.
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
    job.warn("a legacy package cannot reject solutions in the languages that have no grader");
}

}  // namespace judge

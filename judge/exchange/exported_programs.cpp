#include "judge/exchange/exported_parts.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "judge/support/places.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

using Json = nlohmann::ordered_json;

// One of the programs in share/judge/shipped, with its data in place.
std::string shipped(const std::string& name, const std::string& data) {
  // JSON in a JSON string is a Python string too.
  const std::string literal = Json(data).dump(-1, ' ', true);
  return replace_all(read_file(share_folder() / "shipped" / name, kLargestSource), "\"@data@\"", literal);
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
FileSet behind_adapter(const std::map<std::string, const ProblemProgram*>& programs) {
  FileSet files{{"build", "#!/bin/sh\nset -e\n"},
                {"run", "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/adapter.py\" \"$@\"\n"}};
  Json data = Json::object();
  for (const auto& [job, program] : programs) data[job] = add_program(*program, job, files);
  files["adapter.py"] = shipped("adapter.py", data.dump(-1, ' ', true, Json::error_handler_t::replace));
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
    files[name_of(staged)] = decode_text(read_file(origin, kLargestSource));
  main = name_of(sources.source);
  return files;
}

std::string input_validator_for(const input::Description& description) {
  // A package takes a validator as one file, so each module stands in place of the line that imports it.
  std::string program = shipped("validate.py", description_data(description));
  for (const std::string module : {"expressions", "structures"}) {
    const size_t start = program.find("\nfrom " + module + " import ") + 1;
    program.replace(start, program.find('\n', start) - start,
                    read_file(share_folder() / "shipped" / (module + ".py"), kLargestSource));
  }
  return program;
}

bool export_input_validators(const PreparedProblem& problem, PackageWriter& package) {
  if (problem.source->input)
    package.add("input_validators/description.py", input_validator_for(*problem.source->input));
  for (const ProblemProgram& validator : problem.programs.validators)
    package.add("input_validators/validator", behind_adapter({{"validator", &validator}}));
  return problem.source->input || !problem.programs.validators.empty();
}

OutputValidation export_output_validator(const PreparedProblem& problem, PackageWriter& package) {
  using Mode = Comparison::Mode;
  std::map<std::string, const ProblemProgram*> programs;
  if (problem.programs.interactor) programs["interactor"] = &*problem.programs.interactor;
  if (!problem.programs.checkers.empty()) programs["checker"] = &problem.programs.checkers.front();
  if (!programs.empty()) {
    package.add("output_validators/validator", behind_adapter(programs));
    return {.custom = true, .adapted = true};
  }
  const Comparison& comparison = problem.source->comparison;
  if (comparison.mode == Mode::lines || comparison.mode == Mode::text) {
    package.add("output_validators/compare.py",
                shipped("compare.py", comparison.mode == Mode::lines ? "lines" : "text"));
    return {.custom = true};
  }
  return {.flags = fmt::format(
              "case_sensitive{}{}", comparison.mode == Mode::exact ? " space_change_sensitive" : "",
              comparison.tolerance ? fmt::format(" float_tolerance {}", *comparison.tolerance) : "")};
}

}  // namespace judge

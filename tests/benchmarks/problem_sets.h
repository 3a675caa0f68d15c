#pragma once

// What the benchmarks of the searches' strength share.

#include <nlohmann/json.hpp>

#include "judge/core/support/yaml.h"
#include "tests/benchmarks/measure.h"

namespace judge::benchmarks {

using Json = nlohmann::ordered_json;

// Loads a file of problems and their wrong solutions from the folder strength/.
inline Yaml problem_set(const std::string& name) {
  return load_yaml(fs::path(JUDGE_SOURCE_DIR) / "tests/benchmarks/strength" / (name + ".yaml"));
}

// Runs a command of the judge with --json, and returns its report.
inline Json report_of(Strings command) {
  command.emplace_back("--json");
  spawn(command, "/dev/null", "report.json", -1);
  return Json::parse(read_file("report.json", gib(1)));
}

}  // namespace judge::benchmarks

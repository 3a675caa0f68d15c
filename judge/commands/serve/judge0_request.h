#pragma once

// The fields of a request to Judge0 1.13.1, and its rules for them.

#include <map>
#include <optional>

#include "judge/core/json/json.h"
#include "judge/core/sandbox/limits.h"
#include "judge/core/toolchain/language.h"

namespace judge::serve {

// By Judge0's numbers, the id of the judge's language.
inline const std::map<int, std::string> kJudge0Languages{
    {48, "c"},      {49, "c"},    {50, "c"},       {51, "csharp"}, {52, "cpp"},        {53, "cpp"},
    {54, "cpp"},    {60, "go"},   {61, "haskell"}, {62, "java"},   {63, "javascript"}, {67, "pascal"},
    {71, "python"}, {72, "ruby"}, {73, "rust"},    {75, "c"},      {76, "cpp"},        {78, "kotlin"}};

// A numeric field. Times are in seconds, and sizes in kilobytes.
struct Judge0Limit {
  int min = 0;
  int usual = 0;
  int max = 0;
  bool is_time = false;  // the others are whole numbers
};

inline const std::map<std::string, Judge0Limit> kJudge0Limits{{"cpu_time_limit", {0, 5, 15, true}},
                                                              {"cpu_extra_time", {0, 1, 5, true}},
                                                              {"wall_time_limit", {1, 10, 20, true}},
                                                              {"memory_limit", {2048, 128'000, 512'000}},
                                                              {"stack_limit", {0, 64'000, 512'000}},
                                                              {"max_file_size", {0, 1024, 4096}},
                                                              {"max_processes_and_or_threads", {1, 120, 256}},
                                                              {"number_of_runs", {1, 1, 20}}};

inline const Strings kJudge0Switches{"redirect_stderr_to_stdout", "enable_network",
                                     "enable_per_process_and_thread_time_limit",
                                     "enable_per_process_and_thread_memory_limit"};

struct Judge0Request {
  int language_id = 0;
  const Language* language = nullptr;
  std::string source;
  std::optional<std::string> input;
  std::optional<std::string> answer;
  std::string zip;  // of more files
  std::string compiler_options;
  std::string arguments;
  std::map<std::string, double> numbers;  // for each of kJudge0Limits
  std::map<std::string, bool> switches;   // for each of kJudge0Switches

  [[nodiscard]] Limits limits() const;
};

// Null if it is not among those that are offered.
const Language* judge0_language(const std::vector<const Language*>& offered, int id);

// The name that Judge0 gives a source, such as script.py.
std::string judge0_source_name(const Language& language);

// Each field that is wrong gets an entry in `errors`, which is otherwise left alone.
Judge0Request read_judge0_request(const Json& fields, bool is_in_base64,
                                  const std::vector<const Language*>& offered, Json& errors);

// Options or arguments, as the shell that Judge0 gives them to splits them. Judge0 first removes the
// characters
// $&;<>|` and so does this. No shell sees them here, so wildcards stay as they are.
Strings judge0_words(std::string_view text);

}  // namespace judge::serve

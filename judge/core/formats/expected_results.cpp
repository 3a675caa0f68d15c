#include "judge/core/formats/expected_results.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/sources.h"

namespace judge {
namespace {

// Appends the list of verdicts that follows each tag in the text. It stops at two tags, which are already too
// many. DOMjudge accepts @EXPECTED_SCORE@ as another name for the tag.
void add_tags(const std::string& text, Strings& tags) {
  const std::string lower = lower_case(text);
  for (const std::string_view mark : {"@expected_results@:", "@expected_score@:"}) {
    for (size_t at = lower.find(mark); at != std::string::npos && tags.size() < 2;
         at = lower.find(mark, at + 1)) {
      const std::string_view rest = std::string_view(text).substr(at + mark.size());
      const auto end = std::ranges::find_if(rest, [](char c) {
        return !is_word_character(c) && !contains("-, \t", {&c, 1});
      });
      const std::string_view list = trim({rest.begin(), end});
      if (!list.empty()) tags.emplace_back(list);
    }
  }
}

}  // namespace

Verdicts verdicts_named(std::string_view name) {
  static const std::map<std::string, Verdicts> kNames{{"correct", {Verdict::accepted}},
                                                      {"accepted", {Verdict::accepted}},
                                                      {"wrong-answer", {Verdict::wrong_answer}},
                                                      {"no-output", {Verdict::wrong_answer}},
                                                      {"timelimit", {Verdict::time_limit}},
                                                      {"time-limit-exceeded", {Verdict::time_limit}},
                                                      {"run-error", kCrashes},
                                                      {"run-time-error", kCrashes},
                                                      {"memory-limit", {Verdict::memory_limit}},
                                                      {"memory-limit-exceeded", {Verdict::memory_limit}},
                                                      {"output-limit", {Verdict::output_limit}},
                                                      {"compiler-error", {Verdict::compile_error}}};
  const auto found = kNames.find(replace_all(lower_case(trim(name)), "_", "-"));
  return found != kNames.end() ? found->second : Verdicts();
}

std::optional<ResultsTag> find_results_tag(PackageFiles& files, const fs::path& solution) {
  NamedFiles sources = files.files_below(solution);
  if (files.file(solution)) sources[""] = solution;
  Strings tags;
  for (const auto& entry : sources) {
    std::error_code error;
    if (fs::file_size(entry.second, error) <= kMaxSourceSize.bytes)
      add_tags(files.text(entry.second, kMaxSourceSize), tags);
  }
  if (tags.empty()) return std::nullopt;
  if (tags.size() > 1) return ResultsTag{.unsupported_reason = "it has more than one @EXPECTED_RESULTS@ tag"};
  ResultsTag tag;
  for (const std::string_view name : split(tags.front(), ',')) {
    Verdicts named = verdicts_named(name);
    if (named.empty())
      tag.unsupported_reason =
          "its @EXPECTED_RESULTS@ tag has " + quote(trim(name)) + ", which is not a verdict";
    tag.verdicts.merge(named);
  }
  return tag;
}

}  // namespace judge

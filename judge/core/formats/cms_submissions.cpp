// Reads which tests of a CMS task take an output file, and detects the contest rules that `judge serve`
// cannot enforce, such as a limit on the number of submissions.

#include <fmt/core.h>

#include "judge/core/formats/cms.h"
#include "judge/core/support/text.h"

namespace judge::cms {
namespace {

// Reads a list of test numbers, such as "0, 1, 5". Each must be below `count`. `list` may be null.
std::set<size_t> tests_listed(const Yaml* list, size_t count) {
  std::set<size_t> tests;
  if (list == nullptr) return tests;
  for (const std::string& item : list->texts()) {
    for (const std::string_view number : split(item, ',')) {
      if (trim(number).empty()) continue;
      const Yaml value{.where = list->where, .scalar = std::string(trim(number))};
      tests.insert(static_cast<size_t>(value.integer(0, static_cast<int64_t>(count) - 1)));
    }
  }
  return tests;
}

}  // namespace

void read_output_tests(const Yaml& root, const std::vector<std::shared_ptr<TestSettings>>& settings,
                       Problem& problem) {
  if (!std::holds_alternative<task::Batch>(problem.type)) return;
  const std::set<size_t> required = tests_listed(setting(root, {"output_only_testcases"}), settings.size());
  const std::set<size_t> optional =
      tests_listed(setting(root, {"output_optional_testcases"}), settings.size());
  if (required.empty() && optional.empty()) return;
  for (size_t number = 0; number < settings.size(); ++number) {
    TestSettings& test = *settings[number];
    test.submission_kind = SubmissionKind::program;
    if (optional.contains(number)) test.submission_kind = SubmissionKind::output_or_program;
    if (required.contains(number)) test.submission_kind = SubmissionKind::output;
    if (test.submission_kind != SubmissionKind::program)
      test.output_name = fmt::format("output_{:03}.txt", number);
    // CMS tells the checker of such a task which kind of test it is checking.
    test.checker_arguments = {test.submission_kind == SubmissionKind::output ? "outputonly" : "batch"};
  }
}

void read_contest_rules(const Yaml& root, Problem& problem) {
  // Marks the problem as unservable if the key is set, unless its value is among `supported`, which are the
  // values that ask for what `judge serve` does anyway.
  const auto reject_unless = [&](const Strings& spellings, const Strings& supported,
                                 std::string_view reason) {
    const Yaml* value = setting(root, spellings);
    if (value == nullptr || (value->is_scalar() && has_item(supported, value->text()))) return;
    const auto key = std::ranges::find_if(
        spellings, [&](const std::string& spelling) { return setting(root, {spelling}) == value; });
    problem.unservable_reason =
        fmt::format("{}: '{}' cannot be enforced, because {}; remove the key to serve the task anyway",
                    value->where.text(), *key, reason);
  };
  reject_unless({"score_mode"}, {"max_subtask"}, "the site adds up each subtask's best score");
  reject_unless({"max_submission_number"}, {}, "the site does not count submissions");
  reject_unless({"min_submission_interval"}, {"0"}, "the site has its own rate limit");
  const Yaml* listed = setting(root, {"public_testcases", "risultati"});
  const bool all_are_public = listed == nullptr || (listed->is_scalar() && listed->text() == "all") ||
                              tests_listed(listed, kMaxTests).size() >= problem.tests.size();
  if (!all_are_public)
    reject_unless({"public_testcases", "risultati"}, {}, "the site tells a team its whole score at once");
  if (!problem.is_output_only() && problem.takes_outputs())
    reject_unless({"output_only_testcases", "output_optional_testcases"}, {},
                  "the site takes either a program or outputs");
}

}  // namespace judge::cms

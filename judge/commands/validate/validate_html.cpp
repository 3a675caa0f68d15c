// Builds the data for the template `validate`, which is the page of `judge validate --html`.

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <set>

#include "judge/commands/validate/validate_reports.h"
#include "judge/core/support/text.h"
#include "judge/render/html/page.h"
#include "judge/render/json.h"

namespace judge {
namespace {

Json check_data(const Check& check) {
  const auto finding_data = [](const Finding& finding) {
    return Json{{"severity", finding.severity == Severity::error ? "error" : "warning"},
                {"message", finding.message},
                {"advice", finding.advice}};
  };
  return {{"status", name_of(check.status())},
          {"name", check.name},
          {"summary", check.summary},
          {"has_findings", !check.findings.empty()},
          {"findings", array_of(check.findings, finding_data)}};
}

// Returns the table of solutions against groups, or null if there are no solutions.
Json subtasks_data(const std::vector<SolutionOutcome>& solutions) {
  if (solutions.empty()) return {};
  const auto column_data = [](const GroupOutcome& group) {
    return Json{{"name", group.group}, {"points", group.max_score > 0 ? score_text(group.max_score) : ""}};
  };
  const auto cell_data = [](const GroupOutcome& group) {
    const bool is_partial = group.score > 0 && group.score < group.max_score;
    const std::string points = group.max_score > 0 ? score_text(group.score) : "";
    return Json{{"kind", is_partial ? "partial" : code_of(group.verdict)},
                {"code", code_of(group.verdict)},
                {"points", points},
                {"time", rounded_text(group.cpu)}};
  };
  Json columns;
  Json rows;
  for (const SolutionOutcome& solution : solutions) {
    if (columns.empty()) columns = array_of(solution.groups, column_data);
    rows.push_back({{"name", solution.known->name},
                    {"expected", solution.known->expected},
                    {"code", code_of(solution.result.verdict)},
                    {"is_mismatch", solution.status == SolutionOutcome::Status::mismatch},
                    {"score", solution.result.score ? score_text(*solution.result.score) : ""},
                    {"cells", array_of(solution.groups, cell_data)}});
  }
  return {{"columns", std::move(columns)}, {"rows", std::move(rows)}};
}

// Lays out an SVG scatter plot of a solution's CPU time against the size of the input. Both axes are
// logarithmic, and are the same for all solutions.
class TimePlot {
 public:
  TimePlot(const std::vector<uint64_t>& sizes, Duration limit)
      : sizes_(sizes),
        limit_(limit),
        max_bytes_(std::max(100.0, static_cast<double>(*std::ranges::max_element(sizes)))) {}

  // Returns the plot of one solution, or null if the solution was not run.
  [[nodiscard]] Json data(const SolutionOutcome& solution) const {
    // Dots that would overlap are drawn only once, which keeps the page small.
    std::set<std::tuple<long, long, bool>> drawn;
    Json dots;
    Duration slowest{};
    for (size_t index = 0; index < solution.result.tests.size(); ++index) {
      const TestResult& test = solution.result.tests[index];
      if (test.verdict == Verdict::skipped) continue;
      slowest = std::max(slowest, test.usage.cpu);
      const bool passed = test.verdict == Verdict::accepted;
      if (!drawn.emplace(std::lround(x(sizes_[index]) / 2), std::lround(y(test.usage.cpu) / 2), passed)
               .second)
        continue;
      const double radius = passed ? 3 : 4.5;
      dots.push_back({{"kind", passed ? "passed" : "failed"},
                      {"x", x(sizes_[index])},
                      {"y", y(test.usage.cpu)},
                      {"radius", radius},
                      {"text", fmt::format("{}: {}, {}, {}", test.name, code_of(test.verdict),
                                           rounded_text(test.usage.cpu), to_text(Size{sizes_[index]}))}});
    }
    if (dots.empty()) return {};
    return {{"name", solution.known->name},
            {"slowest", rounded_text(slowest)},
            {"percent", fmt::format("{:.0f}", 100.0 * slowest / limit_)},
            {"rules", grid_lines()},
            {"dots", std::move(dots)}};
  }

 private:
  // The edges of the plotting area, in the SVG's coordinates.
  static constexpr int kLeft = 48;
  static constexpr int kRight = 350;
  static constexpr int kTop = 8;
  static constexpr int kBottom = 178;
  static constexpr Duration kMinTime{500};

  static double to_tenths(double place) { return std::round(place * 10) / 10; }

  [[nodiscard]] double x(uint64_t bytes) const {
    const double share = std::log(static_cast<double>(std::max<uint64_t>(bytes, 1))) / std::log(max_bytes_);
    return to_tenths(kLeft + 6 + (kRight - kLeft - 12) * share);
  }

  [[nodiscard]] double y(Duration time) const {
    const double share = std::log(1.0 * time / kMinTime) / std::log(2.0 * limit_ / kMinTime);
    return to_tenths(kBottom - (kBottom - kTop) * std::clamp(share, 0.0, 1.0));
  }

  // Returns a labelled horizontal line at the given time.
  [[nodiscard]] Json horizontal_line(Duration time, std::string_view kind) const {
    return {{"kind", kind},
            {"x1", kLeft},
            {"x2", kRight},
            {"y1", y(time)},
            {"y2", y(time)},
            {"x", kLeft - 5},
            {"y", to_tenths(y(time) + 4)},
            {"anchor", "end"},
            {"text", to_text(time)}};
  }

  // Returns the line at the time limit, and the grid lines of both axes.
  [[nodiscard]] Json grid_lines() const {
    Json lines = Json::array({horizontal_line(limit_, "limit")});
    for (Duration time = 2 * kMinTime; y(time) > y(limit_) + 12; time *= 10)
      lines.push_back(horizontal_line(time, "rule"));
    for (uint64_t bytes = 1; static_cast<double>(bytes) <= max_bytes_; bytes *= 32)
      lines.push_back({{"kind", "rule"},
                       {"x1", x(bytes)},
                       {"x2", x(bytes)},
                       {"y1", kTop},
                       {"y2", kBottom + 4},
                       {"x", x(bytes)},
                       {"y", kBottom + 16},
                       {"anchor", "middle"},
                       {"text", to_text(Size{bytes})}});
    return lines;
  }

  const std::vector<uint64_t>& sizes_;
  Duration limit_;
  double max_bytes_;
};

Json bounds_data(const ValidationReport& report) {
  const auto check = std::ranges::find(report.checks, "bounds", &Check::name);
  if (check == report.checks.end()) return {};
  Json data = check_data(*check);
  data["reached"] = report.bounds_reached;
  return data;
}

Json survivor_data(const Survivor& survivor) {
  const char* outcome = "undistinguished";
  if (survivor.same_program) outcome = "same program";
  if (survivor.input) outcome = "gap";
  return {
      {"kind", survivor.input ? "error" : "skipped"},
      {"fate", outcome},
      {"place", fmt::format("{}:{}:{}", survivor.file.filename().native(), survivor.line, survivor.column)},
      {"change", survivor.change},
      {"line", survivor.source_line}};
}

Json mutants_data(const ValidationReport& report) {
  const auto check = std::ranges::find(report.checks, "mutants", &Check::name);
  std::vector<Survivor> survivors = report.mutants ? report.mutants->survivors : std::vector<Survivor>();
  std::stable_partition(survivors.begin(), survivors.end(),
                        [](const Survivor& survivor) { return survivor.input.has_value(); });
  return {{"summary", check != report.checks.end() ? check->summary : ""},
          {"has_survivors", !survivors.empty()},
          {"survivors", array_of(survivors, survivor_data)}};
}

Json validated_data(const ValidatedProblem& validated) {
  const ValidationReport& report = validated.report;
  const Problem* problem = validated.problem.get();
  std::string tally = pluralize(report.count(Severity::error), "error") + ", " +
                      pluralize(report.count(Severity::warning), "warning");
  if (problem != nullptr)
    tally += "; " + pluralize(problem->tests.size(), "test") + ", " + render_limits(problem->limits);
  Json data{{"problem_title", problem != nullptr ? problem->title : validated.argument},
            {"tally", tally},
            {"checks", array_of(report.checks, check_data)}};
  if (problem == nullptr) return data;
  Json plots = Json::array();
  for (const SolutionOutcome& solution : report.solutions) {
    Json plot = report.input_sizes.empty()
                    ? Json()
                    : TimePlot(report.input_sizes, problem->limits.time).data(solution);
    if (!plot.is_null()) plots.push_back(std::move(plot));
  }
  data.update({{"subtasks", subtasks_data(report.solutions)},
               {"has_plots", !plots.empty()},
               {"plots", plots},
               {"bounds", bounds_data(report)},
               {"mutants", mutants_data(report)}});
  return data;
}

}  // namespace

std::string validate_html(const std::vector<ValidatedProblem>& problems) {
  const bool is_one = problems.size() == 1 && problems.front().problem;
  return standalone_page("validate",
                         is_one ? "Validation of " + problems.front().problem->title : "Validation",
                         {{"problems", array_of(problems, validated_data)}});
}

}  // namespace judge

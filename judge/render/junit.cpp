#include "judge/render/junit.h"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/judgement_text.h"

namespace judge {
namespace {

// Replaces control bytes and the characters U+FFFE and U+FFFF, which XML cannot contain even when they are
// escaped.
std::string xml_safe(std::string_view text) {
  std::string kept = printable(text);
  if (!contains(kept, "\xEF\xBF")) return kept;
  return replace_all(replace_all(kept, "\xEF\xBF\xBE", "\xEF\xBF\xBD"), "\xEF\xBF\xBF", "\xEF\xBF\xBD");
}

std::string seconds(Duration time) {
  constexpr int64_t kMillion = 1'000'000;
  return fmt::format("{}.{:06}", time.count() / kMillion, time.count() % kMillion);
}

// Builds one <testsuite> element, and counts its cases by outcome.
class Suite : private pugi::xml_writer {
 public:
  explicit Suite(const std::string& name)
      : name_(xml_safe(name)), suite_(document_.append_child("testsuite")) {
    suite_.append_attribute("name") = name_.c_str();
  }

  void add_property(const char* name, const std::string& value) {
    pugi::xml_node properties = suite_.child("properties");
    if (!properties) properties = suite_.append_child("properties");
    pugi::xml_node property = properties.append_child("property");
    property.append_attribute("name") = name;
    property.append_attribute("value") = xml_safe(value).c_str();
  }

  void add_case(const TestResult& test, const std::string& details) {
    pugi::xml_node node = suite_.append_child("testcase");
    node.append_attribute("name") = xml_safe(test.name).c_str();
    node.append_attribute("classname") = name_.c_str();
    node.append_attribute("time") = seconds(test.usage.cpu).c_str();
    ++tests_;
    time_ += test.usage.cpu;
    if (test.verdict == Verdict::accepted && test.credit >= 1) return;
    const bool skipped = test.verdict == Verdict::skipped;
    pugi::xml_node outcome;
    if (skipped) {
      ++skipped_;
      outcome = node.append_child("skipped");
    } else if (test.verdict == Verdict::judge_error) {
      ++errors_;
      outcome = node.append_child("error");
    } else {
      ++failures_;
      outcome = node.append_child("failure");
    }
    const bool partial = test.verdict == Verdict::accepted;
    if (!skipped)
      outcome.append_attribute("type") = partial ? "partial" : std::string(code_of(test.verdict)).c_str();
    const std::string message =
        partial ? fmt::format("{:.4g}% credit. {}", 100 * test.credit, test.message) : test.message;
    if (!message.empty()) outcome.append_attribute("message") = xml_safe(trim(message)).c_str();
    if (!details.empty()) outcome.text() = xml_safe(details).c_str();
  }

  std::string text() && {
    suite_.append_attribute("tests") = tests_;
    suite_.append_attribute("failures") = failures_;
    suite_.append_attribute("errors") = errors_;
    suite_.append_attribute("skipped") = skipped_;
    suite_.append_attribute("time") = seconds(time_).c_str();
    suite_.print(*this, "  ", pugi::format_default, pugi::encoding_utf8, 1);
    return std::move(text_);
  }

 private:
  void write(const void* data, size_t size) override { text_.append(static_cast<const char*>(data), size); }

  std::string name_;
  pugi::xml_document document_;
  pugi::xml_node suite_;
  unsigned tests_ = 0;
  unsigned failures_ = 0;
  unsigned errors_ = 0;
  unsigned skipped_ = 0;
  Duration time_{};
  std::string text_;
};

}  // namespace

std::string junit_suite(const std::string& name, const Judgement& result) {
  Suite suite(name);
  suite.add_property("file", result.solution);
  suite.add_property("language", result.language);
  suite.add_property("verdict", std::string(code_of(result.verdict)));
  if (result.score) suite.add_property("score", score_text(*result.score));
  // A verdict that no test has, such as a compile error, needs a case of its own.
  const auto has_overall_verdict = [&](const TestResult& test) { return test.verdict == result.verdict; };
  if (std::ranges::none_of(result.tests, has_overall_verdict)) {
    suite.add_case({result.verdict == Verdict::compile_error ? "compile" : "judge", result.verdict,
                    std::string(name_of(result.verdict))},
                   result.message);
  }
  for (const TestResult& test : result.tests)
    suite.add_case(test,
                   test.evidence ? render_evidence(*test.evidence, result.as_class, Paint::plain()) : "");
  return std::move(suite).text();
}

std::string junit_skipped_suite(const std::string& name, const std::string& reason) {
  Suite suite(name);
  suite.add_case({"submission", Verdict::skipped, reason}, "");
  return std::move(suite).text();
}

std::string junit_xml(const std::vector<Judgement>& results) {
  std::string xml(kJunitHead);
  for (const Judgement& result : results) xml += junit_suite(result.solution, result);
  return xml.append(kJunitTail);
}

}  // namespace judge

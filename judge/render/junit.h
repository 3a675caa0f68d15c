#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// A JUnit XML document is the head, any number of suites, and the tail.
constexpr std::string_view kJunitHead = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
constexpr std::string_view kJunitTail = "</testsuites>\n";

// A case for each test. A solution that did not get to run has one more, which says why.
std::string junit_suite(const std::string& name, const Judgement& result);

// A suite of one skipped case.
std::string junit_skipped_suite(const std::string& name, const std::string& reason);

std::string junit_xml(const std::vector<Judgement>& results);

}  // namespace judge

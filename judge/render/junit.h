#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// A JUnit XML document consists of kJunitHead, any number of test suites, and kJunitTail.
constexpr std::string_view kJunitHead = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
constexpr std::string_view kJunitTail = "</testsuites>\n";

// Returns a <testsuite> with a test case for each test. If the solution could not be run, the suite has an
// extra case that says why.
std::string junit_suite(const std::string& name, const Judgement& result);

// Returns a <testsuite> with a single skipped case, for a submission that was not judged.
std::string junit_skipped_suite(const std::string& name, const std::string& reason);

// Returns a whole document with a suite for each result.
std::string junit_xml(const std::vector<Judgement>& results);

}  // namespace judge

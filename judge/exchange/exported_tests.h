#pragma once

#include "judge/exchange/package_writer.h"
#include "judge/prepare/prepare.h"

namespace judge {

// Writes data/: the tests with their answers, and the testdata.yaml files that give them the same scores.
// With `adapted`, the output validator is the judge's adapter, and is told what each test is worth. Returns
// the number of tests.
size_t export_tests(const Problem& problem, const std::vector<TestCase>& tests, bool adapted,
                    PackageWriter& package);

}  // namespace judge

#pragma once

#include <vector>

long long best_run(const std::vector<int>& a);

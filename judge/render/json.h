#pragma once

// What the documents of --json are built from; docs/commands.md lists their fields. Each document is valid
// UTF-8, whatever bytes went in.

#include <cmath>

#include "judge/core/json/evidence_json.h"
#include "judge/core/problem/problem.h"

namespace judge {

constexpr int kDocumentFormat = 1;

// The text of a document: the number of its format, and then these members.
std::string document(const Json& members);

template <typename Items, typename Convert>
Json array_of(const Items& items, const Convert& convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

// For an optional or a pointer.
template <typename Maybe>
Json or_null(const Maybe& value) {
  return value ? Json(*value) : Json();
}

inline Json or_null(const fs::path& path) { return path.empty() ? Json() : Json(path.string()); }

// 100, not 100.0; and null for no bound.
inline Json number(double value) {
  if (std::isinf(value)) return {};
  return value == std::floor(value) && std::abs(value) < 1e18 ? Json(static_cast<int64_t>(value))
                                                              : Json(value);
}

inline Json number(const std::optional<double>& value) { return value ? number(*value) : Json(); }

inline double milliseconds(Duration time) { return static_cast<double>(time.count()) / 1e3; }

Json limits_json(const ProblemLimits& limits);
Json test_json(const TestResult& test);
Json group_json(const GroupScore& group);

std::string files_json(const std::vector<fs::path>& files);
std::string error_json(std::string_view message);

}  // namespace judge

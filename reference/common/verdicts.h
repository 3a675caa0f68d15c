#pragma once

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <istream>
#include <optional>
#include <string>

namespace verdicts {

// Exit statuses of the testlib protocol.
enum class Status { accepted = 0, wrong = 1, malformed = 2, jury_failed = 3 };

[[noreturn]] inline void conclude(Status status, const std::string& reason) {
  std::fprintf(stderr, "%s\n", reason.c_str());
  std::exit(static_cast<int>(status));
}

// The word as an integer, if that is all it is.
inline std::optional<long long> as_integer(const std::string& word) {
  long long value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return value;
}

// The contestant's next integer. Anything else ends the program with a verdict.
inline long long expect_integer(std::istream& output, const std::string& what) {
  std::string word;
  if (!(output >> word)) conclude(Status::malformed, "the output ends before " + what);
  const std::optional<long long> value = as_integer(word);
  if (!value) conclude(Status::malformed, "expected " + what + ", found '" + word.substr(0, 30) + "'");
  return *value;
}

}  // namespace verdicts

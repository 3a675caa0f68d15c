#include "tests/helpers/descriptions.h"

#include <fmt/core.h>

#include "judge/core/formats/problem_yaml.h"
#include "judge/core/input/read.h"

namespace judge::test {

input::Description description_of(std::string_view yaml) {
  return read_description(parse_yaml(yaml, "p.yaml"));
}

input::Narrowing narrowing_of(const input::Description& description, std::string_view yaml) {
  return read_narrowing(parse_yaml(yaml, "p.yaml"), &description);
}

std::string validity(const input::Description& description, std::string_view text) {
  try {
    read(description, text);
  } catch (const input::InvalidInput& invalid) {
    return fmt::format("{}:{}: {}", invalid.line, invalid.column, invalid.what());
  }
  return "valid";
}

}  // namespace judge::test

// The exported Python validator against the judge's own reader.

#include <rapidcheck.h>

#include "judge/exchange/exported_parts.h"
#include "judge/generate/generate.h"
#include "judge/input/random.h"
#include "tests/helpers/command_test.h"
#include "tests/helpers/descriptions.h"
#include "tests/input/random_description.h"

namespace judge::test {
namespace {

Json cases = Json::array();

std::string damaged(std::string text, input::Random& random) {
  constexpr std::string_view kCharacters = "0123456789 \n-.abz\r";
  const size_t at = random.below(text.size() + 1);
  const size_t line = text.rfind('\n', at == 0 ? 0 : at - 1) + 1;
  const size_t length = text.find('\n', line) + 1 - line;
  const std::string other(1, kCharacters[random.below(random.one_in(2) ? 10 : kCharacters.size())]);
  switch (random.below(6)) {
    case 0: return text.erase(at, 1);
    case 1: return text.insert(at, other);
    case 2: return text.erase(line, length);
    case 3: return text.insert(line, text.substr(line, length));
    default: return text.replace(at, 1, other);
  }
}

void add_cases() {
  const std::string yaml = random_description();
  const input::Description description = description_of(yaml);
  input::Random random(*rc::gen::arbitrary<uint64_t>());
  Json inputs = Json::array();
  for (uint64_t round = 0; round < 40; ++round) {
    std::string text = generate(description, {}, {.growth = 1 + round % 7}, random.next());
    if (round >= 7) text = damaged(text, random);
    inputs.push_back({text, validity(description, text)});
  }
  cases.push_back({{"yaml", yaml}, {"program", input_validator_for(description)}, {"inputs", inputs}});
}

TEST(ExportedValidator, AgreesWithTheReaderOnValidAndDamagedInputs) {
  ASSERT_TRUE(holds_for_random_cases(150, add_cases));
  const Folder folder;
  const fs::path script = folder.write("compare.py", R"(import json, sys
counts = {True: 0, False: 0}
for case in json.load(open(sys.argv[1])):
    program = {"__name__": "validator"}
    exec(case["program"], program)
    for text, expected in case["inputs"]:
        found = program["objection"](text.encode().decode("latin-1"))
        if (found == "") != (expected == "valid"):
            sys.exit(f"{case['yaml']}\n{text!r}\nexpected: {expected}\nfound: {found}")
        counts[found == ""] += 1
print(min(counts.values()) > 1000)
)");
  const Finished run =
      Started({"/usr/bin/python3", script, folder.write("cases.json", cases.dump())}, {}, [] {}).wait();
  EXPECT_EQ(run.out, "True\n") << run.err;
}

}  // namespace
}  // namespace judge::test

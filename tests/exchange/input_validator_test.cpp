// The exported Python validator against the judge's own reader.

#include <fmt/core.h>
#include <rapidcheck.h>

#include "judge/core/generate/generate.h"
#include "judge/core/input/random.h"
#include "judge/core/support/text.h"
#include "judge/exchange/exported_parts.h"
#include "judge/search/shrink/shrink.h"
#include "tests/helpers/command_test.h"
#include "tests/helpers/descriptions.h"
#include "tests/input/constructs.h"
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

void add_case(const std::string& text, const std::vector<std::string>& inputs) {
  const input::Description description = inline_description(text);
  Json judged = Json::array();
  for (const std::string& each : inputs) judged.push_back({each, validity(description, each)});
  cases.push_back({{"yaml", text}, {"program", input_validator_for(description)}, {"inputs", judged}});
}

// Small inputs from a description that lacks the condition in question.
std::vector<std::string> unconstrained(const std::string& text, int count, input::Random& random) {
  const input::Description description = inline_description(text);
  std::vector<std::string> inputs;
  while (std::ssize(inputs) < count)
    inputs.push_back(generate(description, {}, {.values = input::Style::Values::uniform}, random.next()));
  return inputs;
}

// On the cases so far, which must have many valid inputs and many invalid ones.
void expect_agreement() {
  const Folder folder;
  const fs::path script = folder.write("compare.py", R"~(import json, re, sys
counts = {True: 0, False: 0}
programs = {}
for case in json.load(open(sys.argv[1])):
    # Compiling takes longer than checking, and only the data differ.
    head, data, tail = re.split(r"\nITEMS: Data = (.*)", case["program"])
    if (head, tail) not in programs:
        exec(case["program"], programs.setdefault((head, tail), {"__name__": "validator"}))
    program = programs[head, tail]
    program["ITEMS"] = eval(data)
    for text, expected in case["inputs"]:
        found = program["objection"](text.encode().decode("latin-1"))
        if (found == "") != (expected == "valid"):
            sys.exit(f"{case['yaml']}\n{text!r}\nexpected: {expected}\nfound: {found}")
        counts[found == ""] += 1
print(min(counts.values()) > 1000)
)~");
  const Finished run =
      Started({"/usr/bin/python3", script, folder.write("cases.json", cases.dump())}, {}, [] {}).wait();
  EXPECT_EQ(run.out, "True\n") << run.err;
  cases.clear();
}

TEST(ExportedValidator, AgreesWithTheReaderOnValidAndDamagedInputs) {
  ASSERT_TRUE(holds_for_random_cases(150, add_cases));
  expect_agreement();
}

TEST(ExportedValidator, AgreesOnEachConstructAsGeneratedShrunkAndDamaged) {
  input::Random random(1);
  for (const std::string& text : constructs(9)) {
    const input::Description description = inline_description(text);
    std::vector<std::string> inputs;
    for (const int generation : {1, 2}) {
      for (size_t index = 0; index < 24; ++index)
        inputs.push_back(
            generate(description, {}, input::planned_style(index, 24, generation), random.next()));
    }
    input::ShrinkState best(description, inputs.back(), [&](const std::string& simpler) {
      inputs.push_back(simpler);
      return inputs.size() > 60 ? input::CandidateResult::stop
             : random.one_in(4) ? input::CandidateResult::fails
                                : input::CandidateResult::passes;
    });
    shrink(best);
    for (const std::string& valid : std::vector(inputs)) inputs.push_back(damaged(valid, random));
    add_case(text, inputs);
  }
  expect_agreement();
}

TEST(ExportedValidator, AgreesOnArbitraryGraphs) {
  input::Random random(2);
  const std::string head = "n: int(1, 4), m: int(0, 5), s: int(1, n), t: int(1, n); g: graph(n, m";
  for (const std::string& flags : graph_flags()) {
    std::vector<std::string> inputs = unconstrained(head + ")", 12, random);
    for (const std::string& more : unconstrained(head + flags + ")", 4, random))
      inputs.insert(inputs.end(), {more, damaged(more, random)});
    add_case(head + flags + ")", inputs);
  }
  expect_agreement();
}

TEST(ExportedValidator, AgreesOnArbitraryFiguresAndMazes) {
  input::Random random(3);
  const std::string point = " { x: int(0, 3), y: int(0, 3) }";
  const std::string disc = " { x: int(0, 12), y: int(0, 12), r: int(0, 3) }";
  const std::string box = " { x: int(0, 6), y: int(0, 6), u: int(x, x + 3), v: int(y, y + 3) }";
  const std::string span = " { x: int(0, 20), y: int(x - 1, x + 4) }";
  for (const auto& [layout, body] :
       std::vector<std::pair<std::string, std::string>>{{"convex_polygon(x, y)", point},
                                                        {"convex_polygon(x, y, collinear, clockwise)", point},
                                                        {"simple_polygon(x, y)", point},
                                                        {"simple_polygon(x, y, counterclockwise)", point},
                                                        {"no_three_collinear(x, y)", point},
                                                        {"disjoint_circles(x, y, r)", disc},
                                                        {"disjoint_circles(x, y, r, touching)", disc},
                                                        {"disjoint_rectangles(x, y, u, v)", box},
                                                        {"disjoint_rectangles(x, y, u, v, touching)", box},
                                                        {"disjoint_intervals(x, y)", span},
                                                        {"disjoint_intervals(x, y, touching)", span}}) {
    const std::string head = "n: int(0, 7); repeat n";
    add_case(fmt::format("{}, layout: {}{}", head, layout, body), unconstrained(head + body, 1000, random));
  }
  const std::string maze = R"(h: int(1, 4), w: int(1, 4); g: grid(h, w, char("#.S"))";
  for (const char* rule : {"", ", connected", R"(, from="S")", R"(, from="S", to=".")"})
    add_case(maze + R"(, wall="#")" + rule + ")", unconstrained(maze + ")", 300, random));
  expect_agreement();
}

TEST(ExportedValidator, AgreesOnLongNumbersAndLargeBags) {
  input::Random random(4);
  const std::string pair = "a: int(-10^150, 10^150), b: int(-10^120, 10^120)";
  for (const char* condition :
       {"a % b % 2 == 0", "a / b % 3 == 1", "(a * b - a) % 7 < 3", "(a ^ 3 + b) % 5 < 2"})
    add_case(pair + "; require " + condition, unconstrained(pair, 900, random));
  add_case("a: int(1, 10^100000); require a % 3 == 0",
           {repeated("9", 100000) + "\n", repeated("9", 100001) + "\n"});
  const std::string list = "n: int(1, 3000); a: list(n, int(1, 999)); k: int(1, n), x: int(1, 999)";
  add_case(list + "; let s = remove(bag(a), x); require (s[k] + count(s, x + 1)) % 2 == 0",
           unconstrained(list, 15, random));
  expect_agreement();
}

}  // namespace
}  // namespace judge::test

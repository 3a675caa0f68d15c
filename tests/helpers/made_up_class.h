#pragma once

// Programs in C, as a class might write them, and copies of them as a student might disguise them. For the
// tests and the benchmark of similarity. Their structure is drawn from a small grammar, so unrelated ones
// share many idioms.

#include <fmt/core.h>

#include <numeric>
#include <string>
#include <vector>

#include "judge/core/input/random.h"
#include "judge/core/support/text.h"

namespace judge::test {

// What everyone was given.
constexpr std::string_view kStarterCode =
    "#include <stdio.h>\nstatic int values[100], count;\n"
#include <map>
    "static int read_number(void) {\n  int c = getchar(), sign = 1, result = 0;\n"
    "  while (c != '-' && c != EOF && (c < '0' || c > '9')) c = getchar();\n"
    "  if (c == '-') sign = -1, c = getchar();\n"
    "  for (; c >= '0' && c <= '9'; c = getchar()) result = result * 10 + c - '0';\n  return sign * "
    "result;\n}\n";

class MadeUpProgram {
 public:
  explicit MadeUpProgram(uint64_t seed) : random_(seed) {
    functions_.resize(3 + random_.below(3));
    for (Lines& body : functions_) {
      for (size_t count = 2 + random_.below(3); count > 0; --count) add_statement(body, 0);
    }
  }

  // With other names, comments, types and layout, the functions in another order, and some lines that do
  // nothing.
  [[nodiscard]] std::string text(bool is_disguised) {
    std::vector<size_t> order(functions_.size());
    std::iota(order.begin(), order.end(), 0);
    if (is_disguised) random_.shuffle(order);
    std::string source(kStarterCode);
    for (const size_t index : order) {
      source += fmt::format("{0} {1}{2}({0} @0, {0} @1) {{\n  {0} @2 = 0, @3 = 0, @4 = 0;\n",
                            is_disguised ? "long long" : "int", is_disguised ? "work" : "step", index);
      for (const std::string& line : functions_[index]) {
        source += is_disguised ? "\t" + replace_all(replace_all(line, " {", "\n\t{"), " = ", "=") + "\n"
                               : "  " + line + "\n";
        if (is_disguised && random_.one_in(4)) source += "\t// My own idea: for (x = 0; x < y; x++)\n";
        if (is_disguised && random_.one_in(8)) source += "\t@4 += 0;\n";
      }
      source += "  return @2;\n}\n";
    }
    const Lines names =
        is_disguised ? Lines{"left", "right", "answer", "index", "spare"} : Lines{"a", "b", "s", "i", "j"};
    for (size_t index = 0; index < names.size(); ++index)
      source = replace_all(source, fmt::format("@{}", index), names[index]);
    return source + "int main(void) {\n  printf(\"%d\\n\", read_number() + read_number());\n}\n";
  }

 private:
  using Lines = std::vector<std::string>;

  // Each of these marks becomes one of its choices: a name, an operator, a comparison, a constant.
  std::string one_of(const Lines& patterns) {
    static const std::map<char, Lines> kChoices{{'N', {"@0", "@1", "@2", "@3", "@4", "count", "values[@3]"}},
                                                {'O', {"+", "+", "-", "*"}},
                                                {'C', {"<", ">", "<=", "==", "!="}},
                                                {'K', {"0", "1", "1", "2"}}};
    std::string text;
    for (const char c : patterns[random_.below(patterns.size())])
      text += kChoices.contains(c) ? kChoices.at(c)[random_.below(kChoices.at(c).size())] : std::string(1, c);
    return text;
  }

  void add_statement(Lines& body, int depth) {
    if (depth == 2 || random_.one_in(2)) {
      body.push_back(one_of({"N = N O N;", "N += N;", "N++;", "N = (N O N) / 2;", "N = N O K;",
                             "N = N C N ? N : N;", "if (N C N) return N;",
                             "@4 = values[@3]; values[@3] = values[@3 + 1]; values[@3 + 1] = @4;"}));
      return;
    }
    body.push_back(one_of({"for (@3 = 0; @3 < count; @3++) {", "for (@3 = K; @3 C N; @3++) {",
                           "while (N C N) {", "if (N C N) {", "if (N C K && N C N) {"}));
    for (size_t count = 1 + random_.below(2); count > 0; --count) add_statement(body, depth + 1);
    body.emplace_back("}");
  }

  input::Random random_;
  std::vector<Lines> functions_;
};

// Every tenth is a copy of the one before it.
inline std::string made_up_submission(size_t number) {
  const bool is_copy = number % 10 == 9;
  return MadeUpProgram(number - (is_copy ? 1 : 0)).text(is_copy);
}

inline bool are_copies(size_t a, size_t b) {
  return std::max(a, b) % 10 == 9 && std::max(a, b) == std::min(a, b) + 1;
}

}  // namespace judge::test

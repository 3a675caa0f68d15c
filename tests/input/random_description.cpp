#include "tests/input/random_description.h"

#include <fmt/core.h>
#include <rapidcheck.h>

#include <iostream>

#include "judge/core/support/text.h"

namespace judge::test {
namespace {

int below(int count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)); }

std::string any_of(const std::vector<std::string>& options) {
  return options.at(static_cast<size_t>(below(static_cast<int>(options.size()))));
}

class Author {
 public:
  // `sizes` are the visible names whose values are from 1 to 12.
  std::string block(std::vector<std::string> sizes, int depth) {
    std::vector<std::string> items;
    for (int left = 1 + below(3); left > 0; --left) items.push_back(item(sizes, depth));
    return join(items, ", ");
  }

  std::string ending() {
    const std::string first = name();
    return any_of({"", "", fmt::format(", {{repeat: eof, each: [{{{}: 'int(0, 3)'}}]}}", first),
                   fmt::format(", {{{}: 'grid(int(1, 4), int(1, 4), int(0, 9))'}}", name()),
                   fmt::format(", {{{}: 'tree(int(1, 9))'}}", name())});
  }

 private:
  std::string name() { return "v" + std::to_string(++names_); }

  static std::string scalar(const std::string& n) {
    return any_of({"int(0, 9)", "int(-10^18, 10^18)", "int(1, " + n + ")", "int(-" + n + ", 2 * " + n + ")",
                   "real(-1.5, " + n + ", 2)", R"(char("a-e"))", R"(choice("yes", "no", 7))",
                   "const(" + n + ")"});
  }

  static std::string word(const std::string& n) {
    return any_of({scalar(n), scalar(n), "string(" + n + R"(, "ab"))", R"(string(int(1, 4), "a-z"))",
                   "string(shuffle(" + n + R"~( * "(", )~" + n + R"~( * ")")))~"});
  }

  static std::string last_on_line(const std::string& n) {
    return any_of({word(n), "list(" + n + ", " + word(n) + ")", "list(" + n + " - 1, int(1, at), index=at)",
                   "list(" + n + ", int(1, 12), distinct)", "list(" + n + ", int(-5, 30), distinct, sorted)",
                   "list(int(0, 5), " + word(n) + ", sorted)", "shuffle(1.." + n + ")",
                   "shuffle(1.." + n + ", 1.." + n + R"(, "x"))", R"(line(int(0, 6), "a b"))",
                   "list(" + n + R"(, string(int(1, 3), "ab"), distinct))"});
  }

  static std::string lines(const std::string& n, const std::string& m) {
    std::string flags;
    for (const char* flag :
         {", connected", ", simple", ", directed", ", acyclic", ", base=0", ", weight=int(-9, 9)"})
      flags += below(2) == 1 ? flag : "";
    return any_of({fmt::format("grid({}, {}, {})", n, m, any_of({scalar(n), R"(string(2, "ab"))"})),
                   fmt::format(R"(grid({}, {} + 1, shuffle("S", "T", fill=char(".#"))))", n, m),
                   fmt::format("grid({0}, {1}, shuffle(1..{0} * {1}))", n, m),
                   fmt::format("tree({}{})", n, any_of({"", ", directed", ", base=0, weight=int(1, 9)"})),
                   fmt::format("graph({0}, {0} - 1{1})", n, flags)});
  }

  std::string repeat(const std::vector<std::string>& sizes, const std::string& n, int depth) {
    const std::string x = name();
    const std::string y = name();
    std::vector<std::string> inner = sizes;
    inner.insert(inner.end(), {x, y});
    const std::string rule =
        any_of({"", fmt::format("distinct: [{}, {}], ", x, y), fmt::format("sum: {{{}: 20}}, ", x),
                fmt::format("sum: {{{} * {}: 40}}, ", x, y)});
    const std::string head = depth > 0 && below(3) == 0 ? "eof, until: 1 1" : n;
    return fmt::format("{{repeat: {}, {}each: [{{{}: 'int(1, 6)', {}: 'int({}, 12)'}}, {}]}}", head, rule, x,
                       y, x, block(inner, depth + 1));
  }

  std::string item(std::vector<std::string>& sizes, int depth) {
    const std::string n = sizes.empty() ? "3" : any_of(sizes);
    const std::string m = sizes.empty() ? "2" : any_of(sizes);
    const std::string first = name();
    const std::string second = name();
    switch (below(depth < 2 ? 9 : 6)) {
      case 0: sizes.push_back(first); return fmt::format("{{{}: 'int(1, {})'}}", first, any_of({"12", n}));
      case 1: return fmt::format("{{{}: '{}'}}", first, last_on_line(n));
      case 2: return fmt::format("{{{}: '{}', {}: '{}'}}", first, word(m), second, last_on_line(n));
      case 3: return fmt::format("{{{}: '{}'}}", first, lines(n, m));
      case 4:
        sizes.insert(sizes.end(), {first, second});
        return fmt::format("{{{0}: 'int(1, 12)', {1}: 'int(1, 12)'}}, {{require: {0} {2} {1} {3}}}", first,
                           second, any_of({"+", "*"}), any_of({"<= 12", "== 12", "!= 2"}));
      case 5:
        sizes.push_back(first);
        return fmt::format("{{{0}: 'int(1, 12)', {1}: 'int(0, 70)'}}, {{{2}: 'graph({0}, {1}{3})'}}", first,
                           second, name(),
                           any_of({"", ", simple", ", simple, connected", ", simple, directed", ", acyclic",
                                   ", directed, acyclic, connected"}));
      case 6:
        return fmt::format(R"({{one_of: [[{{{}: 'const("a")'}}, {}], {{{}: 'const(2)', {}: '{}'}}]}})", first,
                           block(sizes, depth + 1), second, name(), word(n));
      default: return repeat(sizes, n, depth);
    }
  }

  int names_ = 0;
};

}  // namespace

std::string random_description() {
  Author author;
  std::string text = "[{n: 'int(1, 12)'}, " + author.block({"n"}, 0);
  return text + author.ending() + "]";
}

bool holds_for_random_cases(int cases, void (*property)()) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  parameters.disableShrinking = std::getenv("MINIMIZE") == nullptr;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  if (result.is<rc::detail::SuccessResult>()) return true;
  rc::detail::printResultMessage(result, std::cerr);
  return false;
}

}  // namespace judge::test

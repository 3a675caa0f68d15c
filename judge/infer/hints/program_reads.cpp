// Finds the values of an input in the statements with which a program reads them.
//
// This is no parser. It knows the few idioms that contest programs read with, such as `cin >> n`, `scanf`,
// `n = in.nextInt()`, testlib's `n = inf.readInt(...)` and `n, m = map(int, input().split())`, and the loops
// around them. It follows calls of the program's own functions, since many programs read each test case in
// one.

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_scan.h"
#include "judge/infer/hints/formulas.h"

namespace judge::infer {
namespace {

using Code = std::span<const std::string_view>;

constexpr size_t kMaxReads = 100;
constexpr size_t kMaxCallDepth = 3;
constexpr size_t kMaxLoopDepth = 8;

bool has_token(Code code, std::string_view token) { return std::ranges::count(code, token) > 0; }

// Returns the index of the bracket that closes the one at `open`, or the size of the code if there is none.
size_t closing_bracket(Code code, size_t open) {
  int depth = 0;
  for (size_t index = open; index < code.size(); ++index) {
    if (contains("([{", code[index])) ++depth;
    if (contains(")]}", code[index]) && --depth == 0) return index;
  }
  return code.size();
}

Code inside_brackets(Code code, size_t open) {
  return open < code.size()
             ? code.subspan(open + 1, std::max(closing_bracket(code, open), open + 1) - open - 1)
             : Code();
}

size_t index_of(Code code, std::string_view token, size_t from = 0) {
  return static_cast<size_t>(std::ranges::find(code.subspan(std::min(from, code.size())), token) -
                             code.begin());
}

Term term_of(Code code) {
  constexpr size_t kMaxTokens = 30;
  std::string text;
  for (const std::string_view token : code.first(std::min(code.size(), kMaxTokens))) text += token;
  return parse_subscript(text).value_or(Term{Term::Op::ellipsis});
}

// Returns how often a loop runs from the constant `start` up to, but not including, `end`.
Term iterations(std::string_view start, const Term& end) {
  if (start == "1" || start == "2") return end.plus('0' - start[0]);
  return end;
}

// What the readers of both families of languages share.
struct Reads {
  Hints hints{.basis = Basis::program};
  std::vector<Term> loops;

  Declaration& add(std::string_view name) {
    const std::string text(name);
    return hints.declarations.emplace_back(
        Declaration{.name = text, .base = text, .position = hints.declarations.size() + 1, .loops = loops});
  }
  [[nodiscard]] bool is_full() const {
    return hints.declarations.size() >= kMaxReads || loops.size() > kMaxLoopDepth;
  }
};

class BraceLanguageReader {
 public:
  explicit BraceLanguageReader(Code code) {
    for (size_t index = 0; index + 1 < code.size(); ++index) {
      if (!is_identifier(code[index]) || code[index + 1] != "(") continue;
      const size_t close = closing_bracket(code, index + 1);
      const size_t body = index_of(code.first(std::min(code.size(), close + 4)), "{", close);
      if (body >= code.size() || code[body] != "{" || has_token(code.subspan(close, body - close), ";")) {
        index = close;
        continue;
      }
      functions_.try_emplace(code[index], inside_brackets(code, body));
      index = closing_bracket(code, body);
    }
  }

  Hints read() && {
    call("main");
    return std::move(reads_.hints);
  }

 private:
  void call(std::string_view name) {
    // Each function is followed only once, which also ends any recursion.
    const auto function = functions_.extract(name);
    if (function) block(function.mapped());
  }

  void block(Code code) {
    if (++depth_ <= kMaxLoopDepth * kMaxCallDepth) {
      while (!code.empty() && !reads_.is_full()) code = code.subspan(statement(code));
    }
    --depth_;
  }

  [[nodiscard]] Term loop_count(std::string_view keyword, Code header) const {
    if (keyword == "while")
      return has_token(header, "-") ? term_of(header.subspan(header[0] == "-" ? 2 : 0).first(1))
                                    : Term{Term::Op::ellipsis};
    if (keyword != "for")
      return term_of(header.subspan(std::min(header.size(), index_of(header, ",") + 1))
                         .last(std::min<size_t>(1, header.size())));
    if (!has_token(header, ";"))
      return lengths_.contains(header.back()) ? lengths_.at(header.back()) : Term{Term::Op::ellipsis};
    const size_t first = index_of(header, ";");
    const Code condition =
        header.subspan(first + 1, std::max(index_of(header, ";", first + 1), first + 1) - first - 1);
    const size_t less = index_of(condition, "<");
    if (less + 1 >= condition.size())
      return condition.empty() ? Term{Term::Op::ellipsis} : term_of(condition.first(1));
    const bool is_inclusive = condition[less + 1] == "=";
    const Term end = term_of(condition.subspan(less + (is_inclusive ? 2 : 1))).plus(is_inclusive ? 1 : 0);
    const size_t assignment = index_of(header.first(first), "=");
    return iterations(assignment + 1 < first ? header[assignment + 1] : "0", end);
  }

  // Reads one statement, and returns its number of tokens.
  size_t statement(Code code) {
    if (code[0] == "{") {
      block(inside_brackets(code, 0));
      return std::min(code.size(), closing_bracket(code, 0) + 1);
    }
    const bool is_loop = has_item({"for", "while", "rep", "forn"}, lower_case(code[0]));
    if ((is_loop || code[0] == "if") && code.size() > 3 && code[1] == "(" &&
        depth_ <= kMaxLoopDepth * kMaxCallDepth) {
      const Code header = inside_brackets(code, 1);
      const size_t body = header.size() + 3;
      if (body >= code.size() || header.size() < (code[0] == "while" && has_token(header, "-") ? 3 : 1))
        return std::min(body, code.size());
      if (code[0] == "for") simple_statement(header.first(index_of(header, ";")));
      if (is_loop) reads_.loops.push_back(loop_count(code[0], header));
      if (code[0] != "for") simple_statement(header);
      if (code[0] == "for" && !has_token(header, ";")) range_ = header.back();
      ++depth_;
      const size_t length = statement(code.subspan(body));
      --depth_;
      range_ = {};
      if (is_loop) reads_.loops.pop_back();
      return body + length;
    }
    if (code[0] == "else") return 1;
    const size_t end = index_of(code, ";");
    simple_statement(code.first(end));
    return std::min(code.size(), end + 1);
  }

  void add_read(std::string_view name, size_t reads_before) {
    if (!is_identifier(name) || reads_.is_full()) return;
    Declaration& value = reads_.add(range_.empty() ? name : range_);
    if (strings_.contains(name)) value.kind = Declaration::Kind::string;
    if (reads_.hints.declarations.size() > reads_before + 1) value.starts_line = false;
  }

  static bool is_reading_method(std::string_view name) {
    return name.starts_with("read") || name.starts_with("next") || name == "integer" || name == "integers";
  }

  void simple_statement(Code code) {
    const size_t reads_before = reads_.hints.declarations.size();
    const bool is_stream = has_token(code, "cin");
    const bool is_scanf = has_token(code, "scanf");
    for (size_t index = 1; index < code.size(); ++index) {
      const std::string_view token = code[index];
      const std::string_view previous = code[index - 1];
      const bool is_called = index + 1 < code.size() && code[index + 1] == "(";
      if (has_token(code.first(std::min<size_t>(3, index)), "string") || code[0] == "char" ||
          code[0] == "String")
        strings_.insert(token);
      if (is_stream && previous == ">" && index > 1 && code[index - 2] == ">") add_read(token, reads_before);
      if (is_scanf && (previous == "&" || (previous == "," && strings_.contains(token))))
        add_read(token, reads_before);
      if (is_called && is_reading_method(token)) add_assigned(code.first(index), token, reads_before);
      if (is_called && has_token(code.first(std::min<size_t>(3, index)), "vector"))
        lengths_[token] = term_of(inside_brackets(code, index + 1));
      if (token == "(") call(previous);
    }
  }

  // Handles `name = in.readInt(...)`, where `before` is the code up to the name of the method.
  void add_assigned(Code before, std::string_view method, size_t reads_before) {
    size_t name = before.size();
    while (name > 0 && before[name - 1] != "=") --name;
    if (name < 2 || has_item({"readSpace", "readEoln", "readEof", "readLine"}, method)) return;
    name = before[name - 2] == "]" ? std::max<size_t>(index_of(before, "["), 1) - 1 : name - 2;
    add_read(before[name], reads_before);
    if (method.ends_with('s') && reads_.hints.declarations.size() > reads_before)
      reads_.hints.declarations.back().layout = Declaration::Layout::list;
  }

  Reads reads_;
  size_t depth_ = 0;
  std::map<std::string_view, Code> functions_;
  std::set<std::string_view> strings_;
  // The length that each vector was constructed with.
  std::map<std::string_view, Term> lengths_;
  // The container of the range-based loop that is being read, if any.
  std::string_view range_;
};

class PythonReader {
 public:
  explicit PythonReader(std::string_view code) {
    for (const std::string_view line : split_lines(code)) {
      if (!trim(line).empty()) lines_.push_back({line.find_first_not_of(" \t"), tokens_of(line)});
    }
  }

  Hints read() && {
    block(lines_, 0);
    return std::move(reads_.hints);
  }

 private:
  struct Line {
    size_t indent;
    std::vector<std::string_view> tokens;
  };
  using Lines = std::span<const Line>;

  static Term range_count(Code code) {
    const size_t range = index_of(code, "range");
    if (range + 1 >= code.size()) return {Term::Op::ellipsis};
    const Code arguments = inside_brackets(code, range + 1);
    const size_t comma = index_of(arguments, ",");
    return comma < arguments.size() ? iterations(arguments[0], term_of(arguments.subspan(comma + 1)))
                                    : term_of(arguments);
  }

  void block(Lines lines, size_t depth) {
    while (!lines.empty() && !reads_.is_full() && depth <= kMaxLoopDepth * kMaxCallDepth) {
      const Code code = lines[0].tokens;
      size_t end = 1;
      while (end < lines.size() && lines[end].indent > lines[0].indent) ++end;
      const Lines body = lines.subspan(1, end - 1);
      lines = lines.subspan(end);
      if (code.size() > 1 && code[0] == "def") {
        functions_.try_emplace(code[1], body);
        continue;
      }
      const bool is_loop = !code.empty() && (code[0] == "for" || code[0] == "while");
      if (is_loop && has_token(code, "input")) {
        reads_.add("t").starts_line = true;
        reads_.loops.push_back(Term::named("t"));
      } else if (is_loop) {
        reads_.loops.push_back(range_count(code));
      }
      statement(is_loop ? code.subspan(index_of(code, ":")) : code, depth);
      block(body, depth + 1);
      if (is_loop) reads_.loops.pop_back();
    }
  }

  void statement(Code code, size_t depth) {
    for (size_t index = 1; index < code.size(); ++index) {
      const auto function =
          code[index] == "(" ? functions_.extract(code[index - 1]) : decltype(functions_)::node_type();
      if (function) block(function.mapped(), depth + 1);
    }
    const size_t equals = index_of(code, "=");
    const size_t reader =
        std::min(index_of(code, "input", equals == code.size() ? 0 : equals), index_of(code, "readline"));
    if (reader + 1 >= code.size() || code[reader + 1] != "(") return;
    const bool is_repeated = has_token(code.subspan(reader), "range");
    if (is_repeated) reads_.loops.push_back(range_count(code.subspan(reader)));
    Code targets = code.first(equals < reader ? equals : 1);
    targets = targets.first(std::max<size_t>(1, index_of(targets, "[")));
    const bool is_split = has_token(code, "split");
    const size_t first = reads_.hints.declarations.size();
    for (size_t index = 0; index < targets.size() && !reads_.is_full(); ++index) {
      if (!is_identifier(targets[index])) continue;
      Declaration& value = reads_.add(equals < reader ? targets[index] : "");
      const bool is_list = is_split && (!has_token(targets, ",") || (index > 0 && targets[index - 1] == "*"));
      value.layout = is_list ? Declaration::Layout::list : Declaration::Layout::single;
      value.starts_line = reads_.hints.declarations.size() == first + 1;
      value.kind = has_token(code, "int") ? Declaration::Kind::integer : Declaration::Kind::string;
      if (has_token(code, "float")) value.kind = Declaration::Kind::real;
    }
    if (is_repeated) reads_.loops.pop_back();
  }

  std::vector<Line> lines_;
  Reads reads_;
  std::map<std::string_view, Lines> functions_;
};

}  // namespace

Hints program_hints(std::string_view source, Syntax syntax) {
  // The readers scan for closing brackets again and again, so they get no more than a contest program's
  // length.
  constexpr size_t kMaxSourceBytes = 50'000;
  const std::string code = blank_comments_and_literals(source.substr(0, kMaxSourceBytes), syntax);
  if (syntax == Syntax::python) return PythonReader(code).read();
  const std::vector<std::string_view> tokens = tokens_of(code);
  return BraceLanguageReader(tokens).read();
}

}  // namespace judge::infer

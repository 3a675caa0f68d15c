
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "judge/input/parsers.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge::input {
namespace {

using Op = Expression::Op;
using Form = decltype(Type::form);

std::shared_ptr<const Type> shared(Type type) { return std::make_shared<const Type>(std::move(type)); }

[[noreturn]] void reject(const Type& type, std::string_view why) {
  throw UserError(type.where, fmt::format("{} {}", type.source, why));
}

void check_range(const Expression& low, const Expression& high) {
  const int64_t least = low.is_constant() ? evaluate_number(low, {}) : INT64_MIN;
  const int64_t most = high.is_constant() ? evaluate_number(high, {}) : INT64_MAX;
  if (least > most)
    throw UserError(low.where, fmt::format("the range from {} to {} is empty", low.source, high.source));
}

Expression as_token(Expression expression) {
  if (expression.op == Op::text) {
    const std::string& text = expression.text.text();
    if (text.empty() || std::ranges::any_of(text, is_space) || printable(text) != text) {
      throw UserError(expression.where, "a token cannot be empty or hold spaces or control characters");
    }
  }
  return expression.shape.text && expression.shape.depth == 0 ? expression : as_number(std::move(expression));
}

bool is_one_character(const Expression& expression) {
  return expression.op == Op::text && expression.text.text().size() == 1;
}

bool is_characters(const Type& type) {
  if (const auto* shuffle = type.as<Shuffle>()) {
    return (!shuffle->fill || is_characters(*shuffle->fill)) &&
           std::ranges::all_of(shuffle->parts, [](const Part& part) { return is_one_character(part.first); });
  }
  const auto* choice = type.as<Choice>();
  return choice != nullptr && std::ranges::all_of(choice->options, is_one_character);
}

class Parser {
 public:
  Parser(Tokens& tokens, const Scope& scope) : tokens_(tokens), scope_(scope) {}

  Type type(bool fills_grid = false) {
    struct Maker {
      Form (Parser::*parse)();
      std::string_view usage;
    };
    static const std::map<std::string, Maker> makers{
        {"int", {&Parser::integer, "int(low, high)"}},
        {"real", {&Parser::real, "real(low, high, decimals)"}},
        {"const", {&Parser::fixed, "const(value)"}},
        {"choice", {&Parser::choice, R"(choice("a", "b", ...))"}},
        {"char", {&Parser::character, R"(char("a-z"))"}},
        {"string", {&Parser::word, R"(string(size, "a-z") or string(shuffle(...)))"}},
        {"line", {&Parser::line, R"(line(size, "a-z "))"}},
        {"list", {&Parser::list, "list(size, type), then any of distinct, sorted, index=i"}},
        {"shuffle", {&Parser::shuffle, R"(shuffle(1..n, k * "x", ...))"}},
        {"grid", {&Parser::grid, "grid(rows, columns, type)"}},
        {"tree", {&Parser::tree, "tree(n), then any of directed, base=0, weight=type"}},
        {"graph",
         {&Parser::graph,
          "graph(n, m), then any of connected, simple, directed, acyclic, base=0, weight=type"}},
    };
    const Token& name = tokens_.peek();
    if (name.kind != Token::Kind::name) tokens_.fail_expecting("a type such as int(1, 100)");
    const auto maker = makers.find(name.text);
    if (maker == makers.end()) {
      std::vector<std::string> names;
      names.reserve(makers.size());
      for (const auto& entry : makers) names.push_back(entry.first);
      tokens_.fail(name, fmt::format("unknown type '{}'; {}", name.text, suggestion(name.text, names)));
    }
    tokens_.next();
    const std::string_view outer_usage = std::exchange(usage_, maker->second.usage);
    expect("(");
    Type result{(this->*maker->second.parse)()};
    expect(")");
    usage_ = outer_usage;
    result.source = tokens_.source_from(name);
    result.where = tokens_.where(name);
    const auto* shuffled = result.as<Shuffle>();
    if (shuffled != nullptr && shuffled->fill && !fills_grid) reject(result, "can have fill= only in a grid");
    return result;
  }

  Count count() {
    if (tokens_.at("int") && tokens_.at("(", 1)) {
      Number range = std::get<Number>(type().form);
      check_size(range.low);
      return {std::move(range.low), std::move(range.high), true};
    }
    const Expression size = as_number(expression());
    if (tokens_.at("..")) tokens_.fail(tokens_.peek(), "write int(low, high) for a size that is chosen");
    check_size(size);
    return {size, size};
  }

 private:
  static void check_size(const Expression& size) {
    if (size.is_constant() && evaluate_number(size, {}) < 0)
      throw UserError(size.where, "a size cannot be negative");
  }

  void expect(std::string_view symbol) {
    if (!tokens_.accept(symbol)) tokens_.fail_expecting(fmt::format("'{}' as in {}", symbol, usage_));
  }

  Expression expression() { return parse_expression(tokens_, scope_); }

  int64_t constant_between(int64_t least, int64_t most) {
    const Expression value = as_number(expression());
    if (!value.is_constant() || value.number < least || value.number > most) {
      throw UserError(value.where, fmt::format("expected a number from {} to {}", least, most));
    }
    return evaluate_number(value, {});
  }

  // The name of the next flag or option, with an option's '=' taken too.
  std::string option(const std::vector<std::string>& flags, const std::vector<std::string>& options) {
    const Token& name = tokens_.next();
    std::vector<std::string> all = flags;
    all.insert(all.end(), options.begin(), options.end());
    if (name.kind != Token::Kind::name || std::ranges::count(all, name.text) == 0) {
      tokens_.fail(name, fmt::format("unknown option {}; {}", quote(name.text), suggestion(name.text, all)));
    }
    if (std::ranges::count(options, name.text) > 0) expect("=");
    return name.text;
  }

  Form number(bool has_decimals) {
    Expression low = expression();
    expect(",");
    Expression high = expression();
    if (has_decimals) expect(",");
    const int decimals = has_decimals ? static_cast<int>(constant_between(0, kMostDecimals)) : 0;
    Number result{as_number(std::move(low), decimals), as_number(std::move(high), decimals), decimals};
    check_range(result.low, result.high);
    return result;
  }
  Form integer() { return number(false); }
  Form real() { return number(true); }

  Form fixed() { return Choice{{as_token(expression())}}; }

  Form choice() {
    Choice result;
    do {
      result.options.push_back(as_token(expression()));
    } while (tokens_.accept(","));
    return result;
  }

  Type characters(bool may_hold_space) {
    const Token& token = tokens_.peek();
    if (token.kind != Token::Kind::text) tokens_.fail_expecting(R"(characters in quotes, such as "a-z")");
    const std::string& set = tokens_.next().text;
    std::string members;
    for (size_t i = 0; i < set.size(); ++i) {
      const bool is_range = i + 2 < set.size() && set[i + 1] == '-';
      const int first = static_cast<unsigned char>(set[i]);
      const int last = static_cast<unsigned char>(set[i += is_range ? 2 : 0]);
      if (first < ' ' || last > '~') tokens_.fail(token, "only printable ASCII characters can be listed");
      if (first > last)
        tokens_.fail(token, "a range of characters runs backwards; put a plain '-' first or last");
      if (first == ' ' && !may_hold_space) tokens_.fail(token, "only line(...) can hold spaces");
      for (int c = first; c <= last; ++c) {
        if (members.find(static_cast<char>(c)) == std::string::npos) members += static_cast<char>(c);
      }
    }
    if (members.empty()) tokens_.fail(token, "no characters are listed");
    Choice result{.set = set};
    for (const char c : members) {
      result.options.push_back({.op = Op::text, .text = Value::character(c), .shape = {.text = true}});
    }
    return {std::move(result), tokens_.source_from(token), tokens_.where(token)};
  }
  Form character() { return characters(false).form; }

  Form text(Sequence::Form form) {
    Sequence result{.form = form, .size = count()};
    expect(",");
    const bool typed = tokens_.peek().kind == Token::Kind::name;
    result.element = shared(typed ? type() : characters(form == Sequence::Form::line));
    if (result.element->as<Choice>() == nullptr || !is_characters(*result.element)) {
      reject(*result.element, "is not a set of characters");
    }
    return result;
  }
  Form line() { return text(Sequence::Form::line); }

  Form word() {
    if (!tokens_.at("shuffle") || !tokens_.at("(", 1)) return text(Sequence::Form::word);
    const Type inner = type();
    Shuffle result = std::get<Shuffle>(inner.form);
    const auto is_digit_value = [](const Expression& e) {
      return e.op == Op::number && e.number >= 0 && e.number <= 9;
    };
    for (const Part& part : result.parts) {
      if (!is_one_character(part.first) &&
          !(is_digit_value(part.first) && is_digit_value(part.last.value_or(part.first)))) {
        reject(inner, "must hold single characters to make a string");
      }
    }
    result.joined = true;
    return result;
  }

  // `index=i` comes after the type that uses it.
  std::optional<Slot> declare_index() {
    int depth = 0;
    for (size_t ahead = 0; depth >= 0 && tokens_.peek(ahead).kind != Token::Kind::end; ++ahead) {
      depth += tokens_.at("(", ahead) ? 1 : tokens_.at(")", ahead) ? -1 : 0;
      if (depth == 0 && tokens_.at("index", ahead) && tokens_.at("=", ahead + 1)) {
        const Token& name = tokens_.peek(ahead + 2);
        return scope_.declare(name.text, {}, tokens_.where(name));
      }
    }
    return std::nullopt;
  }

  Form list() {
    Sequence result{.size = count()};
    expect(",");
    const Scope outer = scope_;
    result.index = declare_index();
    result.element = shared(type());
    scope_ = outer;
    if (!result.element->is_word())
      reject(*result.element, "cannot be an item of a list; use repeat for many lines");
    while (tokens_.accept(",")) {
      const std::string name = option({"distinct", "sorted"}, {"index"});
      if (name == "index") tokens_.next();
      result.distinct |= name == "distinct";
      result.sorted |= name == "sorted";
    }
    return result;
  }

  Form shuffle() {
    Shuffle result;
    do {
      if (tokens_.at("=", 1)) {
        option({}, {"fill"});
        result.fill = shared(type());
        if (!result.fill->is_scalar() || result.fill->shape().decimals > 0) {
          reject(*result.fill, "cannot fill a grid: use char, choice, const or int");
        }
        continue;
      }
      Expression first = expression();
      if (first.op == Op::copies) {
        result.parts.push_back({.first = as_token(first.operands[1]), .count = first.operands[0]});
        check_size(first.operands[0]);
      } else if (tokens_.accept("..")) {
        result.parts.push_back({.first = as_number(std::move(first)), .last = as_number(expression())});
      } else {
        result.parts.push_back({as_token(std::move(first))});
      }
    } while (tokens_.accept(","));
    return result;
  }

  Form grid() {
    Grid result{.rows = count()};
    expect(",");
    result.columns = count();
    expect(",");
    result.element = shared(type(true));
    const auto* shuffled = result.element->as<Shuffle>();
    if (shuffled != nullptr ? shuffled->joined : !result.element->is_word()) {
      reject(*result.element, "cannot be a cell of a grid");
    }
    result.joined = is_characters(*result.element);
    return result;
  }

  Form with_graph_options(Graph result) {
    while (tokens_.accept(",")) {
      const std::string name = option({"connected", "simple", "directed", "acyclic"}, {"base", "weight"});
      result.connected |= name == "connected";
      result.simple |= name == "simple";
      result.directed |= name == "directed";
      result.acyclic |= name == "acyclic";
      if (name == "base") result.base = constant_between(0, 1);
      if (name == "weight") result.weight = shared(type());
      if (result.weight && !result.weight->is_scalar()) reject(*result.weight, "cannot be a weight");
    }
    return result;
  }

  Form tree() {
    return with_graph_options({.vertices = count(), .connected = true, .simple = true, .acyclic = true});
  }

  Form graph() {
    Graph result{.vertices = count()};
    expect(",");
    result.edges = count();
    return with_graph_options(std::move(result));
  }

  Tokens& tokens_;
  Scope scope_;
  std::string_view usage_;
};

}  // namespace

Type parse_type(const Snippet& snippet, const Scope& scope) {
  Tokens tokens(snippet);
  Type type = Parser(tokens, scope).type();
  if (tokens.at(",")) tokens.fail(tokens.peek(), "each value needs a 'name: type' of its own");
  tokens.expect_end();
  return type;
}

Count parse_count(const Snippet& snippet, const Scope& scope) {
  Tokens tokens(snippet);
  Count count = Parser(tokens, scope).count();
  tokens.expect_end();
  return count;
}

}  // namespace judge::input

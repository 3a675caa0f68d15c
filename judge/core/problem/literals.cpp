#include "judge/core/problem/literals.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "judge/core/input/read.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/support/yaml.h"

namespace judge {
namespace {

using Base = MethodType::Base;

// Returns the position of the closing quote of an unescaped string, which may contain bare quotes. `line`
// starts after the opening quote. In an array, the closing quote is the first that is followed by the end of
// the line, the end of the array or another item. Otherwise it is the last quote on the line.
size_t find_closing_quote(std::string_view line, char quote_mark, bool in_array) {
  // A character literal has exactly one character, unless it is the escaped quote '\''.
  if (quote_mark == '\'' && line.size() > 1 && line[1] == quote_mark && !line.starts_with("\\''")) return 1;
  for (size_t at = line.find(quote_mark); in_array && at != std::string_view::npos;
       at = line.find(quote_mark, at + 1)) {
    const std::string_view after = trim(line.substr(at + 1));
    const std::string_view next = after.empty() ? after : trim(after.substr(1));
    if (after.empty() || (after.front() == '}' && next.empty()) ||
        (after.front() == ',' && (next.empty() || next.front() == quote_mark)))
      return at;
  }
  return line.rfind(quote_mark);
}

}  // namespace

void LiteralReader::skip_spaces() {
  while (position_ < text_.size() && is_space(text_[position_])) ++position_;
}

bool LiteralReader::accept(std::string_view word) {
  skip_spaces();
  if (!rest().starts_with(word)) return false;
  position_ += word.size();
  return true;
}

void LiteralReader::fail(const std::string& expected) {
  skip_spaces();
  const std::string_view before = text_.substr(0, position_);
  const int line = static_cast<int>(std::ranges::count(before, '\n')) + 1;
  const size_t line_start = before.rfind('\n') + 1;
  const int column = static_cast<int>(position_ - line_start) + 1;
  const std::string found = rest().empty() ? "nothing more" : quote(rest().substr(0, rest().find('\n')));
  throw input::InvalidInput(line, column, fmt::format("expected {}, found {}", expected, found));
}

std::string LiteralReader::number(Base base, std::string_view what) {
  skip_spaces();
  const std::string_view word = rest().substr(0, rest().find_first_of(" \t\r\n,}]"));
  if (base == Base::real) {
    if (!parse_decimal(word)) fail(fmt::format("a double for {}", what));
    position_ += word.size();
    return std::string(word);
  }
  int64_t value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  // An integer may have Java's suffix L.
  const bool is_integer =
      error == std::errc() && (end == word.end() || (end + 1 == word.end() && *end == 'L'));
  const bool overflows = base == Base::integer && (value < INT32_MIN || value > INT32_MAX);
  if (!is_integer || overflows)
    fail(fmt::format("{} for {}", base == Base::integer ? "an int" : "a long", what));
  position_ += word.size();
  return std::to_string(value);
}

// Reads a string or a character on one line, and returns it without its quotes and escapes. `mark` is the
// quote that its type calls for.
std::string LiteralReader::quoted(char quote_mark, bool in_array, std::string_view what) {
  const bool is_character = quote_mark == '\'';
  const char* kind = is_character ? "a character in single quotes" : "a string in double quotes";
  skip_spaces();
  // LeetCode writes a character in double quotes.
  if (!unescaped_ && rest().starts_with('"')) quote_mark = '"';
  if (!rest().starts_with(quote_mark)) fail(fmt::format("{} for {}", kind, what));
  const std::string_view line = rest().substr(1, rest().find('\n') - 1);
  std::string text;
  size_t end = 0;
  // A simple escape is a backslash before the quote or before another backslash.
  bool only_simple_escapes = true;
  for (; end < line.size() && line[end] != quote_mark; ++end) {
    if (line[end] == '\\' && end + 1 < line.size()) {
      ++end;
      if (line[end] != quote_mark && line[end] != '\\') only_simple_escapes = false;
    }
    text += line[end];
  }
  if (json_escapes_ && quote_mark == '"' && !only_simple_escapes && end < line.size()) {
    try {
      // A JSON string is also a YAML string.
      text = parse_yaml(rest().substr(0, end + 2), "").text();
    } catch (const UserError&) {
      fail(fmt::format("only JSON's escapes in {}", what));
    }
  }
  // A result is normally unescaped. Its backslashes count as escapes only if they are all simple, one of them
  // escapes a quote, and the string ends at the same place either way.
  if (unescaped_ && !(only_simple_escapes && contains(text, {&quote_mark, 1}) &&
                      end == find_closing_quote(line, quote_mark, in_array))) {
    end = find_closing_quote(line, quote_mark, in_array);
    text = line.substr(0, end);
    if (quote_mark == '\'' && text == "\\\\") text = "\\";
  }
  if (end >= line.size() || (is_character && text.size() != 1)) fail(fmt::format("{} for {}", kind, what));
  position_ += end + 2;
  return text;
}

std::string LiteralReader::item(MethodType type, std::string_view what) {
  if (type.base == Base::boolean) {
    if (accept("true") || accept("True")) return "true";
    if (accept("false") || accept("False")) return "false";
    fail(fmt::format("true or false for {}", what));
  }
  if (type.base == Base::tree_node && (accept("null") || accept("None"))) return "null";
  if (type.is_textual()) return quoted(type.base == Base::text ? '"' : '\'', type.depth > 0, what);
  return number(type.is_linked() ? Base::integer : type.base, what);
}

size_t LiteralReader::for_each_item(std::string_view what, const std::function<void()>& read_item) {
  const bool in_brackets = accept("[");
  if (!in_brackets && !accept("{")) fail(fmt::format("an array in brackets or braces for {}", what));
  const char* end = in_brackets ? "]" : "}";
  size_t count = 0;
  for (; !accept(end); ++count) {
    if (count > 0 && !accept(",")) fail(fmt::format("',' or '{}' in {}", end, what));
    // A comma may follow the last item.
    if (count > 0 && accept(end)) break;
    read_item();
  }
  return count;
}

Literal LiteralReader::read(MethodType type, std::string_view what) {
  if (type.levels() == 0) return {item(type, what)};
  Literal items;
  size_t nodes = 0;
  for_each_item(what, [&] {
    const size_t start = position_;
    items.push_back(item(type, what));
    if (items.back() == "null") return;
    // A tree is written level by level, so it has places for its root and for two children of each node so
    // far.
    const bool has_parent = items.size() <= 2 * nodes + 1;
    ++nodes;
    if (has_parent || type.base != Base::tree_node) return;
    position_ = start;
    fail(fmt::format("no more nodes in {}, as none is left to be their parent", what));
  });
  if (type.base == Base::tree_node && nodes == 0) items.clear();
  return items;
}

void LiteralReader::encode(MethodType type, std::string_view what, std::string& wire) {
  if (type.levels() <= 1) return encode_argument(type, read(type, what), wire);
  std::string items;
  const size_t count = for_each_item(what, [&] { encode(type.item(), what, items); });
  wire.append(std::to_string(count)).append("\n").append(items);
}

Literal LiteralReader::read_unescaped(MethodType type, std::string_view what) {
  unescaped_ = true;
  Literal value = read(type, what);
  unescaped_ = false;
  return value;
}

std::string write_literal(MethodType type, const Literal& value) {
  Literal items = value;
  if (type.is_textual()) {
    const std::string quote_mark = type.base == Base::text ? "\"" : "'";
    const std::string escaped_mark = "\\" + quote_mark;
    for (std::string& item : items)
      item = fmt::format("{0}{1}{0}", quote_mark,
                         replace_all(replace_all(item, "\\", "\\\\"), quote_mark, escaped_mark));
  }
  if (type.levels() == 0) return items.front();
  return "{" + join(items, type.base == Base::text ? ",\n " : ", ") + "}";
}

std::string encode_literals(const Signature& signature, std::string_view text) {
  LiteralReader reader(text, signature.is_leetcode_style());
  std::string wire;
  for (const Parameter& parameter : signature.parameters) {
    if (&parameter != signature.parameters.data()) reader.accept(",");
    // LeetCode's examples put "name =" before each argument.
    if (!reader.accept(parameter.name + " =")) reader.accept(parameter.name + "=");
    reader.encode(parameter.type, parameter.name, wire);
  }
  if (!trim(reader.rest()).empty()) reader.fail("nothing after the last argument");
  return wire;
}

std::optional<std::string> literal_to_output(const Signature& signature, std::string_view text) {
  const MethodType type = signature.return_type;
  LiteralReader reader(text, signature.is_leetcode_style());
  std::string wire;
  try {
    reader.encode(type, "the result", wire);
  } catch (const input::InvalidInput&) {
    return std::nullopt;
  }
  return trim(reader.rest()).empty() ? std::optional(decode_result(type, wire).text) : std::nullopt;
}

}  // namespace judge

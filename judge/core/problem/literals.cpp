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

// Where a string that may hold bare quotes ends: at the first that a separator follows, or else at the last.
size_t shown_end(std::string_view line, char mark, bool in_array) {
  if (mark == '\'' && line.size() > 1 && line[1] == mark && !line.starts_with("\\''")) return 1;
  for (size_t at = line.find(mark); in_array && at != std::string_view::npos; at = line.find(mark, at + 1)) {
    const std::string_view after = trim(line.substr(at + 1));
    const std::string_view next = after.empty() ? after : trim(after.substr(1));
    if (after.empty() || (after.front() == '}' && next.empty()) ||
        (after.front() == ',' && (next.empty() || next.front() == mark)))
      return at;
  }
  return line.rfind(mark);
}

}  // namespace

void LiteralReader::skip_spaces() {
  while (at_ < text_.size() && is_space(text_[at_])) ++at_;
}

bool LiteralReader::accept(std::string_view word) {
  skip_spaces();
  if (!rest().starts_with(word)) return false;
  at_ += word.size();
  return true;
}

void LiteralReader::fail(const std::string& expected) {
  skip_spaces();
  const std::string_view before = text_.substr(0, at_);
  throw input::InvalidInput(
      static_cast<int>(std::ranges::count(before, '\n')) + 1,
      static_cast<int>(at_ - (before.rfind('\n') + 1)) + 1,
      fmt::format("expected {}, found {}", expected,
                  rest().empty() ? "nothing more" : quote(rest().substr(0, rest().find('\n')))));
}

std::string LiteralReader::number(Base base, std::string_view what) {
  skip_spaces();
  const std::string_view word = rest().substr(0, rest().find_first_of(" \t\r\n,}]"));
  int64_t value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  const bool whole = error == std::errc() && (end == word.end() || (end + 1 == word.end() && *end == 'L'));
  if (base == Base::real ? !parse_decimal(word)
                         : !whole || (base == Base::integer && (value < INT32_MIN || value > INT32_MAX)))
    fail(fmt::format("{} for {}",
                     base == Base::real      ? "a double"
                     : base == Base::integer ? "an int"
                                             : "a long",
                     what));
  at_ += word.size();
  return base == Base::real ? std::string(word) : std::to_string(value);
}

std::string LiteralReader::quoted(char mark, bool in_array, std::string_view what) {
  const bool is_character = mark == '\'';
  const char* kind = is_character ? "a character in single quotes" : "a string in double quotes";
  skip_spaces();
  if (!shown_ && rest().starts_with('"')) mark = '"';
  if (!rest().starts_with(mark)) fail(fmt::format("{} for {}", kind, what));
  const std::string_view line = rest().substr(1, rest().find('\n') - 1);
  std::string text;
  size_t end = 0;
  bool sure_escapes = true;
  for (; end < line.size() && line[end] != mark; ++end) {
    if (line[end] == '\\' && end + 1 < line.size()) sure_escapes &= line[++end] == mark || line[end] == '\\';
    text += line[end];
  }
  if (json_escapes_ && mark == '"' && !sure_escapes && end < line.size()) {
    try {
      text = parse_yaml(rest().substr(0, end + 2), "").text();
    } catch (const UserError&) {
      fail(fmt::format("only JSON's escapes in {}", what));
    }
  }
  // A result counts as escaped only if its quotes can be nothing else.
  if (shown_ && !(sure_escapes && contains(text, {&mark, 1}) && end == shown_end(line, mark, in_array))) {
    end = shown_end(line, mark, in_array);
    text = line.substr(0, end);
    if (mark == '\'' && text == "\\\\") text = "\\";
  }
  if (end >= line.size() || (is_character && text.size() != 1)) fail(fmt::format("{} for {}", kind, what));
  at_ += end + 2;
  return text;
}

std::string LiteralReader::item(MethodType type, std::string_view what) {
  if (type.base == Base::boolean) {
    if (accept("true") || accept("True")) return "true";
    if (accept("false") || accept("False")) return "false";
    fail(fmt::format("true or false for {}", what));
  }
  if (type.base == Base::tree_node && (accept("null") || accept("None"))) return "null";
  return type.is_textual() ? quoted(type.base == Base::text ? '"' : '\'', type.depth > 0, what)
                           : number(type.is_linked() ? Base::integer : type.base, what);
}

size_t LiteralReader::each_item(std::string_view what, const std::function<void()>& read_item) {
  const char* end = accept("[") ? "]" : accept("{") ? "}" : nullptr;
  if (end == nullptr) fail(fmt::format("an array in brackets or braces for {}", what));
  size_t count = 0;
  for (; !accept(end); ++count) {
    if (count > 0 && !accept(",")) fail(fmt::format("',' or '{}' in {}", end, what));
    if (count > 0 && accept(end)) break;
    read_item();
  }
  return count;
}

Literal LiteralReader::read(MethodType type, std::string_view what) {
  if (type.levels() == 0) return {item(type, what)};
  Literal items;
  size_t nodes = 0;
  each_item(what, [&] {
    const size_t start = at_;
    if (items.emplace_back(item(type, what)) == "null" || items.size() <= 2 * nodes++ + 1) return;
    if (type.base != Base::tree_node) return;
    at_ = start;
    fail(fmt::format("no more nodes in {}, as none is left to be their parent", what));
  });
  if (type.base == Base::tree_node && nodes == 0) items.clear();
  return items;
}

void LiteralReader::encode(MethodType type, std::string_view what, std::string& wire) {
  if (type.levels() <= 1) return encode_argument(type, read(type, what), wire);
  std::string items;
  const size_t count = each_item(what, [&] { encode(type.item(), what, items); });
  wire.append(std::to_string(count)).append("\n").append(items);
}

Literal LiteralReader::read_shown(MethodType type, std::string_view what) {
  shown_ = true;
  Literal value = read(type, what);
  shown_ = false;
  return value;
}

std::string write_literal(MethodType type, const Literal& value) {
  const std::string mark = !type.is_textual() ? "" : type.base == Base::text ? "\"" : "'";
  Literal items;
  for (const std::string& item : value) {
    items.push_back(mark.empty()
                        ? item
                        : fmt::format("{0}{1}{0}", mark,
                                      replace_all(replace_all(item, "\\", "\\\\"), mark, "\\" + mark)));
  }
  return type.levels() > 0 ? "{" + join(items, type.base == Base::text ? ",\n " : ", ") + "}" : items.front();
}

std::string encode_literals(const Signature& signature, std::string_view text) {
  LiteralReader reader(text, signature.is_leetcode_style());
  std::string wire;
  for (const Parameter& parameter : signature.parameters) {
    if (&parameter != signature.parameters.data()) reader.accept(",");
    if (!reader.accept(parameter.name + " =")) reader.accept(parameter.name + "=");
    reader.encode(parameter.type, parameter.name, wire);
  }
  if (!trim(reader.rest()).empty()) reader.fail("nothing after the last argument");
  return wire;
}

std::optional<std::string> as_printed(const Signature& signature, std::string_view text) {
  const MethodType type = signature.returns;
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

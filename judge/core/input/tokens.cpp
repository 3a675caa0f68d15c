#include "judge/core/input/tokens.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {
namespace {

// The limits on tokens and on bracket depth also bound the depth of every expression, and so of all recursion
// over expressions.
constexpr size_t kMaxTokens = 1000;
constexpr size_t kMaxDepth = 32;
constexpr size_t kMaxLength = 10'000;

constexpr std::string_view kQuotingHint =
    "; YAML splits a value at a comma inside {...} or [...] and ends it at ' #', so put the whole value in "
    "quotes";

// Returns the offset just past the number that starts at `at`, including its fraction and exponent. A dot
// counts only before a digit, so that `1..5` is a range.
size_t end_of_number(std::string_view text, size_t at) {
  const auto digit_at = [&](size_t offset) { return offset < text.size() && is_digit(text[offset]); };
  const auto skip_digits = [&] {
    while (digit_at(at)) ++at;
  };
  skip_digits();
  if (digit_at(at + 1) && text[at] == '.') {
    ++at;
    skip_digits();
  }
  if (at + 1 < text.size() && (text[at] == 'e' || text[at] == 'E')) {
    const size_t first = at + (text[at + 1] == '-' || text[at + 1] == '+' ? 2 : 1);
    if (digit_at(first)) at = first;
    skip_digits();
  }
  return at;
}

}  // namespace

Location Snippet::place_of(size_t offset) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  const size_t last_newline = before.rfind('\n');
  if (last_newline == std::string_view::npos || where.line == 0) return where.advanced(offset);
  return {where.file, where.line + static_cast<int>(std::ranges::count(before, '\n')),
          indent + static_cast<int>(offset - last_newline)};
}

Tokens::Tokens(Snippet snippet) : snippet_(std::move(snippet)) {
  const std::string& text = snippet_.text;
  for (size_t at = 0; at < text.size();) {
    if (tokens_.size() == kMaxTokens || text.size() > kMaxLength) {
      fail({}, fmt::format("this is longer than the limit of {} characters or {} tokens", kMaxLength,
                           kMaxTokens));
    }
    at = is_space(text[at]) ? at + 1 : tokens_.emplace_back(scan(at)).end;
  }
  tokens_.push_back({.begin = text.size(), .end = text.size()});
  check_brackets();
}

Token Tokens::scan(size_t at) const {
  const std::string_view text = snippet_.text;
  Token token{.kind = Token::Kind::symbol, .begin = at, .end = at + 1};
  if (text[at] == '"' || text[at] == '\'') {
    token.kind = Token::Kind::text;
    for (; token.end < text.size() && text[token.end] != text[at]; ++token.end) {
      if (text[token.end] == '\\' && token.end + 1 < text.size()) ++token.end;
      token.text += text[token.end];
    }
    if (token.end == text.size()) fail(token, fmt::format("this quote is never closed{}", kQuotingHint));
    ++token.end;
    return token;
  }
  const std::string_view pair = text.substr(at, 2);
  if (is_digit(text[at])) {
    token.kind = Token::Kind::number;
    token.end = end_of_number(text, at);
  } else if (is_word_character(text[at])) {
    token.kind = Token::Kind::name;
    while (token.end < text.size() && is_word_character(text[token.end])) ++token.end;
  } else if (pair == ".." || pair == "<=" || pair == ">=" || pair == "==" || pair == "!=") {
    token.end = at + 2;
  } else if (pair == "&&") {
    fail(token, "write 'and' instead of '&&'");
  } else if (pair == "||") {
    fail(token, "write 'or' instead of '||'");
  } else if (pair == "**") {
    fail(token, "write '^' instead of '**'");
  } else if (!contains("()[],=<>+-*/%^", text.substr(at, 1))) {
    fail(token, "unexpected character at " + quote(text.substr(at)));
  }
  token.text = text.substr(at, token.end - at);
  return token;
}

void Tokens::check_brackets() const {
  std::vector<const Token*> open;
  for (const Token& token : tokens_) {
    if (token.kind != Token::Kind::symbol) continue;
    if (token.text == "(" || token.text == "[") open.push_back(&token);
    if (open.size() > kMaxDepth) fail(token, fmt::format("brackets are nested more than {} deep", kMaxDepth));
    if (token.text != ")" && token.text != "]") continue;
    if (open.empty()) fail(token, fmt::format("this '{}' closes nothing{}", token.text, kQuotingHint));
    open.pop_back();
  }
  if (!open.empty())
    fail(*open.back(), fmt::format("this '{}' is never closed{}", open.back()->text, kQuotingHint));
}

const Token& Tokens::peek(size_t ahead) const {
  return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

const Token& Tokens::next() {
  const Token& token = peek();
  if (token.kind != Token::Kind::end) ++position_;
  return token;
}

bool Tokens::at(std::string_view text, size_t ahead) const {
  return peek(ahead).kind != Token::Kind::text && peek(ahead).text == text;
}

bool Tokens::accept(std::string_view text) {
  if (!at(text)) return false;
  ++position_;
  return true;
}

void Tokens::expect(std::string_view text) {
  if (!accept(text)) fail_expecting(fmt::format("'{}'", text));
}

void Tokens::expect_end() const {
  if (at("=")) fail(peek(), "write '==' to compare");
  if (peek().kind != Token::Kind::end) fail_expecting("nothing more");
}

std::string Tokens::source_from(const Token& first) const {
  const size_t end = position_ == 0 ? 0 : tokens_[position_ - 1].end;
  return snippet_.text.substr(first.begin, std::max(end, first.begin) - first.begin);
}

void Tokens::fail(const Token& token, std::string_view cause) const { throw UserError(where(token), cause); }

void Tokens::fail_expecting(std::string_view what) const {
  fail(peek(), fmt::format("expected {}, found {}", what,
                           peek().kind == Token::Kind::end ? "the end" : quote(peek().text)));
}

}  // namespace judge::input

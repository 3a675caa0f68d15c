#include "judge/core/input/parsers.h"

#include <fmt/core.h>

#include <map>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {
namespace {

constexpr int kMaxBlockDepth = 16;
constexpr size_t kMaxDescriptionBytes = size_t{64} * 1024;

// Replaces each comment, which runs from a '#' outside quotes to the end of its line, with spaces.
Snippet without_comments(Snippet snippet) {
  std::string& text = snippet.text;
  char open_quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (open_quote != 0) {
      if (text[at] == '\\') {
        ++at;
      } else if (text[at] == open_quote) {
        open_quote = 0;
      }
    } else if (text[at] == '"' || text[at] == '\'') {
      open_quote = text[at];
    } else if (text[at] == '#') {
      for (; at < text.size() && text[at] != '\n'; ++at) text[at] = ' ';
    }
  }
  return snippet;
}

// Splits the one-line form of a description into an Outline. It finds only the structure: types and
// expressions stay as text, for compile() to parse.
class InlineParser {
 public:
  explicit InlineParser(const Snippet& snippet) : source_(snippet), text_(snippet.text) {}

  Outline all() {
    Outline outline = items(0);
    if (position_ < text_.size()) fail("this '}' closes nothing");
    if (outline.empty()) fail("expected a line such as 'n: int(1, 10)'");
    return outline;
  }

 private:
  [[nodiscard]] Location here() const { return source_.place_of(position_); }
  [[noreturn]] void fail(std::string_view cause) const { throw UserError(here(), cause); }

  void skip(std::string_view characters) {
    position_ = std::min(text_.find_first_not_of(characters, position_), text_.size());
  }

  bool accept(char symbol) {
    skip(" \t\r");
    if (position_ == text_.size() || text_[position_] != symbol) return false;
    ++position_;
    return true;
  }

  // Consumes the keyword, and a colon after it, if the keyword comes next as a whole word.
  bool accept_keyword(std::string_view keyword) {
    skip(" \t\r");
    const size_t end = position_ + keyword.size();
    if (!text_.substr(position_).starts_with(keyword) ||
        (end < text_.size() && is_word_character(text_[end])))
      return false;
    position_ = end;
    accept(':');
    return true;
  }

  // Consumes `let` only if an assignment follows, because a value may also be named `let`.
  bool accept_let() {
    const size_t start = position_;
    if (accept_keyword("let") && is_assignment(text_.substr(position_))) return true;
    position_ = start;
    return false;
  }

  // Reads a name, type or expression: the text up to the next separator outside quotes. Inside brackets, a
  // comma or a newline is not a separator.
  Snippet piece() {
    skip(" \t\r");
    const Location start = here();
    const size_t begin = position_;
    int depth = 0;
    for (char quote = 0; position_ < text_.size(); ++position_) {
      const char c = text_[position_];
      if (quote != 0) {
        if (c == '\\' && position_ + 1 < text_.size()) ++position_;
        if (c == quote) quote = 0;
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if (contains(depth > 0 ? ";{}:" : ";{}:,\n", {&c, 1})) {
        break;
      } else if (c == '(' || c == '[') {
        ++depth;
      } else if (c == ')' || c == ']') {
        --depth;
      }
    }
    if (depth != 0) throw UserError(start, "the brackets here do not match");
    return {std::string(trim(text_.substr(begin, position_ - begin))), start, source_.indent};
  }

  // Reads `name: type`, or the `term: limit` of a sum.
  std::pair<Snippet, Snippet> pair() {
    Snippet name = piece();
    if (!accept(':')) throw UserError(name.where, "expected 'name: type', found " + quote(name.text));
    return {std::move(name), piece()};
  }

  // Reads one value of a line. A type that stands alone, such as `tree(n)`, gets a name such as `tree1`.
  std::pair<Snippet, Snippet> value() {
    const size_t start = position_;
    Snippet type = piece();
    const std::string keyword(trim(std::string_view(type.text).substr(0, type.text.find('('))));
    if (accept(':') || !type.text.ends_with(')') || !is_identifier(keyword)) {
      position_ = start;
      return pair();
    }
    Snippet name{.where = type.where};
    do {
      name.text = keyword + std::to_string(++last_suffixes_[keyword]);
    } while (contains(text_, name.text));
    return {std::move(name), std::move(type)};
  }

  // Reads a block in braces. `depth` is the number of blocks around it.
  Outline braced(int depth) {
    if (!accept('{')) fail("expected '{'");
    if (depth == kMaxBlockDepth) fail(fmt::format("blocks are nested more than {} deep", kMaxBlockDepth));
    Outline outline = items(depth + 1);
    if (!accept('}')) fail("expected '}'");
    return outline;
  }

  void repeat_option(OutlineItem& item) {
    if (accept_keyword("sum")) {
      item.pairs.push_back(pair());
    } else if (accept_keyword("index")) {
      item.index = piece();
    } else if (accept_keyword("where")) {
      item.condition = piece();
    } else if (accept_keyword("layout")) {
      item.layout = piece();
    } else if (accept_keyword("until")) {
      const Snippet line = piece();
      const Tokens tokens(line);
      item.until = tokens.peek().kind == Token::Kind::text ? Snippet{tokens.peek().text, line.where} : line;
    } else if (accept_keyword("distinct")) {
      for (Tokens names(piece()); names.peek().kind != Token::Kind::end; names.next()) {
        if (names.peek().kind != Token::Kind::symbol)
          item.distinct.push_back({names.peek().text, names.where(names.peek())});
      }
    } else {
      fail(
          "expected 'index: i', 'distinct: [x, y]', 'sum n: 100', 'where: x > prev(x)', 'layout: ...' or "
          "'until: \"0 0\"'");
    }
  }

  OutlineItem item(int depth) {
    OutlineItem result{.where = here()};
    if (accept_keyword("repeat")) {
      result.kind = OutlineItem::Kind::repeat;
      result.argument = piece();
      while (accept(',')) repeat_option(result);
      result.bodies.push_back(braced(depth));
      return result;
    }
    if (accept_keyword("one_of")) {
      result.kind = OutlineItem::Kind::one_of;
      do {
        result.bodies.push_back(braced(depth));
        skip(" \t\r\n");
      } while (text_.substr(position_).starts_with('{'));
      return result;
    }
    if (accept_keyword("require")) {
      result.kind = OutlineItem::Kind::require;
      result.argument = piece();
    } else if (accept_let()) {
      result.kind = OutlineItem::Kind::let;
      result.argument = piece();
    } else {
      do {
        result.pairs.push_back(value());
      } while (accept(','));
    }
    if (position_ < text_.size() && !contains(";\n}", text_.substr(position_, 1)))
      fail("expected ',' between values or ';' between lines before this");
    return result;
  }

  Outline items(int depth) {
    Outline outline;
    for (skip(" \t\r\n;"); position_ < text_.size() && text_[position_] != '}'; skip(" \t\r\n;"))
      outline.push_back(item(depth));
    return outline;
  }

  const Snippet& source_;
  std::string_view text_;
  size_t position_ = 0;
  // The number in the latest generated name, for each keyword of a type.
  std::map<std::string, int> last_suffixes_;
};

}  // namespace

Outline parse_inline(const Snippet& snippet) {
  if (snippet.text.size() > kMaxDescriptionBytes)
    throw UserError(snippet.where,
                    fmt::format("the description is longer than {} bytes", kMaxDescriptionBytes));
  const Snippet code = without_comments(snippet);
  return InlineParser(code).all();
}

}  // namespace judge::input

// Finder scans the tokens of a file once, and adds a mutation wherever a rule matches. The rules imitate
// common mistakes in contests: a wrong comparison, an off-by-one error, min for max, a constant that is too
// small, and a type that is too narrow. A rule need not be exact. A mutant that does not compile is not
// counted, and one that behaves like the reference is only listed.
//
// Narrowing a single type often fails for a trivial reason, such as std::max() with two different types. So
// the rules also collect their narrowing edits in one combined mutation, `all_narrow`, which is the program
// of a contestant who uses 32-bit integers throughout.
//
// To add a mutation that exchanges one token for another, add it to kSwaps or kOneWay. For anything else,
// write a method that calls add(), and call it from Finder::find().

#include "judge/commands/validate/mutations.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>
#include <tuple>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_tokens.h"

namespace judge {
namespace {

using Kind = Mutation::Kind;

struct Swap {
  std::string_view from;
  std::string_view to;
  Kind kind;
};

// Pairs of tokens that are exchanged in both directions.
constexpr std::array kSwaps{Swap{"<", "<=", Kind::comparison},
                            Swap{">", ">=", Kind::comparison},
                            Swap{"==", "!=", Kind::comparison},
                            Swap{"&&", "||", Kind::comparison},
                            Swap{"and", "or", Kind::comparison},
                            Swap{"less", "greater", Kind::comparison},
                            Swap{"lower_bound", "upper_bound", Kind::off_by_one},
                            Swap{"bisect_left", "bisect_right", Kind::off_by_one},
                            Swap{"floor", "ceil", Kind::off_by_one},
                            Swap{"min", "max", Kind::extreme},
                            Swap{"fmin", "fmax", Kind::extreme},
                            Swap{"min_element", "max_element", Kind::extreme}};

// Tokens that are replaced in one direction only: "infinite" values become ones that are too close to zero.
constexpr std::array kOneWay{Swap{"INT_MIN", "0", Kind::constant},
                             Swap{"LLONG_MIN", "0", Kind::constant},
                             Swap{"INT64_MIN", "0", Kind::constant},
                             Swap{"LONG_MIN", "0", Kind::constant},
                             Swap{"INT_MAX", "1000000", Kind::constant},
                             Swap{"LLONG_MAX", "2147483647", Kind::constant},
                             Swap{"INT64_MAX", "2147483647", Kind::constant},
                             Swap{"LONG_MAX", "2147483647", Kind::constant}};

int base_of(std::string_view prefix, bool is_c_octal) {
  if (prefix == "0x") return 16;
  if (prefix == "0b") return 2;
  return prefix == "0o" || is_c_octal ? 8 : 10;
}

// Returns the 32-bit value for a 64-bit limit macro such as LLONG_MAX.
const char* narrow_limit(std::string_view macro) {
  if (macro.ends_with("MIN")) return "(-2147483647 - 1)";
  return macro.front() == 'U' ? "4294967295U" : "2147483647";
}

// Returns the 32-bit counterpart of the 64-bit integer type that starts with this token.
const char* narrow_type_name(std::string_view first_token) {
  if (first_token.ends_with("64_t")) return first_token.front() == 'u' ? "uint32_t" : "int32_t";
  return first_token == "unsigned" ? "unsigned" : "int";
}

// Returns the value of a number literal whose suffix has been removed.
std::optional<double> value_of(std::string_view digits) {
  const std::string plain = replace_all(replace_all(digits, "'", ""), "_", "");
  const std::string prefix = lower_case(plain.substr(0, 2));
  const bool octal = plain.starts_with('0') && std::ranges::all_of(plain, is_digit);
  const int base = base_of(prefix, octal);
  uint64_t value = 0;
  if (base != 10 &&
      std::from_chars(plain.data() + (octal ? 0 : 2), plain.data() + plain.size(), value, base).ec ==
          std::errc())
    return static_cast<double>(value);
  return parse_decimal(plain);
}

// Finds the mutations of one source file. A parameter named `at` is the index of a token.
class Finder {
 public:
  Finder(const std::string& file, const std::string& source, Syntax syntax, std::set<std::string>& wide_names)
      : file_(file),
        source_(source),
        syntax_(syntax),
        tokens_(source_tokens(source, syntax)),
        wide_names_(wide_names) {}

  // Adds to `wide_names_` the names that this file defines as a 64-bit integer type, with typedef, using or
  // #define.
  void learn_aliases() {
    for (size_t at = 0; at < tokens_.size(); ++at) {
      const size_t end = end_of_wide_type(at);
      if (end == at) continue;
      const size_t before = at >= 2 && text(at - 1) == "::" ? at - 2 : at;
      if (text(before - 1) == "typedef") wide_names_.emplace(text(end));
      if (text(before - 3) == "using") wide_names_.emplace(text(before - 2));
      if (text(before - 2) == "define") wide_names_.emplace(text(before - 1));
    }
    wide_names_.erase("int");
  }

  void find(std::vector<Mutation>& found, Mutation& all_narrow) {
    for (size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].is_bracket || text(at - 1) == "operator") continue;
      swap_words(at);
      if (starts_number(text(at))) change_number(at, all_narrow);
      if (syntax_ == Syntax::c) narrow_sentinel(at, all_narrow);
      shorten_range(at);
      if (syntax_ == Syntax::c) at = narrow_type(at, all_narrow);
    }
    if (syntax_ == Syntax::c) narrow_formats(all_narrow);
    found.insert(found.end(), found_.begin(), found_.end());
  }

 private:
  // Returns the text of a token, or an empty string if the index is out of range. An index such as `at - 1`
  // may therefore wrap around safely.
  [[nodiscard]] std::string_view text(size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }

  // Adds a mutation that replaces the tokens from `first` up to, but not including, `end`. Returns its edit.
  Replacement add(Kind kind, size_t first, size_t end, std::string replacement) {
    const size_t offset = tokens_[first].offset;
    const size_t length = tokens_[end - 1].offset + text(end - 1).size() - offset;
    std::string change = fmt::format("'{}' to '{}'", source_.substr(offset, length), replacement);
    found_.push_back({kind, std::move(change), {{file_, offset, length, std::move(replacement)}}});
    return found_.back().replacements.front();
  }

  void swap_words(size_t at) {
    const std::string_view word = text(at);
    for (const Swap& swap : kSwaps) {
      // A name such as `min` may also be a variable, so it is swapped only if a call or template arguments
      // follow.
      if (is_letter(word.front()) && word != "and" && word != "or" && text(at + 1) != "(" &&
          text(at + 1) != "<")
        break;
      if (word == swap.from || word == swap.to)
        add(swap.kind, at, at + 1, std::string(word == swap.from ? swap.to : swap.from));
    }
    for (const Swap& swap : kOneWay) {
      if (word == swap.from) add(swap.kind, at, at + 1, std::string(swap.to));
    }
  }

  // Adds the mutations of a number literal, which depend on its size. The argument of exit() is left alone.
  void change_number(size_t at, Mutation& all_narrow) {
    constexpr double kLargeConstant = 100;
    const std::string_view literal = text(at);
    const bool is_hex = lower_case(literal).starts_with("0x");
    const std::string_view digits =
        literal.substr(0, literal.find_last_not_of(is_hex ? "uUlL" : "uUlLfF") + 1);
    const std::string suffix(literal.substr(digits.size()));
    const std::optional<double> value = value_of(digits);
    if (!value || (text(at - 1) == "(" && text(at - 2) == "exit")) return;
    const auto replace = [&](Kind kind, double other) {
      add(kind, at, at + 1, fmt::format("{:.0f}{}", other, lower_case(suffix) == "f" ? ".f" : suffix));
    };
    if (*value != std::floor(*value)) {
      // A tiny fraction is probably a tolerance, which has to grow a lot before it matters.
      add(Kind::constant, at, at + 1, fmt::format("{:g}", *value < 1e-3 ? *value * 1000 : *value * 2));
    } else if (*value < kLargeConstant) {
      const bool is_real = digits.find_first_of(".eE") != std::string_view::npos && !is_hex;
      if (is_real) {
        add(Kind::constant, at, at + 1, fmt::format("{:.1f}", *value + 1));
        return;
      }
      replace(Kind::off_by_one, *value + 1);
      if (*value > 0) replace(Kind::off_by_one, *value - 1);
    } else if (*value > INT32_MAX) {
      replace(Kind::constant, 1e9);
    } else {
      replace(Kind::off_by_one, *value - 1);
      replace(Kind::constant, std::floor(*value / 2));
    }
    if (lower_case(suffix).find('l') != std::string::npos && *value <= INT32_MAX)
      all_narrow.replacements.push_back(add(Kind::width, at, at + 1, std::string(digits)));
    // A contestant who uses 32-bit integers also picks an "infinity" that fits in them, in place of 1e18 or
    // 1LL << 60.
    const bool is_shift =
        text(at - 1) == "<<" && text(at - 2).starts_with('1') && *value > 30 && *value < 64 && suffix.empty();
    if (syntax_ == Syntax::c && (is_shift || *value > INT32_MAX)) {
      const char* narrow = is_shift ? "30" : "2000000000";
      all_narrow.replacements.push_back({file_, tokens_[at].offset, literal.size(), narrow});
    }
  }

  // Makes the combined mutation replace a 64-bit limit such as LLONG_MAX with the 32-bit one.
  void narrow_sentinel(size_t at, Mutation& all_narrow) const {
    const std::string_view word = text(at);
    for (const std::string_view wide : {"LLONG_", "LONG_", "INT64_", "ULLONG_", "ULONG_", "UINT64_"}) {
      if (word.size() == wide.size() + 3 && word.starts_with(wide) &&
          (word.ends_with("MIN") || word.ends_with("MAX"))) {
        all_narrow.replacements.push_back({file_, tokens_[at].offset, word.size(), narrow_limit(word)});
      }
    }
  }

  [[nodiscard]] size_t closing_bracket(size_t open) const {
    int depth = 0;
    for (size_t at = open; at < tokens_.size(); ++at) {
      if (text(at) == "(") ++depth;
      if (text(at) == ")") --depth;
      if (depth == 0) return at;
    }
    return open;
  }

  // Python loops use range() rather than a comparison, so their off-by-one errors are made by dropping the
  // range's first or last value.
  void shorten_range(size_t at) {
    if (syntax_ != Syntax::python || text(at) != "range" || text(at + 1) != "(") return;
    const size_t close = closing_bracket(at + 1);
    const size_t begin = tokens_[at].offset;
    const std::string call = source_.substr(begin, tokens_[close].offset + 1 - begin);
    if (close == at + 1 || contains(call, "\n")) return;
    for (const char* slice : {"[:-1]", "[1:]"}) add(Kind::off_by_one, at, close + 1, call + slice);
  }

  // Returns the index just past the 64-bit integer type that starts at token `at`, or `at` itself if none
  // starts there.
  [[nodiscard]] size_t end_of_wide_type(size_t at) const {
    if (text(at).ends_with("64_t") && (text(at).starts_with("int") || text(at).starts_with("uint")))
      return at + 1;
    size_t end = at + (text(at) == "unsigned" || text(at) == "signed" ? 1 : 0);
    if (text(end) != "long" || text(end + 1) == "double") return at;
    while (text(end) == "long" || text(end) == "int" || text(end) == "unsigned") ++end;
    return end;
  }

  // Adds a mutation that narrows the type at token `at`, if there is one. Returns the index of the type's
  // last token, or `at`.
  size_t narrow_type(size_t at, Mutation& all_narrow) {
    const std::string_view word = text(at);
    if (const size_t end = end_of_wide_type(at); end > at) {
      all_narrow.replacements.push_back(add(Kind::width, at, end, narrow_type_name(word)));
      return end - 1;
    }
    const bool is_alias_definition =
        text(at - 1) == "using" || text(at - 1) == "define" || text(at + 1) == ";";
    if (wide_names_.contains(std::string(word)) && !is_alias_definition) add(Kind::width, at, at + 1, "int");
    if (word == "__int128" || word == "__int128_t") add(Kind::width, at, at + 1, "long long");
    if (word == "double") add(Kind::width, text(at - 1) == "long" ? at - 1 : at, at + 1, "float");
    return at;
  }

  // Makes the combined mutation change printf and scanf formats such as %lld to %d.
  void narrow_formats(Mutation& all_narrow) const {
    for (const std::string_view format : {"%lld", "%llu", "%lli", "%ld", "%lu"}) {
      for (size_t at = source_.find(format); at != std::string::npos; at = source_.find(format, at + 1))
        all_narrow.replacements.push_back({file_, at, format.size(), {'%', format.back()}});
    }
  }

  const std::string& file_;
  const std::string& source_;
  Syntax syntax_;
  std::vector<SourceToken> tokens_;
  std::set<std::string>& wide_names_;
  std::vector<Mutation> found_;
};

}  // namespace

std::vector<Mutation> find_mutations(const FileSet& sources, Syntax syntax) {
  std::set<std::string> wide_names;
  std::vector<Finder> finders;
  for (const auto& [file, source] : sources)
    finders.emplace_back(file, source, syntax, wide_names).learn_aliases();
  std::vector<Mutation> found;
  // Narrowing one type may fail only because it no longer matches the others, so this mutation narrows them
  // all.
  Mutation all_narrow{Kind::width, "every 64-bit integer to 32 bits"};
  for (Finder& finder : finders) finder.find(found, all_narrow);
  std::vector<Replacement>& parts = all_narrow.replacements;
  std::ranges::sort(parts, [](const Replacement& a, const Replacement& b) {
    return std::tie(a.file, a.offset) < std::tie(b.file, b.offset);
  });
  if (parts.size() > 1) found.push_back(std::move(all_narrow));
  return found;
}

void mutate(const Mutation& mutation, FileSet& sources) {
  // Apply the last edit first, so that the offsets of the earlier ones stay valid.
  std::for_each(mutation.replacements.rbegin(), mutation.replacements.rend(), [&](const auto& part) {
    sources.at(part.file).replace(part.offset, part.length, part.text);
  });
}

}  // namespace judge

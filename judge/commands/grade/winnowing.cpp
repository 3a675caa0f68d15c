#include "judge/commands/grade/winnowing.h"

#include <algorithm>
#include <unordered_map>

#include "judge/core/input/random.h"
#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_tokens.h"

namespace judge {
namespace {

// The number of symbols in a k-gram.
constexpr size_t kKGramLength = 10;
// The number of consecutive k-grams of which winnowing keeps one.
constexpr size_t kWindowSize = 3;

// How a token is treated when a source is normalised.
enum class TokenRole {
  // An identifier, whose spelling is ignored.
  name,
  // A keyword, an operator or a number, which is kept as it is.
  keyword,
  // A built-in type, or a word that declares a variable. All such tokens are treated as the same type.
  type,
  // Punctuation or a modifier that can be changed without effort, and so is dropped.
  filler,
  // A word that begins an import if it comes first in its line. Elsewhere it is an ordinary name.
  starts_import,
};

// Classifies a token. One table serves all languages, because little is lost when a word is a keyword in only
// some of them.
TokenRole role_of(std::string_view token) {
  static const std::unordered_map<std::string_view, TokenRole> kRoles = [] {
    std::unordered_map<std::string_view, TokenRole> roles;
    for (const auto& [role, words] : std::map<TokenRole, std::string_view>{
             {TokenRole::keyword,
              "if else elif for while do switch case match break continue return yield def fn func fun "
              "function lambda class struct enum new try catch except in not and or is true false True False "
              "None null nullptr this self typedef define template operator sizeof then until repeat where"},
             {TokenRole::type,
              "int long short unsigned signed char bool boolean float double auto void size_t int64_t "
              "uint64_t int32_t ll var let val i32 i64 u32 u64 usize integer longint"},
             {TokenRole::filler,
              "{ } ; : \\ std const constexpr final static inline public private protected mut begin"},
             {TokenRole::starts_import, "import from package using use include pragma"}}) {
      for (const std::string_view word : split(words, ' ')) roles[word] = role;
    }
    return roles;
  }();
  const auto found = kRoles.find(token);
  if (found != kRoles.end()) return found->second;
  return is_identifier(token.substr(0, 1)) || (token.front() & 0x80) != 0 ? TokenRole::name
                                                                          : TokenRole::keyword;
}

// Hashes a word with FNV-1a. std::hash is avoided because its results may differ between builds.
uint64_t hash_of_word(std::string_view word) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : word) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

// A token of a normalised source.
struct Symbol {
  // The hash of the token's normalised text, or zero if the token is a name.
  uint64_t kind = 0;
  // For a name, the number of symbols since the previous use of that name. It is SIZE_MAX for a first use,
  // and for other tokens.
  size_t distance = SIZE_MAX;
  SourceToken token;
};

// Normalises a source: drops imports and filler tokens, and replaces each remaining token by a symbol that
// disguises do not change.
std::vector<Symbol> symbols_of(std::string_view source, const Language& language) {
  std::vector<Symbol> symbols;
  std::unordered_map<std::string_view, size_t> last_use;
  size_t line_end = 0;
  bool in_import = false;
  const std::vector<SourceToken> tokens = plain_tokens(source, language);
  for (size_t at = 0; at < tokens.size(); ++at) {
    const SourceToken& token = tokens[at];
    const TokenRole role = role_of(token.text);
    // At the start of each line, decide whether it is an import. A word such as `from` is only a variable if
    // an operator follows it.
    if (at == 0 || token.offset > line_end) {
      line_end = source.find('\n', token.offset);
      const size_t word = token.text == "#" && at + 1 < tokens.size() ? at + 1 : at;
      in_import = role_of(tokens[word].text) == TokenRole::starts_import && word + 1 < tokens.size() &&
                  !contains("=[.+-", tokens[word + 1].text);
    }
    const bool is_skipped = in_import || role == TokenRole::filler;
    if (token.text == ";") in_import = false;
    if (is_skipped) continue;
    const bool is_name = role == TokenRole::name || role == TokenRole::starts_import;
    const bool is_quote = contains("\"'`", token.text);
    Symbol symbol{.token = token};
    if (role == TokenRole::type) {
      symbol.kind = hash_of_word("int");
    } else if (!is_name) {
      symbol.kind = hash_of_word(is_quote ? "'" : token.text);
    }
    // Consecutive types, as in `long long`, become one symbol, and so do the two quotes of a string, whose
    // contents are already gone.
    if ((role == TokenRole::type || is_quote) && !symbols.empty() && symbols.back().kind == symbol.kind)
      continue;
    if (is_name) {
      const auto [last, is_new] = last_use.try_emplace(token.text, symbols.size());
      if (!is_new) {
        symbol.distance = symbols.size() - last->second;
        last->second = symbols.size();
      }
    }
    symbols.push_back(symbol);
  }
  return symbols;
}

}  // namespace

std::vector<KGramHash> hash_k_grams(std::string_view source, const Language& language) {
  const std::vector<Symbol> symbols = symbols_of(source, language);
  std::vector<KGramHash> k_grams;
  for (size_t start = 0; start + kKGramLength <= symbols.size(); ++start) {
    uint64_t hash = 0;
    // A name that occurs earlier in this k-gram is hashed as the distance to that occurrence, and any other
    // name as zero. The hash thus records which names are equal, but not what they are called.
    for (size_t position = 0; position < kKGramLength; ++position) {
      const Symbol& symbol = symbols[start + position];
      hash = input::combine(hash, symbol.distance <= position ? symbol.distance : symbol.kind);
    }
    const SourceToken& last = symbols[start + kKGramLength - 1].token;
    k_grams.push_back({hash, symbols[start].token.offset, last.offset + last.text.size()});
  }
  return k_grams;
}

std::vector<KGramHash> winnow(const std::vector<KGramHash>& k_grams) {
  std::vector<KGramHash> fingerprints;
  // A source with fewer k-grams than a window still has one window. In a tie the rightmost hash wins, so that
  // neighbouring windows tend to choose the same k-gram.
  for (size_t start = 0; start < k_grams.size() && (start == 0 || start + kWindowSize <= k_grams.size());
       ++start) {
    const KGramHash* smallest = &k_grams[start];
    for (size_t other = start; other < std::min(start + kWindowSize, k_grams.size()); ++other) {
      if (k_grams[other].hash <= smallest->hash) smallest = &k_grams[other];
    }
    if (fingerprints.empty() || fingerprints.back().begin != smallest->begin)
      fingerprints.push_back(*smallest);
  }
  return fingerprints;
}

}  // namespace judge

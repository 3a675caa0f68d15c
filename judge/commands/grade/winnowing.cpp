#include "judge/commands/grade/winnowing.h"

#include <algorithm>
#include <unordered_map>

#include "judge/core/input/random.h"
#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_tokens.h"

namespace judge {
namespace {

constexpr size_t kRunLength = 10;
constexpr size_t kWindow = 3;

enum class Role { name, keyword, type, filler, starts_import };

// For all languages at once: that a word is a keyword in only some of them costs little.
Role role_of(std::string_view token) {
  static const std::unordered_map<std::string_view, Role> kRoles = [] {
    std::unordered_map<std::string_view, Role> roles;
    for (const auto& [role, words] : std::map<Role, std::string_view>{
             {Role::keyword,
              "if else elif for while do switch case match break continue return yield def fn func fun "
              "function lambda class struct enum new try catch except in not and or is true false True False "
              "None null nullptr this self typedef define template operator sizeof then until repeat where"},
             {Role::type,
              "int long short unsigned signed char bool boolean float double auto void size_t int64_t "
              "uint64_t int32_t ll var let val i32 i64 u32 u64 usize integer longint"},
             {Role::filler,
              "{ } ; : \\ std const constexpr final static inline public private protected mut begin"},
             {Role::starts_import, "import from package using use include pragma"}}) {
      for (const std::string_view word : split(words, ' ')) roles[word] = role;
    }
    return roles;
  }();
  const auto found = kRoles.find(token);
  if (found != kRoles.end()) return found->second;
  return is_identifier(token.substr(0, 1)) || (token.front() & 0x80) != 0 ? Role::name : Role::keyword;
}

// FNV-1a, as std::hash may differ between builds.
uint64_t hash_of_word(std::string_view word) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : word) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

struct Symbol {
  uint64_t kind = 0;           // zero for a name
  size_t distance = SIZE_MAX;  // of a name, back to its last use
  SourceToken token;
};

std::vector<Symbol> symbols_of(std::string_view source, const Language& language) {
  std::vector<Symbol> symbols;
  std::unordered_map<std::string_view, size_t> last_use;
  size_t line_end = 0;
  bool in_import = false;
  const std::vector<SourceToken> tokens = plain_tokens(source, language);
  for (size_t at = 0; at < tokens.size(); ++at) {
    const SourceToken& token = tokens[at];
    const Role role = role_of(token.text);
    if (at == 0 || token.offset > line_end) {
      line_end = source.find('\n', token.offset);
      const size_t word = token.text == "#" && at + 1 < tokens.size() ? at + 1 : at;
      in_import = role_of(tokens[word].text) == Role::starts_import && word + 1 < tokens.size() &&
                  !contains("=[.+-", tokens[word + 1].text);
    }
    const bool is_skipped = in_import || role == Role::filler;
    in_import &= token.text != ";";
    if (is_skipped) continue;
    const bool is_name = role == Role::name || role == Role::starts_import;
    const bool is_quote = contains("\"'`", token.text);
    Symbol symbol{is_name ? 0
                          : hash_of_word(role == Role::type ? "int"
                                         : is_quote         ? "'"
                                                            : token.text),
                  SIZE_MAX, token};
    // "long long" is one type, and a string one token.
    if ((role == Role::type || is_quote) && !symbols.empty() && symbols.back().kind == symbol.kind) continue;
    if (is_name) {
      const auto [last, is_new] = last_use.try_emplace(token.text, symbols.size());
      if (!is_new) symbol.distance = symbols.size() - std::exchange(last->second, symbols.size());
    }
    symbols.push_back(symbol);
  }
  return symbols;
}

}  // namespace

std::vector<KGramHash> hash_k_grams(std::string_view source, const Language& language) {
  const std::vector<Symbol> symbols = symbols_of(source, language);
  std::vector<KGramHash> runs;
  for (size_t start = 0; start + kRunLength <= symbols.size(); ++start) {
    uint64_t hash = 0;
    // A name counts only by which others in the run are the same, so that a[i] = a[j] differs from a[i] =
    // b[i].
    for (size_t place = 0; place < kRunLength; ++place) {
      const Symbol& symbol = symbols[start + place];
      hash = input::combine(hash, symbol.distance <= place ? symbol.distance : symbol.kind);
    }
    const SourceToken& last = symbols[start + kRunLength - 1].token;
    runs.push_back({hash, symbols[start].token.offset, last.offset + last.text.size()});
  }
  return runs;
}

std::vector<KGramHash> winnow(const std::vector<KGramHash>& runs) {
  std::vector<KGramHash> chosen;
  for (size_t start = 0; start < runs.size() && (start == 0 || start + kWindow <= runs.size()); ++start) {
    const KGramHash* least = &runs[start];
    for (size_t other = start; other < std::min(start + kWindow, runs.size()); ++other) {
      if (runs[other].hash <= least->hash) least = &runs[other];
    }
    if (chosen.empty() || chosen.back().begin != least->begin) chosen.push_back(*least);
  }
  return chosen;
}

}  // namespace judge

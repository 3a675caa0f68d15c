#include "judge/service/store/entry_point.h"

#include <algorithm>
#include <array>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

// The tokens of a Java or Kotlin source, for finding the package and the classes that it declares.
class JvmSource {
 public:
  JvmSource(std::string_view text, Syntax syntax)
      : code_(blank_comments_and_literals(decode_text(text), syntax)), tokens_(tokens_of(code_)) {}

  [[nodiscard]] std::string package() const {
    auto token = std::ranges::find(tokens_, "package");
    if (tokens_.end() - token < 2) return "";
    ++token;
    std::string name(*token);
    for (; tokens_.end() - token > 2 && token[1] == "."; token += 2) name += "." + std::string(token[2]);
    return name;
  }

  // Returns the fully qualified name of the class that the entry point names, or an empty string if this
  // source does not declare the class. The entry point may omit the package.
  [[nodiscard]] std::string class_named(const std::string& entry_point) const {
    const std::string class_name = without_package(entry_point);
    const std::string outermost = class_name.substr(0, class_name.find('$'));
    const bool is_declared =
        std::ranges::any_of(std::array{"class", "object", "enum", "interface", "record"},
                            [&](const char* keyword) { return count(keyword, outermost) > 0; });
    if (!is_declared) return "";
    return package().empty() ? class_name : package() + "." + class_name;
  }

  // Returns the entry point without this source's package prefix.
  [[nodiscard]] std::string without_package(const std::string& entry_point) const {
    const std::string prefix = package() + ".";
    return entry_point.starts_with(prefix) ? entry_point.substr(prefix.size()) : entry_point;
  }

  // Returns how many times the token `first` is directly followed by the token `second`.
  [[nodiscard]] size_t count(std::string_view first, std::string_view second) const {
    size_t found = 0;
    for (size_t index = 1; index < tokens_.size(); ++index) {
      if (tokens_[index - 1] == first && tokens_[index] == second) ++found;
    }
    return found;
  }

 private:
  std::string code_;
  std::vector<std::string_view> tokens_;
};

}  // namespace

bool holds_entry_point(const Language& language, const fs::path& name, std::string_view text,
                       const std::string& entry_point) {
  if (entry_point.empty() || !language.matches_extension(name)) return false;
  const fs::path entry = fs::path(entry_point).lexically_normal();
  const std::string module = replace_all(fs::path(name).replace_extension().native(), "/", ".");
  if (name == entry || name.filename() == entry || name.stem() == entry || module == entry_point) return true;
  if (language.syntax != Syntax::java && language.syntax != Syntax::kotlin) return false;
  const JvmSource source(text, language.syntax);
  // Kotlin puts the functions of a.kt into a class AKt.
  return !source.class_named(entry_point).empty() ||
         (language.syntax == Syntax::kotlin &&
          lower_case(source.without_package(entry_point)) == lower_case(name.stem().native()) + "kt");
}

void start_named_class(const std::string& entry_point, Sources& sources) {
  if (sources.language->syntax != Syntax::java || entry_point.empty() || sources.signature) return;
  const JvmSource started(sources.files.at(sources.source), Syntax::java);
  const std::string name = started.class_named(entry_point);
  if (!name.empty() && started.count("void", "main") > 1) sources.main = name;
}

}  // namespace judge

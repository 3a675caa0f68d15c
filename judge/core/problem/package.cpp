#include "judge/core/problem/package.h"

#include "judge/core/input/description.h"
#include "judge/core/support/error.h"

namespace judge {

std::string TestFile::contents() const { return text ? *text : read_file(path, input::kMaxInputSize); }

void Package::require_inside(const fs::path& path) const {
  if (!contains(path)) throw UserError({path}, "this leads out of the package");
}

std::string Package::with_constants(std::string text) const {
  constexpr size_t kMaxNameLength = 200;
  constexpr Size kMaxGrowth = mib(1);
  if (constants.empty()) return text;
  std::string result;
  std::string_view rest = text;
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::string_view inner = rest.substr(open + 2, kMaxNameLength);
    const size_t close = inner.find("}}");
    const auto found = close == std::string_view::npos ? constants.end()
                                                       : constants.find(std::string(inner.substr(0, close)));
    result.append(rest.substr(0, open));
    if (found != constants.end()) {
      result.append(found->second);
      rest.remove_prefix(open + std::string_view("{{}}").size() + close);
    } else {
      // Only the first brace is copied, because the second may start a constant, as in {{{NAME}}}.
      result.push_back('{');
      rest.remove_prefix(open + 1);
    }
    if (result.size() > text.size() + kMaxGrowth.bytes)
      throw UserError({shortest_path(root)},
                      "the package's constants make a file grow by more than " + to_text(kMaxGrowth));
  }
  return result.append(rest);
}

}  // namespace judge

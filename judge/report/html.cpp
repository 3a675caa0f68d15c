#include "judge/report/html.h"

#include "judge/support/error.h"
#include "judge/support/hash.h"
#include "judge/support/places.h"
#include "judge/support/unicode.h"

namespace judge {

std::string html_text(std::string_view text) {
  std::string markup;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': markup += "&amp;"; break;
      case '<': markup += "&lt;"; break;
      case '>': markup += "&gt;"; break;
      case '"': markup += "&quot;"; break;
      case '\'': markup += "&#39;"; break;
      default: markup += c;
    }
  }
  return markup;
}

std::string page_file(const std::string& name) {
  try {
    return read_file(share_folder() / "pages" / name, mib(1));
  } catch (const UserError& error) {
    throw JudgeError(error.what());
  }
}

std::string fill(std::string_view page, const std::map<std::string_view, std::string_view>& markup) {
  std::string filled;
  for (size_t open = page.find("{{"); open != std::string_view::npos; open = page.find("{{")) {
    const size_t close = page.find("}}", open);
    filled.append(page.substr(0, open)).append(markup.at(page.substr(open + 2, close - open - 2)));
    page.remove_prefix(close + 2);
  }
  return filled.append(page);
}

std::string content_policy(std::string_view script) {
  return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'; img-src data:; "
         "font-src data:" +
         (script.empty() ? "" : "; script-src 'sha256-" + sha256_of(script) + "'");
}

}  // namespace judge

// Styles, scripts and fonts. Those of KaTeX and CodeMirror come from the distribution.

#include "judge/commands/serve/request_context.h"
#include "judge/render/html/page.h"

namespace judge::serve {
namespace {

// Each is made of these files, one after another.
std::map<std::string, std::vector<fs::path>> list_assets() {
  const fs::path katex = JUDGE_KATEX_FOLDER;
  const fs::path editor = JUDGE_CODEMIRROR_FOLDER;
  std::map<std::string, std::vector<fs::path>> assets{
      {"site.css", {asset_path("style.css"), asset_path("site.css")}},
      {"site.js", {asset_path("site.js")}},
      {"editor.js", {asset_path("editor.js")}},
      {"statement.js", {asset_path("statement.js")}},
      {"katex.js", {katex / "katex.min.js"}},
      {"katex.css", {katex / "katex.min.css"}},
      {"codemirror.css", {editor / "lib/codemirror.css"}}};
  for (const char* part :
       {"lib/codemirror", "addon/edit/matchbrackets", "addon/mode/simple", "mode/clike/clike",
        "mode/python/python", "mode/javascript/javascript", "mode/rust/rust", "mode/go/go",
        "mode/pascal/pascal", "mode/haskell/haskell", "mode/ruby/ruby"})
    assets["codemirror.js"].push_back(editor / (std::string(part) + ".js"));
  for (const std::string& font : visible_names(katex / "fonts")) {
    if (font.ends_with(".woff2")) assets["fonts/" + font] = {katex / "fonts" / font};
  }
  return assets;
}

Response asset(const RequestContext& context) {
  static const auto kAssets = list_assets();
  const auto found = kAssets.find(context.request.path.substr(std::string_view("/static/").size()));
  if (found == kAssets.end()) not_found();
  const std::string& name = found->first;
  const Blob bytes = context.site.cache.get(name, 0, [&] {
    std::string joined;
    for (const fs::path& file : found->second) {
      if (!entry_exists(file))
        throw JudgeError(file.native() + " is missing; install libjs-katex and libjs-codemirror");
      joined += read_file(file, mib(8));
    }
    return joined;
  });
  return {.type = name.ends_with(".css")  ? "text/css; charset=utf-8"
                  : name.ends_with(".js") ? "text/javascript; charset=utf-8"
                                          : "font/woff2",
          .body = bytes,
          .headers = {{"Cache-Control", "max-age=3600"}}};
}

}  // namespace

Routes asset_routes() {
  return {{"GET", "/static/{}", Access::anyone, asset}, {"GET", "/static/fonts/{}", Access::anyone, asset}};
}

}  // namespace judge::serve

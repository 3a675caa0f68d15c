
#include <fmt/core.h>
#include <md4c-html.h>

#include <functional>

#include "judge/report/html.h"
#include "judge/report/statement.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"

namespace judge {
namespace {

std::string markdown_html(const std::string& markdown) {
  std::string html;
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* to) {
    static_cast<std::string*>(to)->append(text, size);
  };
  if (md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html,
              MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH, 0) != 0)
    throw JudgeError("the statement could not be rendered");
  return html;
}

// Replaces what stands between each `open` and the next `close`.
std::string rewrite_between(std::string_view text, std::string_view open, char close,
                            const std::function<std::string(std::string_view)>& rewrite) {
  std::string result;
  for (size_t at = text.find(open); at != std::string_view::npos; at = text.find(open)) {
    const size_t start = at + open.size();
    const size_t end = std::min(text.find(close, start), text.size());
    result.append(text.substr(0, start)).append(rewrite(text.substr(start, end - start)));
    text.remove_prefix(end);
  }
  return result.append(text);
}

// A picture in the problem's folder, as a data URL. Any other stays as it is, and is not loaded.
std::string embedded_picture(const Problem& problem, std::string_view address, size_t& room) {
  static const std::map<std::string, std::string_view> kTypes{{".png", "png"},     {".jpg", "jpeg"},
                                                              {".jpeg", "jpeg"},   {".gif", "gif"},
                                                              {".svg", "svg+xml"}, {".webp", "webp"}};
  const fs::path name = replace_all(address, "%20", " ");
  const auto type = kTypes.find(lower_case(name.extension().native()));
  for (const char* folder : {".", "statement", "problem_statement"}) {
    const fs::path file = real_path(problem.folder() / folder / name);
    if (type == kTypes.end() || !is_within(file, problem.folder()) || !is_there(file)) continue;
    const std::string bytes = read_file(file, mib(8));
    if (bytes.size() > room)
      throw UserError({problem.file}, "the statement's pictures pass the limit of 32 MiB");
    room -= bytes.size();
    return fmt::format("data:image/{};base64,{}", type->second, base64_of(bytes));
  }
  return std::string(address);
}

std::string katex_file(const fs::path& name) {
  const fs::path file = JUDGE_KATEX_FOLDER / name;
  if (!is_there(file))
    throw UserError({file}, "math needs KaTeX, which is not here; install the package libjs-katex");
  return read_file(file, mib(8));
}

// Each font comes in several formats, of which every browser takes the first.
std::string katex_style() {
  return rewrite_between(katex_file("katex.min.css"), "url(", ')', [](std::string_view address) {
    return address.ends_with(".woff2") ? "data:font/woff2;base64," + base64_of(katex_file(address))
                                       : "data:,";
  });
}

}  // namespace

std::string statement_html(const Problem& problem) {
  size_t room = mib(32).bytes;
  const std::string body =
      rewrite_between(markdown_html(render_statement(problem)), "<img src=\"", '"',
                      [&](std::string_view address) { return embedded_picture(problem, address, room); });
  const bool has_math = contains(body, "<x-equation");
  const std::string script = has_math ? katex_file("katex.min.js") + "\n" + page_file("statement.js") : "";
  return fill(page_file("statement.html"),
              {{"policy", content_policy(script)},
               {"style", page_file("style.css") + (has_math ? katex_style() : "")},
               {"title", html_text(problem.title)},
               {"body", body},
               {"script", script}});
}

}  // namespace judge

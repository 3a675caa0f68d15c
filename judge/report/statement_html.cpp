
#include <fmt/core.h>
#include <md4c-html.h>

#include <charconv>
#include <functional>

#include "judge/report/html.h"
#include "judge/report/statement.h"
#include "judge/statement/pictures.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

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

// As a data URL. One that is not found stays as it is, and is not loaded.
std::string embedded_picture(Pictures& pictures, std::string_view escaped) {
  std::string address;
  for (size_t at = 0; at < escaped.size(); ++at) {
    unsigned char byte = 0;
    const bool is_code =
        escaped[at] == '%' && at + 2 < escaped.size() &&
        std::from_chars(&escaped[at + 1], &escaped[at + 1] + 2, byte, 16).ptr == &escaped[at + 1] + 2;
    address += is_code ? static_cast<char>(byte) : escaped[at];
    at += is_code ? 2 : 0;
  }
  const Picture* picture = pictures.find(replace_all(replace_all(address, "&amp;", "&"), "&#x27;", "'"));
  if (picture == nullptr) return std::string(escaped);
  const std::string type = fs::path(picture->name).extension().native().substr(1);
  return fmt::format("data:image/{};base64,{}",
                     type == "jpg"   ? "jpeg"
                     : type == "svg" ? "svg+xml"
                                     : type,
                     base64_of(picture->bytes));
}

std::string examples_html(const std::vector<WrittenTest>& examples) {
  const auto sample = [](std::string_view heading, const std::string& text) {
    return fmt::format(
        "<div class=\"sample\"><h4>{0} <button aria-label=\"Copy the "
        "{1}\">Copy</button></h4><pre>\n{2}</pre></div>",
        heading, lower_case(heading), html_text(text));
  };
  std::string markup;
  for (size_t number = 1; const WrittenTest& example : examples) {
    markup +=
        fmt::format("<h2>Example {}</h2>\n<div class=\"excerpts\">{}{}</div>\n", number++,
                    sample("Input", example.input), example.output ? sample("Output", *example.output) : "");
    markup += markdown_html(printable(example.note));
  }
  return markup;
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

std::string statement_markup(const Problem& problem, const Notify& notify) {
  const Statement statement = statement_of(problem);
  const std::string markup =
      fmt::format("<h1>{}</h1>\n<p>{}</p>\n{}{}{}", html_text(problem.title), statement.limits,
                  markdown_html(printable(statement.opening)), examples_html(statement.examples),
                  markdown_html(printable(statement.closing)));
  Pictures pictures(problem);
  std::string body = rewrite_between(markup, "<img src=\"", '"', [&](std::string_view address) {
    return embedded_picture(pictures, address);
  });
  for (const std::string& notice : pictures.notices) notify(notice);
  return body;
}

std::string statement_page(const std::string& title, const std::string& markup) {
  const bool has_math = contains(markup, "<x-equation");
  const std::string script = (has_math ? katex_file("katex.min.js") + "\n" : "") + page_file("statement.js");
  return fill(page_file("statement.html"),
              {{"policy", content_policy(script)},
               {"style", page_file("style.css") + (has_math ? katex_style() : "")},
               {"title", html_text(title)},
               {"body", markup},
               {"script", script}});
}

}  // namespace judge

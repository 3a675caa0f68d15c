#include "judge/exchange/exported_parts.h"

#include <md4c.h>

#include <map>
#include <utility>

#include "judge/support/error.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

// What goes before and after a block or a span.
using Wrapping = std::pair<std::string, std::string>;

class Renderer {
 public:
  std::string latex;

  void block(MD_BLOCKTYPE type, const void* detail, bool entering) {
    const Wrapping wrapping = wrapping_of(type, detail);
    if (type == MD_BLOCK_CODE) in_code_block_ = entering;
    if (type == MD_BLOCK_TR) row_is_empty_ = true;
    if (entering && (type == MD_BLOCK_TH || type == MD_BLOCK_TD) && !std::exchange(row_is_empty_, false))
      latex += " & ";
    if (entering && (type == MD_BLOCK_UL || type == MD_BLOCK_OL))
      latex = with_final_newline(std::move(latex));
    latex += entering ? wrapping.first : wrapping.second;
  }

  void span(MD_SPANTYPE type, bool entering) {
    static const std::map<MD_SPANTYPE, Wrapping> kSpans{{MD_SPAN_EM, {"\\emph{", "}"}},
                                                        {MD_SPAN_STRONG, {"\\textbf{", "}"}},
                                                        {MD_SPAN_CODE, {"\\texttt{", "}"}},
                                                        {MD_SPAN_LATEXMATH, {"$", "$"}},
                                                        {MD_SPAN_LATEXMATH_DISPLAY, {"\\[", "\\]"}}};
    if (const auto found = kSpans.find(type); found != kSpans.end())
      latex += entering ? found->second.first : found->second.second;
  }

  void text(MD_TEXTTYPE type, std::string_view text) {
    static const std::map<std::string_view, std::string_view> kEntities{
        {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}, {"&nbsp;", " "}};
    if (type == MD_TEXT_ENTITY && kEntities.contains(text)) text = kEntities.at(text);
    latex += type == MD_TEXT_LATEXMATH ? std::string(text)
             : type == MD_TEXT_BR      ? "\\\\{}\n"
             : in_code_block_          ? replace_all(text, "\\end{verbatim}", "\\end {verbatim}")
                                       : latex_text(text);
  }

 private:
  static Wrapping wrapping_of(MD_BLOCKTYPE type, const void* detail) {
    switch (type) {
      case MD_BLOCK_P: return {"", "\n\n"};
      case MD_BLOCK_H:
        return {static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level > 2 ? "\\subsection*{" : "\\section*{",
                "}\n\n"};
      case MD_BLOCK_UL: return {"\\begin{itemize}\n", "\\end{itemize}\n\n"};
      case MD_BLOCK_OL: return {"\\begin{enumerate}\n", "\\end{enumerate}\n\n"};
      case MD_BLOCK_LI: return {"\\item{} ", "\n"};
      case MD_BLOCK_QUOTE: return {"\\begin{quote}\n", "\\end{quote}\n\n"};
      case MD_BLOCK_CODE: return {"\\begin{verbatim}\n", "\\end{verbatim}\n\n"};
      case MD_BLOCK_TABLE:
        return {"\\begin{tabular}{" +
                    std::string(static_cast<const MD_BLOCK_TABLE_DETAIL*>(detail)->col_count, 'l') + "}\n",
                "\\end{tabular}\n\n"};
      case MD_BLOCK_THEAD: return {"", "\\hline\n"};
      case MD_BLOCK_TR: return {"{}", " \\\\\n"};
      default: return {};
    }
  }

  bool in_code_block_ = false;
  bool row_is_empty_ = true;
};

Renderer& renderer(void* pointer) { return *static_cast<Renderer*>(pointer); }

template <bool kEntering>
int on_block(MD_BLOCKTYPE type, void* detail, void* self) {
  renderer(self).block(type, detail, kEntering);
  return 0;
}

template <bool kEntering>
int on_span(MD_SPANTYPE type, void* /*detail*/, void* self) {
  renderer(self).span(type, kEntering);
  return 0;
}

int on_text(MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
  renderer(self).text(type, {text, size});
  return 0;
}

}  // namespace

std::string latex_text(std::string_view text) {
  static const std::map<char, std::string_view> kNamed{
      {'\\', "\\textbackslash{}"}, {'^', "\\textasciicircum{}"}, {'~', "\\textasciitilde{}"},
      {'<', "\\textless{}"},       {'>', "\\textgreater{}"},     {'|', "\\textbar{}"}};
  std::string escaped;
  for (const char c : printable(text)) {
    kNamed.contains(c) ? escaped.append(kNamed.at(c))
                       : escaped.append(contains("#$%&_{}", {&c, 1}) ? "\\" : "").append(1, c);
  }
  for (const auto& [from, to] :
       {std::pair("≤", "$\\le$"), {"≥", "$\\ge$"}, {"≠", "$\\ne$"}, {"×", "$\\times$"}, {"−", "$-$"}})
    escaped = replace_all(escaped, from, to);
  return escaped;
}

std::string latex_from_markdown(std::string_view markdown) {
  const MD_PARSER parser{0,
                         MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOHTML,
                         on_block<true>,
                         on_block<false>,
                         on_span<true>,
                         on_span<false>,
                         on_text,
                         nullptr,
                         nullptr};
  Renderer result;
  // md4c 0.4.8 looks one byte past the end for a link's closing bracket.
  const std::string terminated(markdown);
  if (md_parse(terminated.c_str(), static_cast<MD_SIZE>(terminated.size()), &parser, &result) != 0)
    throw JudgeError("the statement's Markdown cannot be read");
  return std::move(result.latex);
}

}  // namespace judge

#include "judge/statement/latex.h"

#include <md4c.h>

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "judge/core/support/error.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/statement/markdown.h"

namespace judge {
namespace {

// What goes before and after a block or a span.
using Wrapping = std::pair<std::string, std::string>;

constexpr double kPixelsInALine = 640;

// As a share of the line. A PNG is set at its own size, unless that is too wide.
double width_of(const Picture& picture) {
  if (!picture.bytes.starts_with("\x89PNG") || picture.bytes.size() < 24) return 0.6;
  double pixels = 0;
  for (const char byte : picture.bytes.substr(16, 4))
    pixels = 256 * pixels + static_cast<unsigned char>(byte);
  return std::clamp(pixels / picture.zoom / kPixelsInALine, 0.02, 0.9);
}

std::string latex_length(const PictureLayout::Length& length) {
  constexpr double kPointsInAPixel = 0.75;
  return length.is_share ? fmt::format("{:.3f}\\textwidth", length.value)
                         : fmt::format("{:.1f}pt", length.value * kPointsInAPixel);
}

std::string graphics_of(const Picture& picture, const PictureLayout& layout) {
  if (layout.width || layout.height) {
    return fmt::format("\\includegraphics[width={},height={},keepaspectratio]{{{}}}",
                       latex_length(layout.width.value_or(PictureLayout::Length{1, true})),
                       layout.height ? latex_length(*layout.height) : "0.8\\textheight", picture.name);
  }
  if (layout.scale || picture.name.ends_with(".pdf")) {
    // At its own size, unless that is too wide.
    return fmt::format(
        "\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{\\includegraphics[scale="
        "{:.3f}]{{{}}}}}",
        layout.scale.value_or(1) / picture.zoom, picture.name);
  }
  return fmt::format(
      "\\includegraphics[width={:.2f}\\textwidth,height=0.4\\textheight,keepaspectratio]{{{}}}",
      width_of(picture), picture.name);
}

struct Column {
  MD_ALIGN alignment = MD_ALIGN_DEFAULT;
  size_t longest = 0;
};

// The long columns of a wide table share what the short ones leave.
std::string column_formats(const std::vector<Column>& columns) {
  constexpr double kLineWidth = 85;
  constexpr size_t kShort = 20;
  double left = kLineWidth;
  double wanted = 0;
  for (const Column& column : columns) {
    left -= 3 + static_cast<double>(column.longest <= kShort ? column.longest : 0);
    wanted += static_cast<double>(column.longest > kShort ? column.longest : 0);
  }
  std::string formats;
  for (const Column& column : columns) {
    const double share = std::max(0.1, left / kLineWidth * static_cast<double>(column.longest) / wanted);
    formats += column.longest > kShort && wanted > left ? fmt::format("p{{{:.2f}\\textwidth}}", share)
               : column.alignment == MD_ALIGN_RIGHT     ? "r"
               : column.alignment == MD_ALIGN_CENTER    ? "c"
                                                        : "l";
  }
  return formats;
}

class Renderer {
 public:
  explicit Renderer(Pictures* pictures) : pictures_(pictures) {}

  std::string latex;
  std::exception_ptr failure;  // which cannot pass through the parser

  void block(MD_BLOCKTYPE type, const void* detail, bool entering) {
    place_picture({});
    if (type == MD_BLOCK_P && !entering) end_paragraph();
    paragraph_ = {.start = type == MD_BLOCK_P && entering ? latex.size() : std::string::npos};
    const Wrapping wrapping = wrapping_of(type, detail);
    if (type == MD_BLOCK_CODE) in_code_block_ = entering;
    if (type == MD_BLOCK_CODE && !entering)
      latex += folded_lines(replace_all(std::exchange(code_, ""), "\\end{verbatim}", "\\end {verbatim}"),
                            "\n    ");
    if (type == MD_BLOCK_TR) cells_ = 0;
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
      cell(*static_cast<const MD_BLOCK_TD_DETAIL*>(detail), entering);
    if (type == MD_BLOCK_TABLE && !entering)
      latex.insert(formats_at_, column_formats(std::exchange(columns_, {})));
    if (entering && (type == MD_BLOCK_UL || type == MD_BLOCK_OL))
      latex = with_final_newline(std::move(latex));
    latex += entering ? wrapping.first : wrapping.second;
    if (type == MD_BLOCK_TABLE && entering) formats_at_ = latex.rfind('}');
  }

  void span(MD_SPANTYPE type, const void* detail, bool entering) {
    if (in_picture_ == 0) place_picture({});
    if (type == MD_SPAN_IMG) return picture(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src, entering);
    if (in_picture_ > 0) return;
    paragraph_.has_text = true;
    if (const auto* link = static_cast<const MD_SPAN_A_DETAIL*>(detail); type == MD_SPAN_A && !entering) {
      const std::string address = latex_text({link->href.text, link->href.size});
      // A picture's credit would be mostly addresses.
      if (!latex.ends_with(address) && !address.starts_with("\\#") && !paragraph_.is_caption)
        latex += " (\\texttt{" + address + "})";
    }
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
        {"&lt;", "<"},    {"&gt;", ">"},    {"&amp;", "&"},   {"&quot;", "\""}, {"&nbsp;", " "},
        {"&le;", "≤"},    {"&ge;", "≥"},    {"&ne;", "≠"},    {"&times;", "×"}, {"&minus;", "−"},
        {"&ndash;", "–"}, {"&mdash;", "—"}, {"&hellip;", "…"}};
    if (in_picture_ > 0) return;
    if (std::exchange(follows_picture_, false)) place_picture(take_picture_layout(text));
    paragraph_.has_text |= !trim(text).empty();
    if (in_code_block_) return void(code_ += text);
    if (type == MD_TEXT_ENTITY && kEntities.contains(text)) text = kEntities.at(text);
    latex += type == MD_TEXT_LATEXMATH ? portable_math(text)
             : type == MD_TEXT_BR      ? "\\\\{}\n"

                                  : latex_text(text);
  }

 private:
  // KaTeX and MathJax have these, and LaTeX does not.
  static std::string portable_math(std::string_view math) {
    static const std::map<std::string_view, std::string_view> kSymbols{
        {"\\lt", "<"},          {"\\gt", ">"},  {"\\N", "\\mathbb{N}"}, {"\\Z", "\\mathbb{Z}"},
        {"\\R", "\\mathbb{R}"}, {"≤", "\\le "}, {"≥", "\\ge "},         {"≠", "\\ne "},
        {"×", "\\times "},      {"−", "-"},     {"…", "\\ldots "},      {"·", "\\cdot "}};
    std::string portable;
    while (!math.empty()) {
      size_t length = 1;
      if (math[0] == '\\')
        length =
            std::min(math.size(),
                     std::max<size_t>(
                         2, static_cast<size_t>(std::find_if_not(math.begin() + 1, math.end(), is_letter) -
                                                math.begin())));
      while (length < math.size() && (math[length] & 0xC0) == 0x80) ++length;
      const auto found = kSymbols.find(math.substr(0, length));
      portable += found != kSymbols.end() ? found->second : math.substr(0, length);
      math.remove_prefix(length);
    }
    return portable;
  }

  void cell(const MD_BLOCK_TD_DETAIL& detail, bool entering) {
    if (entering && cells_++ > 0) latex += " & ";
    columns_.resize(std::max(columns_.size(), cells_));
    Column& column = columns_[cells_ - 1];
    column = entering ? Column{detail.align, column.longest}
                      : Column{column.alignment, std::max(column.longest, latex.size() - cell_at_)};
    cell_at_ = latex.size();
  }

  void picture(const MD_ATTRIBUTE& address, bool entering) try {
    if (in_picture_ > 0) {
      in_picture_ += entering ? 1 : -1;
    } else if (entering && pictures_ != nullptr) {
      unplaced_ = pictures_->find({address.text, address.size});
      in_picture_ = unplaced_ != nullptr ? 1 : 0;
    }
    follows_picture_ = !entering && in_picture_ == 0;
  } catch (...) {
    failure = std::current_exception();
  }

  void place_picture(const PictureLayout& layout) {
    follows_picture_ = false;
    const Picture* picture = std::exchange(unplaced_, nullptr);
    if (picture == nullptr) return;
    if (layout.is_illustration && paragraph_.start == latex.size()) {
      const double share = layout.width->value / (layout.width->is_share ? 1 : kPixelsInALine);
      latex += fmt::format("\\illustration{{{:.3f}}}{{{}}}{{", std::min(share, 1.0), picture->name);
      paragraph_.is_caption = true;
      return;
    }
    latex += graphics_of(*picture, layout);
    paragraph_.has_picture = true;
  }

  // One with nothing but pictures is centred.
  void end_paragraph() {
    if (paragraph_.is_caption) {
      latex += "}";
    } else if (paragraph_.has_picture && !paragraph_.has_text) {
      latex.insert(paragraph_.start, "\\begin{center}\n");
      latex += "\n\\end{center}";
    }
  }

  static Wrapping wrapping_of(MD_BLOCKTYPE type, const void* detail) {
    switch (type) {
      case MD_BLOCK_P: return {"", "\n\n"};
      case MD_BLOCK_H:
        return {static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level > 2 ? "\\subsection*{" : "\\section*{",
                "}\n\n"};
      case MD_BLOCK_UL: return {"\\begin{itemize}\n", "\\end{itemize}\n\n"};
      case MD_BLOCK_OL:
        return {static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start == 1
                    ? "\\begin{enumerate}\n"
                    : fmt::format("\\begin{{enumerate}}\\setcounter{{enumi}}{{{}}}\n",
                                  int64_t{static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start} - 1),
                "\\end{enumerate}\n\n"};
      case MD_BLOCK_LI: return {"\\item{} ", "\n"};
      case MD_BLOCK_QUOTE: return {"\\begin{quote}\n", "\\end{quote}\n\n"};
      case MD_BLOCK_CODE: return {"\\begin{verbatim}\n", "\\end{verbatim}\n\n"};
      case MD_BLOCK_TABLE:
        return {"\\begin{center}\n\\begin{tabular}{}\n\\hline\n",
                "\\hline\n\\end{tabular}\n\\end{center}\n\n"};
      case MD_BLOCK_THEAD: return {"", "\\hline\n"};
      case MD_BLOCK_TR: return {"{}", " \\\\\n"};
      default: return {};
    }
  }

  bool in_code_block_ = false;
  std::string code_;
  struct Paragraph {
    size_t start = std::string::npos;  // in `latex`; npos outside a paragraph
    bool has_picture = false;
    bool has_text = false;
    bool is_caption = false;  // of the illustration that it starts with
  };
  Paragraph paragraph_;
  Pictures* pictures_;
  const Picture* unplaced_ = nullptr;  // it waits for the text after it, which may give its layout
  bool follows_picture_ = false;
  int in_picture_ = 0;  // whose description is left out
  // Of a table.
  std::vector<Column> columns_;
  size_t formats_at_ = 0;
  size_t cells_ = 0;  // of its row
  size_t cell_at_ = 0;
};

Renderer& renderer(void* pointer) { return *static_cast<Renderer*>(pointer); }

template <bool kEntering>
int on_block(MD_BLOCKTYPE type, void* detail, void* self) {
  renderer(self).block(type, detail, kEntering);
  return 0;
}

template <bool kEntering>
int on_span(MD_SPANTYPE type, void* detail, void* self) {
  renderer(self).span(type, detail, kEntering);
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

std::string folded_lines(std::string_view text, std::string_view joint, size_t width) {
  std::string lines;
  for (std::string_view line : split_lines(text)) {
    while (line.size() > width) {
      size_t end = line.rfind(' ', width - 2) + 1;
      for (end = end > 0 ? end : width - 2; end > 1 && (line[end] & 0xC0) == 0x80;) --end;
      lines.append(line.substr(0, end)).append(joint);
      line.remove_prefix(end);
    }
    lines.append(line).push_back('\n');
  }
  return lines;
}

std::string latex_from_markdown(std::string_view markdown, Pictures* pictures) {
  const MD_PARSER parser{0,
                         MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOHTML,
                         on_block<true>,
                         on_block<false>,
                         on_span<true>,
                         on_span<false>,
                         on_text,
                         nullptr,
                         nullptr};
  Renderer result(pictures);
  // md4c 0.4.8 looks one byte past the end for a link's closing bracket.
  const std::string terminated = with_literal_dollars_escaped(markdown);
  if (md_parse(terminated.c_str(), static_cast<MD_SIZE>(terminated.size()), &parser, &result) != 0)
    throw JudgeError("the statement's Markdown cannot be read");
  if (result.failure) std::rethrow_exception(result.failure);
  return std::move(result.latex);
}

}  // namespace judge

// Converts Markdown to LaTeX. The parser md4c reports the start and the end of each block and span, and the
// text between them, and Renderer appends the LaTeX for each of these events. Two things need information
// that comes later: a table's column formats are inserted when the table ends, and a picture is held back
// until we have seen whether a layout such as {width=30%} follows it.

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

// The LaTeX that goes before and after a block or a span.
using Wrapping = std::pair<std::string, std::string>;

constexpr double kPixelsPerLine = 640;

// Returns a picture's default width, as a fraction of the line. A PNG keeps its natural size, unless that is
// too wide. Bytes 16 to 19 of a PNG file hold its width in pixels.
double width_of(const Picture& picture) {
  if (!picture.bytes.starts_with("\x89PNG") || picture.bytes.size() < 24) return 0.6;
  double pixels = 0;
  for (const char byte : picture.bytes.substr(16, 4))
    pixels = 256 * pixels + static_cast<unsigned char>(byte);
  return std::clamp(pixels / picture.zoom / kPixelsPerLine, 0.02, 0.9);
}

std::string latex_length(const PictureLayout::Length& length) {
  constexpr double kPointsPerPixel = 0.75;
  return length.is_share ? fmt::format("{:.3f}\\textwidth", length.value)
                         : fmt::format("{:.1f}pt", length.value * kPointsPerPixel);
}

std::string graphics_of(const Picture& picture, const PictureLayout& layout) {
  if (layout.width || layout.height) {
    return fmt::format("\\includegraphics[width={},height={},keepaspectratio]{{{}}}",
                       latex_length(layout.width.value_or(PictureLayout::Length{1, true})),
                       layout.height ? latex_length(*layout.height) : "0.8\\textheight", picture.name);
  }
  if (layout.scale || picture.name.ends_with(".pdf")) {
    // Keep the picture's natural size, but shrink it if it is wider than the line.
    return fmt::format(
        "\\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{\\includegraphics[scale="
        "{:.3f}]{{{}}}}}",
        layout.scale.value_or(1) / picture.zoom, picture.name);
  }
  return fmt::format(
      "\\includegraphics[width={:.2f}\\textwidth,height=0.4\\textheight,keepaspectratio]{{{}}}",
      width_of(picture), picture.name);
}

// One column of a table.
struct Column {
  MD_ALIGN alignment = MD_ALIGN_DEFAULT;
  // The length of the column's longest cell, in bytes of LaTeX.
  size_t longest = 0;
};

const char* alignment_letter(MD_ALIGN alignment) {
  if (alignment == MD_ALIGN_RIGHT) return "r";
  return alignment == MD_ALIGN_CENTER ? "c" : "l";
}

// Returns the column specification of a tabular. If the table is too wide for the line, its long columns
// wrap, and share the width that the short columns leave.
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
    const bool wraps = column.longest > kShort && wanted > left;
    formats += wraps ? fmt::format("p{{{:.2f}\\textwidth}}", share) : alignment_letter(column.alignment);
  }
  return formats;
}

// Receives md4c's events and builds the LaTeX.
class Renderer {
 public:
  explicit Renderer(Pictures* pictures) : pictures_(pictures) {}

  std::string latex;
  // An exception must not propagate through md4c, which is C code, so it is kept here and rethrown
  // afterwards.
  std::exception_ptr failure;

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
    if (picture_depth_ == 0) place_picture({});
    if (type == MD_SPAN_IMG) return picture(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src, entering);
    if (picture_depth_ > 0) return;
    paragraph_.has_text = true;
    if (const auto* link = static_cast<const MD_SPAN_A_DETAIL*>(detail); type == MD_SPAN_A && !entering) {
      const std::string address = latex_text({link->href.text, link->href.size});
      // Print a link's address after its text, except in a caption, where a picture's credits would be mostly
      // addresses.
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
    if (picture_depth_ > 0) return;
    if (std::exchange(follows_picture_, false)) place_picture(take_picture_layout(text));
    paragraph_.has_text |= !trim(text).empty();
    if (in_code_block_) {
      code_ += text;
      return;
    }
    if (type == MD_TEXT_ENTITY && kEntities.contains(text)) text = kEntities.at(text);
    if (type == MD_TEXT_LATEXMATH) {
      latex += portable_math(text);
    } else if (type == MD_TEXT_BR) {
      latex += "\\\\{}\n";
    } else {
      latex += latex_text(text);
    }
  }

 private:
  // Replaces the commands and Unicode symbols that KaTeX and MathJax accept but LaTeX does not.
  static std::string portable_math(std::string_view math) {
    static const std::map<std::string_view, std::string_view> kSymbols{
        {"\\lt", "<"},          {"\\gt", ">"},  {"\\N", "\\mathbb{N}"}, {"\\Z", "\\mathbb{Z}"},
        {"\\R", "\\mathbb{R}"}, {"≤", "\\le "}, {"≥", "\\ge "},         {"≠", "\\ne "},
        {"×", "\\times "},      {"−", "-"},     {"…", "\\ldots "},      {"·", "\\cdot "}};
    std::string portable;
    while (!math.empty()) {
      // Take one command or one UTF-8 character.
      size_t length = 1;
      if (math[0] == '\\') {
        const auto name_end = std::find_if_not(math.begin() + 1, math.end(), is_letter);
        const auto command_length = static_cast<size_t>(name_end - math.begin());
        length = std::min(math.size(), std::max<size_t>(2, command_length));
      }
      while (length < math.size() && (math[length] & 0xC0) == 0x80) ++length;
      const auto found = kSymbols.find(math.substr(0, length));
      portable += found != kSymbols.end() ? found->second : math.substr(0, length);
      math.remove_prefix(length);
    }
    return portable;
  }

  void cell(const MD_BLOCK_TD_DETAIL& detail, bool entering) {
    if (entering) {
      if (cells_ > 0) latex += " & ";
      ++cells_;
    }
    columns_.resize(std::max(columns_.size(), cells_));
    Column& column = columns_[cells_ - 1];
    if (entering) {
      column.alignment = detail.align;
    } else {
      column.longest = std::max(column.longest, latex.size() - cell_at_);
    }
    cell_at_ = latex.size();
  }

  void picture(const MD_ATTRIBUTE& address, bool entering) try {
    if (picture_depth_ > 0) {
      picture_depth_ += entering ? 1 : -1;
    } else if (entering && pictures_ != nullptr) {
      pending_picture_ = pictures_->find({address.text, address.size});
      picture_depth_ = pending_picture_ != nullptr ? 1 : 0;
    }
    follows_picture_ = !entering && picture_depth_ == 0;
  } catch (...) {
    failure = std::current_exception();
  }

  // Writes the picture that is being held back, if there is one, with the given layout.
  void place_picture(const PictureLayout& layout) {
    follows_picture_ = false;
    const Picture* picture = std::exchange(pending_picture_, nullptr);
    if (picture == nullptr) return;
    if (layout.is_illustration && paragraph_.start == latex.size()) {
      const double share = layout.width->value / (layout.width->is_share ? 1 : kPixelsPerLine);
      latex += fmt::format("\\illustration{{{:.3f}}}{{{}}}{{", std::min(share, 1.0), picture->name);
      paragraph_.is_caption = true;
      return;
    }
    latex += graphics_of(*picture, layout);
    paragraph_.has_picture = true;
  }

  // Closes an illustration's caption, or centres a paragraph that contains only pictures.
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
    // The offset in `latex` at which the paragraph starts, or npos outside a paragraph.
    size_t start = std::string::npos;
    bool has_picture = false;
    bool has_text = false;
    // Whether the paragraph starts with an illustration, so that the rest of it is the caption.
    bool is_caption = false;
  };
  Paragraph paragraph_;
  Pictures* pictures_;
  // A picture that is held back until the text after it arrives, since that text may give its layout.
  const Picture* pending_picture_ = nullptr;
  bool follows_picture_ = false;
  // How many pictures we are nested inside. The alternative text within a picture is left out.
  int picture_depth_ = 0;
  // The columns of the current table.
  std::vector<Column> columns_;
  // The offset in `latex` at which the table's column specification will be inserted.
  size_t formats_at_ = 0;
  // The number of cells so far in the current row.
  size_t cells_ = 0;
  // The offset in `latex` at which the current cell starts.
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
    if (kNamed.contains(c)) {
      escaped += kNamed.at(c);
      continue;
    }
    if (contains("#$%&_{}", {&c, 1})) escaped += '\\';
    escaped += c;
  }
  for (const auto& [from, to] :
       {std::pair("≤", "$\\le$"), {"≥", "$\\ge$"}, {"≠", "$\\ne$"}, {"×", "$\\times$"}, {"−", "$-$"}})
    escaped = replace_all(escaped, from, to);
  return escaped;
}

std::string folded_lines(std::string_view text, std::string_view line_break, size_t width) {
  std::string lines;
  for (std::string_view line : split_lines(text)) {
    while (line.size() > width) {
      size_t end = line.rfind(' ', width - 2) + 1;
      if (end == 0) end = width - 2;
      // Do not break inside a UTF-8 character.
      while (end > 1 && (line[end] & 0xC0) == 0x80) --end;
      lines.append(line.substr(0, end)).append(line_break);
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
  // md4c 0.4.8 reads one byte past the end when it looks for a link's closing bracket, so it gets a
  // null-terminated string.
  const std::string terminated = with_literal_dollars_escaped(markdown);
  if (md_parse(terminated.c_str(), static_cast<MD_SIZE>(terminated.size()), &parser, &result) != 0)
    throw JudgeError("the statement's Markdown cannot be read");
  if (result.failure) std::rethrow_exception(result.failure);
  return std::move(result.latex);
}

}  // namespace judge

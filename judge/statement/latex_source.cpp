#include "judge/statement/latex_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "judge/core/support/text.h"

namespace judge {
namespace {

// Copies LaTeX from `rest_` to `result_` in one pass, and rewrites the commands that pandoc cannot handle.
class LatexRewriter {
 public:
  explicit LatexRewriter(std::string_view latex) : rest_(latex) {}

  std::string rewrite() && {
    while (!rest_.empty()) {
      if (rest_.starts_with('%')) {
        result_ += take(rest_.find('\n'));
      } else if (rest_.starts_with("$$$")) {
        result_ += take(3).front();
      } else if (rest_.starts_with('\\')) {
        command();
      } else {
        result_ += take(rest_.find_first_of("%$\\", 1));
      }
    }
    return std::move(result_);
  }

 private:
  std::string_view take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // Returns the offset of `end` in the rest of the line, or npos if it is absent or too far away to close an
  // argument.
  [[nodiscard]] size_t find_in_line(char end) const {
    constexpr size_t kMaxArgumentLength = 1000;
    const size_t at = rest_.substr(0, kMaxArgumentLength).find_first_of(std::string{end, '\n'}, 1);
    return at != std::string_view::npos && rest_[at] == end ? at : std::string_view::npos;
  }

  // Consumes an argument that starts here and ends on this line, and returns it with its delimiters. Returns
  // an empty string if there is none.
  std::string_view take_argument(char open, char close) {
    const size_t end = rest_.starts_with(open) ? find_in_line(close) : std::string_view::npos;
    return end != std::string_view::npos ? take(end + 1) : "";
  }

  // Consumes the group in braces or brackets that follows any white space, and returns its contents. Returns
  // nothing if no group follows, or if it is not closed.
  std::optional<std::string_view> take_group(char opening = '{', char closing = '}') {
    constexpr size_t kMaxGroupLength = 16384;
    const std::string_view text = rest_.substr(0, kMaxGroupLength);
    const size_t open = text.find_first_not_of(" \t\n%");
    if (open == std::string_view::npos || text[open] != opening) return std::nullopt;
    for (size_t at = open + 1, depth = 0; at < text.size(); ++at) {
      if (text[at] == closing && depth == 0) return take(at + 1).substr(open + 1, at - open - 1);
      if (text[at] == '{') ++depth;
      if (text[at] == '}') --depth;
      if (text[at] == '\\') ++at;
    }
    return std::nullopt;
  }

  // Pandoc drops the label of an \item[label], so the label is made the start of the item's text.
  void item() {
    if (is_in_label_) return;
    if (const std::optional<std::string_view> label = take_group('[', ']')) {
      LatexRewriter inner(*label);
      inner.is_in_label_ = true;
      result_ += "{}{" + std::move(inner).rewrite() + "} ";
    }
  }

  // Translates the enumitem options `start=` and `resume`. For `resume`, the list is made to start at 10000,
  // which tells filter.lua to continue the numbering of the previous list.
  void list_options() {
    const std::string_view options = take_group('[', ']').value_or("");
    if (contains(options, "resume")) result_ += "\\setcounter{enumi}{9999}";
    constexpr std::string_view kStart = "start=";
    if (const size_t at = options.find(kStart); at != std::string_view::npos) {
      int start = 1;
      std::from_chars(options.data() + at + kStart.size(), options.data() + options.size(), start);
      result_ += fmt::format("\\setcounter{{enumi}}{{{}}}", std::max(start, 1) - 1);
    }
  }

  // Turns Polygon's \exmp{input}{output} into verbatim blocks, since it preserves the lines and spaces of its
  // arguments.
  void example() {
    for (const char* heading : {"Input", "Output"}) {
      std::string text = replace_all(take_group().value_or(""), "\\%", "\\percent");
      text = replace_all(replace_all(text, "%\n", ""), "\\percent", "%");
      for (const char* escaped : {"\\_", "\\#", "\\&", "\\$", "\\{", "\\}"})
        text = replace_all(text, escaped, escaped + 1);
      result_ += fmt::format("\\par {}:\n\\begin{{verbatim}}\n{}\n\\end{{verbatim}}\n", heading, trim(text));
    }
  }

  // Replaces each custom column type of a table with `p` or `l`. Pandoc knows only the standard types, and
  // reads a table that has any other as plain text.
  void columns() {
    take_argument('[', ']');
    std::string types;
    // Remove >{...} and <{...}, which make pandoc lose cells.
    for (LatexRewriter specification(take_group().value_or("")); !specification.rest_.empty();) {
      const std::string_view sign = specification.take(1);
      if ((sign != ">" && sign != "<") || !specification.take_group()) types += sign;
    }
    result_ += '{';
    for (size_t at = 0, depth = 0; at < types.size(); ++at) {
      if (types[at] == '{') ++depth;
      if (types[at] == '}') --depth;
      const bool has_width = at + 1 < types.size() && types[at + 1] == '{';
      if (depth == 0 && is_letter(types[at]) && !contains("lcr", types.substr(at, 1))) {
        result_ += has_width ? 'p' : 'l';
      } else {
        result_ += types[at];
      }
    }
    result_ += '}';
  }

  void command() {
    const auto name_end = std::find_if_not(rest_.begin() + 1, rest_.end(), is_letter);
    const std::string_view name = take(std::max<size_t>(2, static_cast<size_t>(name_end - rest_.begin())));
    if (name == "\\verb" || name == "\\lstinline") return inline_code(name);
    if (name == "\\exmp" && trim(rest_).starts_with('{')) return example();
    // Remove samepage environments, because pandoc drops the first item of a list inside one.
    if ((name == "\\begin" || name == "\\end") && rest_.starts_with("{samepage}")) {
      take_group();
      return;
    }
    result_ += name;
    if (name == "\\item") item();
    if (name == "\\raisebox") result_ += take_argument('{', '}');
    while ((name == "\\makebox" || name == "\\raisebox") && !take_argument('[', ']').empty()) continue;
    if (name == "\\begin") environment();
    // Copy a URL whole, since a % in it does not start a comment.
    if (name == "\\url" || name == "\\href") result_ += take_argument('{', '}');
    if (name == "\\includegraphics") result_ += replace_all(take_argument('[', ']'), "scale=", "width=scale");
  }

  // Encodes the text of \verb or \lstinline in hexadecimal after the marker "judgeverbatim". filter.lua
  // decodes it.
  void inline_code(std::string_view name) {
    const bool is_listing = name == "\\lstinline";
    std::string_view options;
    if (is_listing) {
      options = take_argument('[', ']');
    } else if (rest_.starts_with('*')) {
      options = take(1);
    }
    const char open = rest_.empty() ? '\n' : rest_.front();
    const std::string_view code = take_argument(open, is_listing && open == '{' ? '}' : open);
    if (code.empty()) {
      result_.append(name).append(options);
      return;
    }
    result_ += "\\texttt{judgeverbatim";
    for (const char c : code.substr(1, code.size() - 2))
      result_ += fmt::format("{:02x}", static_cast<unsigned char>(c));
    result_ += "}";
  }

  // Adds a label to each row of equations that LaTeX would number, because filter.lua numbers only the rows
  // that have a label.
  void label_equations(std::string_view rows) {
    const auto add_row = [&](std::string_view row) {
      const auto has = [&](const char* command) { return contains(row, command); };
      if (!trim(row).empty() && !has("\\label") && !has("\\nonumber") && !has("\\notag") && !has("\\tag"))
        result_ += "\\label{judge-unnamed}";
      result_ += row;
    };
    int depth = 0;
    size_t start = 0;
    for (size_t at = 0; at < rows.size(); ++at) {
      const std::string_view here = rows.substr(at);
      if (here.starts_with('{') || here.starts_with("\\begin")) ++depth;
      if (here.starts_with('}') || here.starts_with("\\end")) --depth;
      if (here.starts_with("\\\\") && depth == 0) {
        // A row can end in \\[2pt].
        const size_t end =
            here.starts_with("\\\\[") ? std::min(rows.find(']', at), rows.size() - 1) + 1 : at + 2;
        add_row(rows.substr(start, end - start));
        start = end;
      }
      if (here.starts_with('\\')) ++at;
    }
    add_row(rows.substr(start));
  }

  void environment() {
    const std::string_view name = take_argument('{', '}');
    if (name == "{alltt}") {
      result_.append("{verbatim}").append(take(rest_.find("\\end{alltt}"))).append("\\end{verbatim}");
      take(std::string_view("\\end{alltt}").size());
      return;
    }
    result_ += name;
    if (has_item({"{equation}", "{align}", "{gather}", "{eqnarray}"}, name))
      label_equations(take(rest_.find("\\end" + std::string(name))));
    if (has_item({"{verbatim}", "{verbatim*}", "{Verbatim}", "{lstlisting}", "{minted}", "{comment}"}, name))
      result_ += take(rest_.find("\\end" + std::string(name)));
    if (name == "{enumerate}") list_options();
    if (name == "{tabularx}" || name == "{tabulary}") take_group();
    if (has_item({"{tabular}", "{tabularx}", "{tabulary}", "{longtable}"}, name)) columns();
    if (name != "{minipage}" && name != "{subfigure}") return;
    while (!take_argument('[', ']').empty()) continue;
  }

  std::string_view rest_;
  std::string result_;
  bool is_in_label_ = false;
};

}  // namespace

std::string latex_for_pandoc(std::string_view latex) { return LatexRewriter(latex).rewrite(); }

}  // namespace judge


#include <fmt/core.h>
#include <md4c-html.h>

#include <charconv>
#include <functional>

#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/html/page.h"
#include "judge/statement/markdown.h"
#include "judge/statement/statement_text.h"

namespace judge {
namespace {

std::string markdown_html(const std::string& source) {
  const std::string markdown = with_literal_dollars_escaped(printable(source));
  std::string html;
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* to) {
    static_cast<std::string*>(to)->append(text, size);
  };
  if (md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html,
              MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH, 0) != 0)
    throw JudgeError("the statement could not be rendered");
  return html;
}

// Replaces the text between each `open` and the next `close` with the result of `rewrite`.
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

std::string media_subtype(const std::string& extension) {
  if (extension == "jpg") return "jpeg";
  return extension == "svg" ? "svg+xml" : extension;
}

// Returns a data URL for a picture, given its address as md4c has escaped it. An address that is not found is
// returned unchanged, and the page's content security policy keeps it from being loaded.
std::string embedded_picture(Pictures& pictures, std::string_view escaped) {
  std::string address;
  for (size_t at = 0; at < escaped.size(); ++at) {
    unsigned char byte = 0;
    const bool is_percent_escape =
        escaped[at] == '%' && at + 2 < escaped.size() &&
        std::from_chars(&escaped[at + 1], &escaped[at + 1] + 2, byte, 16).ptr == &escaped[at + 1] + 2;
    address += is_percent_escape ? static_cast<char>(byte) : escaped[at];
    at += is_percent_escape ? 2 : 0;
  }
  const Picture* picture = pictures.find(replace_all(replace_all(address, "&amp;", "&"), "&#x27;", "'"));
  if (picture == nullptr) return std::string(escaped);
  const std::string type = fs::path(picture->name).extension().native().substr(1);
  return fmt::format("data:image/{};base64,{}", media_subtype(type), base64_of(picture->bytes));
}

std::string css_length(const PictureLayout::Length& length) {
  return length.is_share ? fmt::format("{:.4g}%", 100 * length.value) : fmt::format("{:.0f}px", length.value);
}

std::string style_of(const PictureLayout& layout) {
  Strings rules;
  if (layout.width) rules.push_back("width:" + css_length(*layout.width));
  if (layout.height) rules.push_back((layout.width ? "max-height:" : "height:") + css_length(*layout.height));
  if (layout.scale) rules.push_back(fmt::format("zoom:{:.3f}", *layout.scale));
  return rules.empty() ? "" : fmt::format(" style=\"{}\"", join(rules, ";"));
}

// Applies the layout in braces that follows each <img> tag. Searching the markup as text is safe, because
// md4c escapes every '<' and '>' that is not part of a tag.
std::string with_picture_layouts(std::string_view markup) {
  constexpr std::string_view kPicture = "<img";
  constexpr std::string_view kParagraph = "<p>";
  std::string result;
  for (size_t at = markup.find(kPicture); at != std::string_view::npos; at = markup.find(kPicture)) {
    result += markup.substr(0, at);
    markup.remove_prefix(at + kPicture.size());
    const std::string_view attributes = markup.substr(0, markup.find('>') + 1);
    markup.remove_prefix(attributes.size());
    PictureLayout layout = take_picture_layout(markup);
    const bool precedes_text = !trim(markup).starts_with("</p>") && !trim(markup).starts_with(kPicture);
    if (result.ends_with(kParagraph) && (layout.is_illustration || !precedes_text)) {
      result.pop_back();
      if (layout.is_illustration) {
        // An illustration's width applies to its whole paragraph, and the picture fills that.
        result += " class=\"illustration\"" + style_of({layout.width}) + ">";
        layout = {};
      } else {
        result += " class=\"pictures\">";
      }
    }
    result.append(kPicture).append(style_of(layout)).append(attributes);
  }
  return result.append(markup);
}

Json example_data(const Example& example) {
  Json data{{"number", example.number},
            {"has_samples", example.input || example.output},
            {"converted", markdown_html(example.note)}};
  for (const ConversationPart& part : example.conversation) {
    Json turns = Json::array();
    for (const ConversationTurn& turn : part.turns)
      turns.push_back({{"verb", turn.is_from_solution ? "writes" : "reads"}, {"text", turn.text}});
    data["conversation"].push_back({{"heading", part.heading}, {"turns", std::move(turns)}});
  }
  if (example.input)
    data["samples"].push_back({{"heading", "Input"}, {"noun", "input"}, {"text", *example.input}});
  if (example.output)
    data["samples"].push_back({{"heading", "Output"}, {"noun", "output"}, {"text", *example.output}});
  return data;
}

std::string katex_file(const fs::path& name) {
  const fs::path file = JUDGE_KATEX_FOLDER / name;
  if (!entry_exists(file))
    throw UserError({file}, "math needs KaTeX, which is not here; install the package libjs-katex");
  return read_file(file, mib(8));
}

// Returns KaTeX's style sheet with its fonts embedded. Each font is listed in several formats, and only WOFF2
// is embedded, since every browser supports it.
std::string katex_style() {
  return rewrite_between(katex_file("katex.min.css"), "url(", ')', [](std::string_view address) {
    return address.ends_with(".woff2") ? "data:font/woff2;base64," + base64_of(katex_file(address))
                                       : "data:,";
  });
}

}  // namespace

std::string statement_markup(const Problem& problem, const BuilderSource& builder, const Notify& notify) {
  const Statement statement = statement_of(problem);
  Json parts = Json::array();
  for (const auto& part : statement.body) {
    const auto* example = std::get_if<Example>(&part);
    parts.push_back(example != nullptr ? example_data(*example)
                                       : Json{{"converted", markdown_html(std::get<std::string>(part))}});
  }
  const std::string markup =
      render("statement_body",
             {{"title", problem.title}, {"limits", statement.limits}, {"parts", std::move(parts)}});
  Pictures pictures(problem, Pictures::Target::page, builder);
  std::string body = rewrite_between(markup, "<img src=\"", '"', [&](std::string_view address) {
    return embedded_picture(pictures, address);
  });
  for (const std::string& notice : pictures.notices) notify(notice);
  return with_picture_layouts(body);
}

std::string statement_page(const std::string& title, const std::string& markup) {
  const bool has_math = contains(markup, "<x-equation");
  const std::string script = (has_math ? katex_file("katex.min.js") + "\n" : "") + read_asset("statement.js");
  return standalone_page("statement", title, {{"body", markup}}, script, has_math ? katex_style() : "");
}

}  // namespace judge

#pragma once

// What a statement's Markdown has beyond what md4c reads. The renderers for HTML and for LaTeX share it.

#include <optional>
#include <string>
#include <string_view>

namespace judge {

// Escapes each dollar sign that opens or closes no formula, as in "$2 or $3". md4c would pair any two.
std::string with_literal_dollars_escaped(std::string_view markdown);

// Replaces each footnote's mark, [^name], by a number, [1], in the text and in its definition.
std::string with_numbered_footnotes(std::string_view markdown);

// What the braces in `![](tree.png){width=30% .right}` say about a picture.
struct PictureLayout {
  struct Length {
    double value = 0;       // in pixels, 96 to an inch
    bool is_share = false;  // the value is a share of the line's width instead
  };
  std::optional<Length> width;
  std::optional<Length> height;
  std::optional<double> scale;  // of its own size
  // It stands at the right with the text flowing around it, and the rest of its paragraph is its caption.
  bool is_illustration = false;
};

// Removes such braces from the start of the text that follows a picture. Other text is left alone.
PictureLayout take_picture_layout(std::string_view& text);

}  // namespace judge

#pragma once

// The extensions to Markdown that statements may use but that the parser md4c lacks. The HTML and LaTeX
// renderers share them.

#include <optional>
#include <string>
#include <string_view>

namespace judge {

// Escapes each dollar sign that does not open or close a formula, as in "$2 or $3". md4c would treat any two
// dollar signs as a formula.
std::string with_literal_dollars_escaped(std::string_view markdown);

// Replaces each footnote mark such as [^name] with a number such as [1], both in the text and in the
// footnote's definition.
std::string with_numbered_footnotes(std::string_view markdown);

// The size and position of a picture, as given by the braces in `![](tree.png){width=30% .right}`.
struct PictureLayout {
  struct Length {
    // The length in pixels, at 96 pixels to an inch, unless `is_share` is set.
    double value = 0;
    // Whether `value` is a fraction of the line's width instead.
    bool is_share = false;
  };
  std::optional<Length> width;
  std::optional<Length> height;
  // A factor that is applied to the picture's natural size.
  std::optional<double> scale;
  // Whether the picture floats at the right with the text flowing around it. The rest of its paragraph is
  // then its caption.
  bool is_illustration = false;
};

// Parses and removes a layout in braces from the start of the text that follows a picture. If the text does
// not start with a valid layout, it is left unchanged.
PictureLayout take_picture_layout(std::string_view& text);

}  // namespace judge

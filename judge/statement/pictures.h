#pragma once

#include "judge/core/problem/problem.h"
#include "judge/core/toolchain/builder.h"

namespace judge {

// An image file of a statement, in a format that the target can show.
struct Picture {
  // A file name that is unique within the statement, and safe in any file system and in TeX.
  std::string name;
  std::string bytes;
  // The factor by which the picture was enlarged when it was rasterised from an SVG.
  double zoom = 1;
};

// A function that provides a Builder. It is called only if a picture has to be converted, since that needs a
// sandbox. It may throw UserError.
using BuilderSource = std::function<Builder&()>;

// Loads the pictures that a statement refers to, and converts them if necessary. Only files inside the
// problem's folder are read.
class Pictures {
 public:
  // Where the pictures will be shown. Browsers and TeX accept different formats.
  enum class Target { page, tex };

  // The problem must outlive this object.
  Pictures(const Problem& problem, Target target, BuilderSource builder)
      : problem_(problem), target_(target), builder_(std::move(builder)) {}

  // Returns the picture that the statement refers to by `address`. If it is missing or cannot be shown, adds
  // a notice and returns null. Throws UserError if the pictures are too many or too large in total.
  const Picture* find(const std::string& address);
  // Returns all the pictures that find() has loaded, by name.
  [[nodiscard]] FileSet files() const;

  Strings notices;

 private:
  [[nodiscard]] Picture read(const std::string& address) const;

  const Problem& problem_;
  Target target_;
  BuilderSource builder_;
  // A picture that could not be loaded has an entry with an empty name.
  std::map<std::string, Picture> by_address_;
  Size total_;
};

}  // namespace judge
